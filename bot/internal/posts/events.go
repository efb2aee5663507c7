package posts

import (
	"cmp"
	"time"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
)

// showEvent adds one event to a page. isNewest is true if the event's message shows the game as it stands now.
func showEvent(p *game.Page, e game.Event, isNewest bool) {
	switch e.Type {
	case game.Ended:
		showEnding(p, e)
	case game.CompetitionEnded:
		showEarlyEnd(p, e)
	case game.Removed:
		showRemoval(p, e)
	case game.DMClosed:
		showClosedDMs(p, e)
	case game.Warning:
		showWarning(p, e)
	default:
		showLobbyOrMove(p, e, isNewest)
	}
}

// showLobbyOrMove adds an event whose wording depends on whether the cards have been dealt.
func showLobbyOrMove(p *game.Page, e game.Event, isNewest bool) {
	if !p.Dealt() {
		// The lobby is shown as it stands now, so an older event has nothing to add.
		if isNewest && !p.Over() {
			showLobby(p, e)
		}
		return
	}

	if e.Type == game.Dealt && p.IsFixture() && e.Number <= 1 {
		showFixture(p)
	}
	if e.Type != game.Lobby {
		p.View.Event(p, e)
		if e.Type == game.Dealt && p.IsLaterRound() && p.Scoreboard != nil {
			p.Scoreboard.ShowSeatChanges(p)
		}
		return
	}

	// The cards were dealt before the lobby could be posted, so nobody has seen the deal's fingerprint yet.
	if e.Serial == 1 {
		p.ShowFingerprint()
	}
}

// showClosedDMs tells a player where else to find their cards. A crowd's player sees them as they take the seat.
func showClosedDMs(p *game.Page, e game.Event) {
	if p.Terms.Crowd {
		return
	}
	// A competition of several tables pings people only to seat them, and for their moves.
	player := p.Name(e.Seat)
	if !p.IsFixture() {
		player = p.Ping(e.Seat)
	}
	p.Line("table.dm.closed", text.Fields{"Player": player, "Button": p.SayForGame("button.hand")})
}

// showRemoval says who removed whom from the table.
func showRemoval(p *game.Page, e game.Event) {
	p.Line("table.lobby.kicked", text.Fields{"By": p.NameOf(e.By), "Player": p.NameOf(e.Subject)})
}

// showWarning tells the players who must act how long they have left. The time
// is fixed text and not a live countdown, because a warning is never edited, so
// a countdown would go on running after the move.
func showWarning(p *game.Page, e game.Event) {
	if len(p.Waiting) == 0 {
		return
	}

	left := cmp.Or(time.Duration(e.Number)*time.Second, p.Deadline.Sub(p.Now))
	span := p.Span(left)
	if left < time.Minute {
		span = p.Count("text.seconds", int(left.Seconds()))
	}
	p.Line("table.warning", text.Fields{"Players": p.Ping(p.Waiting...), "Time": span, "Game": p.SayForGame("title")})
}
