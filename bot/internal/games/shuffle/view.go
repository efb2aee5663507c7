package shuffle

import (
	"fmt"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/picture"
	"liarsbot/bot/internal/text"
	"liarsbot/rules/cards"
	"liarsbot/rules/liarsshuffle"
)

// view implements game.View.
type view struct {
	options
	game    liarsshuffle.Public // zero in the lobby
	guessed []int64
	rituals
	lines      []line
	awaitsCase bool
}

func claimLabel(p *game.Page, c liarsshuffle.Colour) string {
	return strings.ToUpper(p.Say("shuffle.colour." + text.Key(c)))
}

func describeScore(p *game.Page, g liarsshuffle.Public) string {
	success, failure := g.Piles()
	return p.Say("shuffle.score", text.Fields{"Success": len(success), "Failure": len(failure)})
}

func (v view) ProofTerms() string { return fmt.Sprintf("draws=%d", v.game.Length) }

func (v view) Terms(p *game.Page) []string {
	return []string{p.Cards(v.Cards), p.Say("shuffle.terms.liar", text.Fields{"Player": p.Name(liar)})}
}

func (v view) Event(p *game.Page, e game.Event) {
	switch e.Type {
	case game.Dealt:
		facts := []string{p.Say("shuffle.terms.lies", text.Fields{"Player": p.Name(liar)}), p.Say("shuffle.terms.open")}
		if d := p.Players[decider]; d.ID != 0 || d.Computer > 0 {
			facts[1] = p.Say("shuffle.terms.decides", text.Fields{"Player": p.Name(decider)})
		}
		if p.Practice() {
			facts = append(facts, p.Say("shuffle.terms.practice"))
		}
		p.ShowTitle(p.SayForGame("title"), facts...)
		p.ShowFingerprint()
		if v.Level == hard && p.Players[decider].Computer > 0 {
			p.Line("shuffle.event.counts", text.Fields{"Player": p.Name(decider)})
		}
	case eventSaid:
		v.showLine(p, e.Number)
	case eventAsked:
		p.Line("shuffle.event.asked", text.Fields{"Decider": p.Name(decider), "Liar": p.Ping(liar)})
	case eventDrew:
		if v.claim(p, e.Number); game.DetailOf[drawDetail](e).Tell {
			p.Patter(e, liar, "shuffle.tells")
		} else {
			p.Patter(e, liar, "shuffle.patter")
		}
	case guessed:
		v.shown(p, e.Number)
	case game.Recap:
		p.ShowTitle(p.SayForGame("title"), describeScore(p, v.game), p.Count("shuffle.left", v.game.Left()))
		if v.ritualOf(liar).isOn() {
			v.showStreak(p, liar)
		} else {
			v.showStreak(p, decider)
		}
	case eventNudged:
		v.showNudge(p, e.Seat)
	case eventRitualSet:
		v.showRitual(p, e.Seat)
	}
}

func (v view) claimOf(number int) liarsshuffle.Colour {
	if number <= len(v.game.Shown) {
		return liarsshuffle.ClaimFor(v.game.Shown[number-1].Card)
	}
	return v.game.Claim
}

func (v view) claim(p *game.Page, number int) {
	p.Line("shuffle.event.claim", text.Fields{"Number": number, "Cards": v.game.Length, "Player": p.Name(liar), "Colour": claimLabel(p, v.claimOf(number))})
}

func (v view) shown(p *game.Page, number int) {
	r := v.game.Shown[number-1]
	if p.Players[decider].Computer > 0 { // a person's guess needs no telling
		guess := liarsshuffle.Black
		if r.Right == (liarsshuffle.ColourOf(r.Card) == liarsshuffle.Red) {
			guess = liarsshuffle.Red
		}
		p.Line("shuffle.event.computer_guess", text.Fields{"Player": p.Name(decider), "Colour": p.Say("shuffle.colour." + text.Key(guess))})
	}
	verdict := map[[2]bool]text.Key{
		{true, true}: "shuffle.verdict.caught", {true, false}: "shuffle.verdict.fooled",
		{false, true}: "shuffle.verdict.believed", {false, false}: "shuffle.verdict.doubted",
	}[[2]bool{liarsshuffle.IsLie(r.Card), r.Right}]
	p.Line("shuffle.event.shown", text.Fields{
		"Card": r.Card, "Name": p.Spell(r.Card), "Verdict": p.Say(verdict, text.Fields{"Player": p.Name(decider), "Liar": p.Name(liar)}), "Score": describeScore(p, liarsshuffle.Public{Shown: v.game.Shown[:number]}),
	})
	showPicture(p, r.Card)
}

func showPicture(p *game.Page, c cards.Card) {
	name := []rune(p.Spell(c))
	caption := strings.ToUpper(string(name[:1])) + string(name[1:])
	p.Message.Picture = &chat.Picture{Name: "card.png", Alt: caption, Draw: func() []byte { return picture.Card(c, caption) }}
}

func showHeld(p *game.Page, c cards.Card, byDM bool) {
	key := text.Key("shuffle.held.truth")
	if liarsshuffle.IsLie(c) {
		key = "shuffle.held.lie"
	}
	p.Line(key, text.Fields{"Card": c, "Name": p.Spell(c), "Player": p.Name(decider), "Colour": claimLabel(p, liarsshuffle.ClaimFor(c))})
	if showPicture(p, c); byDM {
		return
	}
	var manners []chat.Button
	for _, m := range stockManners {
		manners = append(manners, p.Button("shuffle.manner."+text.Key(m), chat.Primary, actionCase, string(m)))
	}
	if p.Row(manners...); !p.NoSpeech {
		p.Row(p.Button("shuffle.button.words", chat.Secondary, actionSay, ""))
	}
}

func (v view) Progress(p *game.Page, user game.ID) string {
	return p.Say("shuffle.standing", text.Fields{"Number": len(v.game.Shown) + 1, "Cards": v.game.Length}) + " " + p.WhoseMove(user)
}
