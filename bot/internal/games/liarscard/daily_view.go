package liarscard

import (
	"fmt"
	"strings"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/rules/liarscard/computer"
)

func showAttempt(p *game.Page, player game.Player, t *dailyAttempt) {
	p.ID, p.Turn, p.Players = game.ID(t.Day.Unix()), t.Step, []game.Player{{Computer: 1}, {Computer: 1}}
	p.Players[t.seat()] = player
	p.Line("liarscard.daily.title", text.Fields{"Day": t.Day.Format(time.DateOnly), "Round": len(t.Costs), "Rounds": dailyRounds})
	v, seen := view{options{Variant: t.Game.Variant}, t.Game.Public()}, t.Game.SeatView(t.seat())
	if show, called := t.Game.Showdown(); called {
		showReveal(p, show)
		p.Message.Picture = nil // it would push the grades out of view
		v.verdict(p, eventDetail{Showdown: &show})
		round := computer.RoundOf(t.Game)
		for _, d := range round.Decisions(t.Game.Variant, t.seat()) {
			p.Add(describeGrade(p, showdownOutcome(round, d.View.Seat), d, grade(d)))
		}
		if !t.isOver() {
			p.Row(p.Button("liarscard.button.next_round", chat.Primary, actDaily, argNext))
		}
		return
	}
	if t.Step == 0 {
		p.Line("liarscard.daily.intro")
	}
	p.Line("liarscard.event.hint", text.Fields{"Legend": p.Say("liarscard.legend.standard")})
	showCards(p, seen)
	if len(seen.Bids) == 0 {
		p.Line("liarscard.daily.open", text.Fields{"Cards": p.Cards(seen.Auction().Cards)})
		v.offerBids(p, actDaily)
		return
	}
	showBids(p, seen.Bids[:len(seen.Bids)-1])
	p.Line("liarscard.daily.move", text.Fields{"Player": p.Name(1 - t.seat()), "Bid": bidName(p, seen.Auction().Standing)})
	v.offerBids(p, actDaily, p.Button("liarscard.button.call", chat.Danger, actDaily, argCall))
}

func resultLine(p *game.Page, r dailyResult) string {
	var squares strings.Builder
	for _, cost := range r.Costs {
		squares.WriteString(marks[computer.QualityOf(float64(cost)/100)])
	}
	return p.Say("liarscard.daily.result", text.Fields{"Day": r.Day.Format(time.DateOnly), "Squares": squares.String(), "Cost": r.cost(), "Streak": r.Streak})
}

func showResult(p *game.Page, r dailyResult, best []dailyScore, today time.Time) {
	const shown = 3
	p.Add("")
	p.Add("**" + resultLine(p, r) + "**")
	p.Players = nil
	for _, s := range best {
		p.Players = append(p.Players, s.Player)
	}
	var scores []string
	for i, s := range best[:min(shown, len(best))] {
		scores = append(scores, fmt.Sprintf("%s **%d**", p.Name(i), s.Cost))
	}
	p.Line("liarscard.daily.best", text.Fields{"Scores": strings.Join(scores, " · ")})
	if r.Day.Before(today) {
		p.Line("liarscard.daily.ready")
	} else {
		p.Line("liarscard.daily.next", text.Fields{"When": text.When(today.Add(oneDay))})
	}
	p.Row(p.Button("table.button.share", chat.Primary, actShare, ""))
}
