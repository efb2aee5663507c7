package posts

import (
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
)

// showEndOfRound words the ending of a game that is a round of a competition.
func showEndOfRound(p *game.Page) {
	if p.BetweenRounds() {
		competition := p.Competition.ID.String()
		p.Row(
			p.Button("table.button.join", chat.Success, game.SitIn, competition),
			p.Button("table.button.leave", chat.Secondary, game.SitOut, competition),
		)
	}
	showResult(p)

	switch p.Competition.Next {
	case game.NoNext:
		showPlaces(p)
		offerRematch(p)
	case game.NextIsDue:
		// Someone who joins between rounds may not have seen the lobby, and must know what is at stake.
		if p.Terms.Stake > 0 {
			p.Aside("-# " + strings.Join(p.View.Terms(p), " · "))
		}
		p.Scoreboard.ShowScores(p)
	}
}

// showEarlyEnd words the end of a competition that stopped between two of its rounds.
func showEarlyEnd(p *game.Page, e game.Event) {
	if e.By != 0 {
		p.Line("table.series.stopped_by", text.Fields{"By": p.NameOf(e.By)})
	}
	showPlaces(p)
	p.LastRow(p.Button("table.button.standings", chat.Secondary, game.Standings, ""))
	offerRematch(p)
}

// showPlaces says how a competition that has ended came out.
func showPlaces(p *game.Page) {
	if p.Competition.Void {
		p.Line("table.series.void")
		return
	}
	p.Scoreboard.ShowPlaces(p)
}
