package game

import (
	"fmt"
	"slices"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/text"
)

// Info is the facts that every table has. All of them are public.
type Info struct {
	ID        ID          `json:"id"`
	Venue     chat.Venue  `json:"venue"`
	Kind      Kind        `json:"kind"`
	Terms     Terms       `json:"terms,omitzero"`
	Language  chat.Locale `json:"language,omitempty"` // of its public messages
	Host      ID          `json:"host,omitzero"`
	Players   []Player    `json:"players"` // by seat
	RematchOf ID          `json:"rematch_of,omitzero"`
	Altered   bool        `json:"altered,omitzero"` // the lobby is no longer the table that a rematch copied
	Void      bool        `json:"void,omitzero"`    // a player has used their authority on it
	DealID    ID          `json:"deal_id,omitzero"` // of the interaction that dealt
	Turn      int         `json:"turn"`             // controls drawn for another turn are out of date
	Opened    Instant     `json:"opened"`
	Since     Instant     `json:"since"`             // when this turn began, the lobby was last joined, or the game ended
	Reminded  Instant     `json:"reminded,omitzero"` // when a Reminder last went out
	Series    *Series     `json:"series,omitempty"`  // that it is a round of
	Ending    Ending      `json:"ending,omitzero"`
}

// Terms are chosen when a game is opened, and carried to its rematch.
type Terms struct {
	Seconds  int    `json:"timer_seconds,omitzero"` // for each turn; 0 is no timer
	Rounds   int    `json:"rounds,omitzero"`        // of a series
	Stake    int64  `json:"stake,omitzero"`
	Currency string `json:"currency,omitempty"`
}

// DefaultCurrency is the saved key of the stake that players see as text.servitude.
const DefaultCurrency = "years of servitude"

// Timer is the time allowed for a turn, or 0.
func (t Terms) Timer() time.Duration { return time.Duration(t.Seconds) * time.Second }

// Player is whoever sits in a seat. One with no ID is a computer, someone who
// asked to be forgotten or, if Invited, whoever comes forward.
type Player struct {
	ID       ID          `json:"id,omitzero"`
	Name     string      `json:"name,omitempty"`
	Handle   string      `json:"handle,omitempty"`   // the username, for when Name cannot be drawn
	Language chat.Locale `json:"language,omitempty"` // of their DMs
	Computer int32       `json:"computer,omitzero"`  // which one, from 1
	Invited  bool        `json:"invited,omitzero"`   // the seat is held, and not yet taken
}

// Person is the player as text names them.
func (p Player) Person() text.Person { return text.Person{ID: p.ID, Name: p.Name, Handle: p.Handle} }

// Ending is how a game ended. The zero Ending is a game still open.
type Ending struct {
	How  How `json:"how"`
	Seat int `json:"seat,omitzero"` // who conceded
}

// How is a way for a game to end.
type How string

// The ways.
const (
	Finished    How = "finished"
	Conceded    How = "conceded"
	Stopped     How = "stopped"
	Expired     How = "expired"
	Lapsed      How = "lapsed"    // it stood still for too long
	Abandoned   How = "abandoned" // nobody but computers is left
	ChannelLost How = "homeless"
)

// HasResult reports whether the game counts.
func (e Ending) HasResult() bool { return e.How == Finished || e.How == Conceded }

// Dealt reports whether the game has left its lobby.
func (t Info) Dealt() bool { return t.DealID != 0 }

// Over reports whether the game has ended.
func (t Info) Over() bool { return t.Ending.How != "" }

// Practice reports whether a computer is seated.
func (t Info) Practice() bool {
	return slices.ContainsFunc(t.Players, func(p Player) bool { return p.Computer > 0 })
}

// Ranked reports whether a result would count, for standings and stakes.
func (t Info) Ranked() bool { return !t.Practice() && !t.Void }

// HasSeat reports whether there is such a seat.
func (t Info) HasSeat(seat int) bool { return seat >= 0 && seat < len(t.Players) }

// SeatOf finds a user's seat, taken or held, or returns -1.
func (t Info) SeatOf(user ID) int {
	return slices.IndexFunc(t.Players, func(p Player) bool { return p.ID == user })
}

// IsSeated reports whether a user has taken a seat.
func (t Info) IsSeated(user ID) bool {
	seat := t.SeatOf(user)
	return seat >= 0 && !t.Players[seat].Invited
}

// SeatOffered finds the seat that a user could take in a dealt game, or returns -1.
func (t Info) SeatOffered(user ID) int {
	return slices.IndexFunc(t.Players, func(p Player) bool {
		return t.Dealt() && !t.IsSeated(user) && p.Invited && (p.ID == 0 || p.ID == user)
	})
}

// Public is all that may be said of a game in its channel.
type Public struct {
	Info
	Description     *Description
	View            View
	Waiting         []int
	Paused          bool
	NoUsersText     bool // no words of the users' may be shown
	NoSpeech        bool // the server takes only stock lines from its players
	Now             time.Time
	Deadline        time.Time // zero if nothing runs out
	ControlsMessage ID
	Fingerprint     string
	Proof           string // empty until a dealt game is over
}

// WaitsOn reports whether a user must act.
func (t Public) WaitsOn(user ID) bool { return slices.Contains(t.Waiting, t.SeatOf(user)) }

// Link leads to the game's newest controls.
func (t Public) Link() string {
	url := fmt.Sprintf("https://discord.com/channels/%s/%s", t.Venue.Scope, t.Venue.Channel)
	if t.Venue.DM {
		url = fmt.Sprintf("https://discord.com/channels/@me/%s", t.Venue.Channel)
	}
	if t.ControlsMessage != 0 {
		url += "/" + t.ControlsMessage.String()
	}
	return url
}
