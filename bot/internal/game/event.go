package game

import "encoding/json"

// EventType is the kind of an Event.
type EventType string

// The events of every game. Its View words Dealt, the three ways of going, and Recap.
const (
	Lobby       EventType = "lobby"
	Dealt       EventType = "dealt"
	Left        EventType = "left"
	Kicked      EventType = "kicked"
	Removed     EventType = "removed" // from a duel, or from the rounds to come
	TimedOut    EventType = "timed_out"
	Recap       EventType = "recap"
	Ended       EventType = "ended"
	SeriesEnded EventType = "series_ended" // between rounds
	Warning     EventType = "warning"
	DMClosed    EventType = "dm_closed"
)

// Trait says how an event is posted. By default it shares a message with the
// others of its move, and that message takes over the controls.
type Trait uint8

// The traits.
const (
	Notice   Trait = 1 << iota // it leaves the controls where they are
	Reminder                   // the next move drops it, if it is still unsent
	Reveal                     // it shows cards, and only the ending may follow it in its message
	Closing                    // nothing may follow it in its message
)

var common = map[EventType]Trait{Lobby: 0, Dealt: 0, Left: 0, Kicked: 0, Removed: 0, TimedOut: 0, Recap: 0, Ended: 0, SeriesEnded: 0, Warning: Notice | Reminder, DMClosed: Notice}

// Traits returns an event's traits.
func (r *Description) Traits(e Event) Trait { return common[e.Type] | r.Events[e.Type] }

// Is reports whether an event has a trait.
func (r *Description) Is(e Event, t Trait) bool { return r.Traits(e)&t != 0 }

// Knows reports whether there is such an event in this game.
func (r *Description) Knows(e Event) bool {
	_, shared := common[e.Type]
	_, own := r.Events[e.Type]
	return shared || own
}

// Event is something that the channel is to be told. All of it is public.
type Event struct {
	Serial  int             `json:"serial"`
	Type    EventType       `json:"type"`
	Follows bool            `json:"follows,omitzero"`  // came of the same move as the last
	NewTurn bool            `json:"new_turn,omitzero"` // that move began a turn
	Seat    int             `json:"seat,omitzero"`
	Number  int             `json:"number,omitzero"`  // of the round or the card, from 1; or a Warning's seconds
	By      ID              `json:"by,omitzero"`      // who kicked or stopped
	Subject ID              `json:"subject,omitzero"` // who was kicked or removed
	Detail  json.RawMessage `json:"detail,omitempty"`
}

// Detail encodes the part of an event that only its game reads.
func Detail[T any](detail T) json.RawMessage {
	raw, _ := json.Marshal(detail) // a game's details are plain data
	return raw
}

// DetailOf decodes it. What cannot be read is left zero, for Check to refuse.
func DetailOf[T any](e Event) (detail T) {
	_ = json.Unmarshal(e.Detail, &detail)
	return detail
}
