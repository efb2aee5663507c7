package table

import (
	"slices"

	"liarsbot/rules/liarscard"
)

// EventType is the kind of an Event.
type EventType string

// Events that bring a new table message, with the controls.
const (
	Lobby    EventType = "lobby"
	Dealt    EventType = "dealt"
	Picked   EventType = "picked" // everyone has discarded
	Bid      EventType = "bid"
	Called   EventType = "called"
	Left     EventType = "left"
	Kicked   EventType = "kicked"
	TimedOut EventType = "timed_out"
	Drew     EventType = "drew"
	Guessed  EventType = "guessed"
	Ended    EventType = "ended"
	Recap    EventType = "recap"
	Nudged   EventType = "nudged"
)

// Asides, which leave the controls where they are.
const (
	Warning   EventType = "warning"
	DMClosed  EventType = "dm_closed"
	RitualSet EventType = "ritual_set"
)

// Notice reports whether the event leaves the controls where they are.
func (w EventType) Notice() bool { return w == Warning || w == DMClosed || w == RitualSet }

// Event is something that the channel is to be told. All of it is public.
type Event struct {
	Serial   int                 `json:"serial"`
	Type     EventType           `json:"what"`
	Follows  bool                `json:"follows,omitzero"`  // came of the same move as the last
	NewTurn  bool                `json:"new_turn,omitzero"` // that move began a turn
	Seat     int                 `json:"seat,omitzero"`
	Number   int                 `json:"number,omitzero"` // of the round or the card, from 1
	Bid      liarscard.Bid       `json:"bid,omitzero"`
	Showdown *liarscard.Showdown `json:"showdown,omitempty"`
	Gone     bool                `json:"gone,omitzero"` // the showdown's loser had left already
	Tell     bool                `json:"tell,omitzero"` // an easy computer gives itself away
}

// fits reports whether an event read from a file can be told of its game.
func (e Event) fits(g *Table) bool {
	isSeat := func(i int) bool { return i >= 0 && i < len(g.Seats) }
	switch e.Type {
	case Lobby, Ended, Recap:
		return true
	case Dealt, DMClosed, Left, Kicked, TimedOut:
		return g.dealt() && isSeat(e.Seat)
	case Picked, Bid, Warning:
		return g.Card != nil && isSeat(e.Seat)
	case Called:
		s := e.Showdown
		return g.Card != nil && s != nil && len(s.Hands) == len(g.Seats) && isSeat(s.Caller) && isSeat(s.Claim.Seat) &&
			len(slices.Concat(s.Hands...)) <= len(g.Seats)*g.Card.Variant.HandSize()
	case Drew:
		return g.Shuffle != nil && e.Number > 0 && (e.Number <= len(g.Shuffle.Right) || e.Number == len(g.Shuffle.Right)+1 && g.Shuffle.Drawn)
	case Guessed:
		return g.Shuffle != nil && e.Number > 0 && e.Number <= len(g.Shuffle.Right)
	case Nudged, RitualSet:
		return g.Shuffle != nil && isSeat(e.Seat)
	}
	return false
}
