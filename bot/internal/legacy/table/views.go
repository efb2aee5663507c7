package table

import (
	"cmp"
	"slices"
	"time"

	"liarsbot/rules/cards"
	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarsshuffle"
)

// Public is all that may be said of a game in its channel.
type Public struct {
	ID, Guild, Channel ID
	Kind               Kind
	Options            Options
	Players            []Player
	Host               ID
	Rematch            bool
	Practice           bool
	ControlsMessage    ID

	Turn          int
	Waiting       []int // the seats that must act
	Now           time.Time
	Opened, Since time.Time
	Deadline      time.Time // zero if nothing runs out
	Ending        Ending

	Fingerprint string
	Proof       string // empty until a dealt game is over

	// At most one of these is set, and neither in a lobby.
	Card    *liarscard.Public
	Shuffle *liarsshuffle.Public
	Ritual  *RitualView
}

// Dealt reports whether the game has left its lobby.
func (p Public) Dealt() bool { return p.Card != nil || p.Shuffle != nil }

// Over reports whether the game has ended.
func (p Public) Over() bool { return p.Ending.How != "" }

// WaitsOn reports whether a user must act.
func (p Public) WaitsOn(user ID) bool {
	return slices.ContainsFunc(p.Waiting, func(seat int) bool { return p.Players[seat].ID == user })
}

// Private is what one player may be shown.
type Private struct {
	Table Public
	Seat  int
	Cards cards.Pile // in the order dealt
}

func (m *Manager) public(g *Table) Public {
	p := Public{
		ID: g.ID, Guild: g.Guild, Channel: g.Channel, Kind: g.Kind, Options: g.Options,
		Host: g.Host, Rematch: g.RematchOf != 0, Practice: g.practice(), ControlsMessage: g.ControlsMessage,
		Turn: g.Turn, Now: m.cfg.Now(), Opened: g.Opened, Since: g.Since, Deadline: m.deadline(g), Ending: g.Ending,
		Fingerprint: g.Secret.Fingerprint(),
	}
	for _, s := range g.Seats {
		p.Players = append(p.Players, s.Player)
	}
	if g.dealt() {
		g.rules().show(g, &p)
		if !g.over() {
			p.Waiting = g.rules().waiting(g)
		}
	}
	return p
}

func (m *Manager) private(g *Table, seat int) Private {
	p := g.rules().hand(g, seat)
	p.Table, p.Seat = m.public(g), seat
	return p
}

// Hand returns the asker's cards. It works from a control of any age.
func (m *Manager) Hand(r Request) (Private, error) {
	g, err := m.find(r)
	switch {
	case err != nil:
		return Private{}, err
	case g.Shuffle != nil && g.offers(r.Player.ID):
		return Private{}, m.refuse(r, g, ErrNotTheirCard)
	case !g.seats(r.Player.ID):
		return Private{}, m.refuse(r, g, ErrNotSeated)
	case !g.dealt():
		return Private{}, m.refuse(r, g, ErrNotDealt)
	}
	p := m.private(g, g.seatOf(r.Player.ID))
	if len(p.Cards) == 0 {
		return Private{}, m.refuse(r, g, ErrNoCard)
	}
	return p, nil
}

// Games lists the asker's open games in the server, those waiting on them first.
func (m *Manager) Games(r Request) []Public {
	var list []Public
	for _, g := range m.matching(r.Guild, func(g *Table) bool { return !g.over() && g.playing(r.Player.ID) }) {
		list = append(list, m.public(g))
	}
	rank := func(p Public) int {
		if p.WaitsOn(r.Player.ID) {
			return 0
		}
		return 1
	}
	slices.SortFunc(list, func(a, b Public) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(a.ID, b.ID)) })
	return list
}
