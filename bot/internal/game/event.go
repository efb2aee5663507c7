package game

import "encoding/json"

// Event is something that the channel is to be told. Everything in an event is public.
type Event struct {
	// Serial orders the event among its game's other events and DMs.
	Serial int       `json:"serial"`
	Type   EventType `json:"type"`
	// Follows is true if the same move also caused the event before this one.
	Follows bool `json:"follows,omitzero"`
	// NewTurn is true if the move that caused the event began a new turn.
	NewTurn bool `json:"new_turn,omitzero"`
	Seat    int  `json:"seat,omitzero"`
	// Number is the round or the card that the event is about, from 1. In a Warning it is the seconds that are left.
	Number int `json:"number,omitzero"`
	// By is the user who removed a player or stopped the game.
	By ID `json:"by,omitzero"`
	// Subject is the user who was removed.
	Subject ID `json:"subject,omitzero"`
	// Detail holds whatever else the game needs to word the event. Only that game reads it.
	Detail json.RawMessage `json:"detail,omitempty"`
}

// EventType says what kind of thing happened.
type EventType string

// Any game can have these events. A game's View words Dealt, Left, Kicked,
// TimedOut and Recap, and shared code words the rest.
const (
	// Lobby means that the lobby has opened, or that its players have changed.
	Lobby EventType = "lobby"
	Dealt EventType = "dealt"
	Left  EventType = "left"
	// Kicked means that a moderator took a player out of a game in progress.
	Kicked EventType = "kicked"
	// Removed names a moderator and the player whom they removed, where no Kicked event would say so.
	Removed  EventType = "removed"
	TimedOut EventType = "timed_out"
	// Recap means that someone has asked for the game to be posted again.
	Recap EventType = "recap"
	Ended EventType = "ended"
	// CompetitionEnded means that a competition ended between two of its rounds.
	CompetitionEnded EventType = "series_ended"
	// Warning means that the turn's time is about to run out.
	Warning EventType = "warning"
	// DMClosed means that Discord refused to deliver a player's hand by DM.
	DMClosed EventType = "dm_closed"
)

// Trait says how an event is posted. An event with no traits shares a message
// with the other events of its move, and that message takes over the buttons.
type Trait uint8

const (
	// Notice marks an event whose message has no buttons, and leaves the buttons on the message before it.
	Notice Trait = 1 << iota
	// Reminder marks an event that is dropped if the next move is made before it is sent.
	Reminder
	// Reveal marks an event that shows cards. Only the game's ending may follow it in the same message.
	Reveal
	// Closing marks an event that nothing may follow in the same message.
	Closing
)

var sharedEvents = map[EventType]Trait{
	Lobby:            0,
	Dealt:            0,
	Left:             0,
	Kicked:           0,
	Removed:          0,
	TimedOut:         0,
	Recap:            0,
	Ended:            0,
	CompetitionEnded: 0,
	Warning:          Notice | Reminder,
	DMClosed:         Notice,
}

// Traits returns an event's traits.
func (d *Description) Traits(e Event) Trait { return sharedEvents[e.Type] | d.Events[e.Type] }

// Is reports whether an event has a trait.
func (d *Description) Is(e Event, t Trait) bool { return d.Traits(e)&t != 0 }

// Knows reports whether this kind of game has events of that type.
func (d *Description) Knows(e Event) bool {
	_, isShared := sharedEvents[e.Type]
	_, isThisGames := d.Events[e.Type]
	return isShared || isThisGames
}

// Detail encodes a value for Event.Detail.
func Detail[T any](detail T) json.RawMessage {
	// A game's details are plain data, which always encodes.
	raw, _ := json.Marshal(detail)
	return raw
}

// DetailOf decodes an event's Detail. A detail that cannot be decoded is left at
// its zero value, which the game's State.Check refuses when the file is loaded.
func DetailOf[T any](e Event) T {
	var detail T
	_ = json.Unmarshal(e.Detail, &detail)
	return detail
}
