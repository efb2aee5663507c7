package posts

import (
	"fmt"
	"slices"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
)

func ending(p *game.Page, e game.Event) {
	switch how := p.Ending.How; {
	case p.Ending.HasResult():
	case how == game.Expired:
		p.Line("table.ending.expired", text.Fields{"Host": p.HostName(), "Game": p.SayForGame("title")})
	case how == game.Lapsed:
		p.Line("table.ending.lapsed", text.Fields{"Player": p.HostName(), "Game": p.SayForGame("title")})
	case how == game.Abandoned && p.Dealt():
		p.Line("table.ending.only_computers")
	case how == game.Abandoned:
		p.Line("table.ending.empty")
	case e.By != 0 && p.SeatOf(e.By) >= 0 && !p.IsSeated(e.By):
		p.Line("table.ending.declined", text.Fields{"Player": p.NameOf(e.By), "Host": p.HostName(), "Game": p.SayForGame("title")})
	case e.By != 0:
		p.Line("table.ending.stopped_by", text.Fields{"By": p.NameOf(e.By), "Game": p.SayForGame("title"), "Players": p.Names(0)})
	default:
		p.Line("table.ending.stopped", text.Fields{"Game": p.SayForGame("title"), "Players": p.Names(0)})
	}
	if !p.Dealt() {
		return
	}
	if p.BetweenRounds() {
		series := p.Series.ID.String()
		p.Row(p.Button("table.button.join", chat.Success, game.SitIn, series), p.Button("table.button.leave", chat.Secondary, game.SitOut, series))
	}
	p.LastRow()
	if p.View.Ending(p); p.Void && p.Ending.HasResult() {
		p.Line("table.ending.void")
	}
	p.Aside(p.Say("table.ending.proof", text.Fields{"Proof": p.Proof}))
	switch {
	case p.Series == nil:
		offerRematch(p)
	case p.Series.Next == game.NoNext:
		podium(p)
		offerRematch(p)
	default:
		if p.Terms.Stake > 0 { // for whoever joins now
			p.Aside("-# " + strings.Join(p.View.Terms(p), " · "))
		}
		var scores []string
		for _, s := range standings(p) {
			scores = append(scores, s.name)
		}
		p.Line("table.series.score", text.Fields{"Round": p.Series.Round, "Rounds": p.Terms.Rounds, "Scores": strings.Join(scores, " · ")})
	}
}

func offerRematch(p *game.Page) {
	p.AddButton(p.Button("table.button.rematch", chat.Primary, game.Rematch, ""))
}

// afterSeries is for one that ends between its rounds.
func afterSeries(p *game.Page, e game.Event) {
	if e.By != 0 {
		p.Line("table.series.stopped_by", text.Fields{"By": p.NameOf(e.By)})
	}
	podium(p)
	p.LastRow(p.Button("table.button.standings", chat.Secondary, game.Standings, ""))
	offerRematch(p)
}

type standing struct {
	name   string // and points
	points int
}

// standings lists a series' players, best first. Past a tableful, the rest are left out.
func standings(p *game.Page) (all []standing) {
	everyone := game.Page{Printer: p.Printer, Public: p.Public}
	everyone.Players = nil
	scores := slices.DeleteFunc(slices.Clone(p.Series.Scores), func(s game.Score) bool { return s.Newcomer })
	for i, s := range scores {
		if everyone.Players = append(everyone.Players, s.Player); p.NoUsersText {
			everyone.Players[i].Name, everyone.Players[i].Handle = text.Tidy(p.Say("table.seat", text.Fields{"Number": i + 1})), ""
		}
	}
	for i, s := range scores {
		points := strings.NewReplacer("+0", "0", "-", "−").Replace(fmt.Sprintf("%+d", s.Points))
		all = append(all, standing{everyone.Name(i) + " " + points, s.Points})
	}
	slices.SortStableFunc(all, func(a, b standing) int { return b.points - a.points })
	return all[:min(len(all), 20)]
}

func podium(p *game.Page) {
	all, places := standings(p), map[int][]string{}
	for _, s := range all {
		place := 1 + slices.IndexFunc(all, func(other standing) bool { return other.points == s.points })
		places[place] = append(places[place], s.name)
	}
	p.Line("table.series.over", text.Fields{"Places": p.Podium(places)})
}
