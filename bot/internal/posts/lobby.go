package posts

import (
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
)

// The order of the rows keeps Deal and Join from where Rematch was, and from where a move will be.
func lobby(p *game.Page, e game.Event) {
	var aboard []string
	var guests []int
	for seat, player := range p.Players {
		if player.Invited {
			guests = append(guests, seat)
		} else {
			aboard = append(aboard, p.Name(seat))
		}
	}
	if p.RematchOf != 0 {
		p.ShowTitle(p.Say("table.lobby.rematch", text.Fields{"Game": p.SayForGame("title")}), p.View.Terms(p)...)
	} else {
		p.ShowTitle(p.SayForGame("title"), p.View.Terms(p)...)
	}
	p.Line("table.lobby.aboard", text.Fields{"Players": strings.Join(aboard, ", ")})
	if e.Subject != 0 {
		showRemoval(p, e)
	}
	if guests != nil && p.Altered {
		p.Line("table.lobby.altered", text.Fields{"Players": p.Ping(guests...)})
	} else if guests != nil {
		p.Line("table.lobby.guests", text.Fields{"Players": p.Ping(guests...)})
	}
	join, leave := p.Button("table.button.join", chat.Success, game.Join, ""), p.Button("table.button.leave", chat.Secondary, game.Leave, "")
	hands := p.SayForGame("dms")
	if p.Venue.AnswerOnly {
		hands = p.Say("table.lobby.answer_only")
	} else if p.Venue.DM {
		hands = p.Say("table.lobby.in_place")
	}
	if p.Description.Seating == game.Duel {
		p.Add(hands)
		p.Row(leave)
		p.LastRow(join)
	} else {
		p.Add(hands + " " + p.Say("table.lobby.host", text.Fields{"Host": p.HostName()}))
		computers := []chat.Button{p.Button("table.button.add_computer", chat.Secondary, game.AddComputer, "")}
		if p.Practice() {
			computers = append(computers, p.Button("table.button.remove_computer", chat.Secondary, game.RemoveComputer, ""))
		}
		p.Row(computers...)
		p.Row(join, leave, p.Button("table.button.deal", chat.Primary, game.Deal, ""))
		p.LastRow()
	}
	p.ShowFingerprint()
	p.ShowDeadline("table.lobby.closes")
}

func showRemoval(p *game.Page, e game.Event) {
	p.Line("table.lobby.kicked", text.Fields{"By": p.NameOf(e.By), "Player": p.NameOf(e.Subject)})
}
