package posts

import (
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
)

// showLobby words a lobby as it stands now. The event is the lobby's latest change.
func showLobby(p *game.Page, e game.Event) {
	title := p.SayForGame("title")
	if p.RematchOf != 0 {
		title = p.Say("table.lobby.rematch", text.Fields{"Game": title})
	}
	p.ShowTitle(title, p.View.Terms(p)...)
	p.Add(p.SayForGame("pitch"))

	showSeated(p)
	if e.Subject != 0 {
		showRemoval(p, e)
	}
	showInvited(p)
	if view, ok := p.View.(game.LobbyView); ok {
		view.ShowLobby(p)
	}
	showHowToStart(p)
	p.ShowFingerprint()
	p.ShowDeadline("table.lobby.closes")
}

// showSeated names the players who have taken their seats.
func showSeated(p *game.Page) {
	var names []string
	for seat, player := range p.Players {
		if !player.Invited {
			names = append(names, p.Name(seat))
		}
	}
	p.Line("table.lobby.aboard", text.Fields{"Players": strings.Join(names, ", ")})
}

// showInvited pings the players for whom seats are held, if there are any.
func showInvited(p *game.Page) {
	var seats []int
	for seat, player := range p.Players {
		if player.Invited {
			seats = append(seats, seat)
		}
	}
	if len(seats) == 0 {
		return
	}

	if p.Altered {
		p.Line("table.lobby.altered", text.Fields{"Players": p.Ping(seats...)})
	} else {
		p.Line("table.lobby.guests", text.Fields{"Players": p.Ping(seats...)})
	}
}

// showHowToStart adds the lobby's buttons, and a line on how the game will be played.
//
// The order of the rows guards against double taps. Deal and Join are not where
// Rematch was on the message before, nor where a move's button will be on the next.
func showHowToStart(p *game.Page) {
	join := p.Button("table.button.join", chat.Success, game.Join, "")
	leave := p.Button("table.button.leave", chat.Secondary, game.Leave, "")

	if !p.Description.Seating.OpenLobby {
		p.Add(whereHandsGo(p))
		p.Row(leave)
		p.LastRow(join)
		return
	}

	p.Add(whereHandsGo(p) + " " + p.Say("table.lobby.host", text.Fields{"Host": p.HostName()}))
	p.Row(p.Button("table.button.add_computer", chat.Secondary, game.AddComputer, ""))
	if p.Practice() {
		p.AddButton(p.Button("table.button.remove_computer", chat.Secondary, game.RemoveComputer, ""))
	}
	p.Row(join, leave, p.Button("table.button.deal", chat.Primary, game.Deal, ""))
	p.LastRow()
}

// whereHandsGo returns the sentence that tells players how they will see their cards in this venue.
func whereHandsGo(p *game.Page) string {
	switch {
	case p.Venue.AnswerOnly:
		return p.Say("table.lobby.answer_only")
	case p.Venue.DM:
		return p.Say("table.lobby.in_place")
	}
	return p.SayForGame("dms")
}
