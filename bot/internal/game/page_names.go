package game

import (
	"strings"

	"liarsbot/bot/internal/text"
)

// computerMark follows a computer player's name.
const computerMark = "🤖"

// PlainName returns a seat's name without markdown, for a picture or a menu.
func (p *Page) PlainName(seat int) string {
	player := p.Players[seat]
	switch {
	case player.IsComputer():
		return p.Pick("table.computers", uint64(player.Computer-1))
	case player.ID != 0:
		return player.Person().Label()
	case player.IsVacant():
		return p.SayForGame("newcomer")
	}
	return p.Say("table.forgotten")
}

// Name returns a seat's name for a message, escaped, and told apart from the others at the table.
func (p *Page) Name(seat int) string {
	player := p.Players[seat]
	if player.IsComputer() {
		return p.PlainName(seat) + " " + computerMark
	}
	if player.ID == 0 {
		return p.PlainName(seat)
	}

	// Only a name that has the mark in it could be mistaken for a computer's.
	mayImitateComputer := strings.Contains(player.Name, computerMark)
	people := make([]text.Person, len(p.Players))
	for i, other := range p.Players {
		people[i] = other.Person()
		if other.IsComputer() && mayImitateComputer {
			people[i].Name = p.Name(i)
		}
	}
	return people[seat].Among(people)
}

// NameOf names a user, who need not be playing.
func (p *Page) NameOf(user ID) string {
	if user == 0 {
		return p.Say("table.forgotten")
	}
	if seat := p.SeatOf(user); seat >= 0 {
		return p.Name(seat)
	}
	if member := p.MemberOf(user); member >= 0 {
		return p.MemberName(member)
	}
	return text.Mention(user)
}

// HostName returns the host's name.
func (p *Page) HostName() string {
	if p.Terms.Crowd {
		return p.NameOf(p.Host)
	}
	return p.Name(max(0, p.SeatOf(p.Host)))
}

// Names lists everyone at the table except one user. To leave nobody out, pass 0.
func (p *Page) Names(except ID) string {
	if p.Terms.Crowd {
		return p.Say("table.everyone")
	}
	var names []string
	for seat, player := range p.Players {
		isLeftOut := except != 0 && player.ID == except
		if !isLeftOut && !player.IsVacant() {
			names = append(names, p.Name(seat))
		}
	}
	return p.shortList(names)
}

// shortList writes up to three names in full. Of a longer list it names two, and counts the rest.
func (p *Page) shortList(names []string) string {
	if len(names) > 3 {
		names = append(names[:2], p.Count("table.others", len(names)-2))
	}
	return p.And(names)
}

// Ping mentions the players in those seats, and makes the message notify them.
func (p *Page) Ping(seats ...int) string {
	var names []string
	for _, seat := range seats {
		user := p.Players[seat].ID
		if user == 0 {
			names = append(names, p.Name(seat))
			continue
		}
		names = append(names, text.Mention(user))
		p.Message.Ping = append(p.Message.Ping, user)
	}
	return p.And(names)
}

// WhoseMove tells one user who must act.
func (p *Page) WhoseMove(user ID) string {
	if p.WaitsOn(user) {
		return p.Say("table.your_move")
	}
	if p.Terms.Crowd {
		return p.Say("table.open_to_all")
	}
	var names []string
	for _, seat := range p.Waiting {
		names = append(names, p.Name(seat))
	}
	return p.Say("table.waiting", text.Fields{"Players": p.shortList(names)})
}
