package game

import (
	"fmt"
	"slices"
	"time"

	"liarsbot/bot/internal/chat"
)

// Info holds the facts that every game has, whatever its kind. All of them are public.
type Info struct {
	ID    ID         `json:"id"`
	Venue chat.Venue `json:"venue"`
	Kind  Kind       `json:"kind"`
	Terms Terms      `json:"terms,omitzero"`
	// Language is the language of the game's public messages.
	Language chat.Locale `json:"language,omitempty"`
	Host     ID          `json:"host,omitzero"`
	// Players is indexed by seat.
	Players []Player `json:"players"`
	// Audience is indexed by Member. Someone who has been erased keeps their place, with no id or name.
	Audience []Player `json:"audience,omitempty"`
	// RematchOf is the game whose Rematch button opened this game.
	RematchOf ID `json:"rematch_of,omitzero"`
	// Altered is true once a seat has been added to the lobby or taken from it. An
	// unaltered rematch deals by itself, and an altered one waits for its host.
	Altered bool `json:"altered,omitzero"`
	// Void is true once a moderator who was dealt in has removed a player. A void game counts for nothing.
	Void bool `json:"void,omitzero"`
	// DealID is the id of the interaction that dealt the cards. It is 0 in a lobby.
	DealID ID `json:"deal_id,omitzero"`
	// Turn counts the game's turns. A button that was posted for an earlier turn makes no move.
	Turn   int     `json:"turn"`
	Opened Instant `json:"opened"`
	// Since is when the lobby last changed, when the current turn began, or when the game ended.
	Since Instant `json:"since"`
	// Reminded is when an event with the Reminder trait was last sent.
	Reminded Instant `json:"reminded,omitzero"`
	// Competition is zero for a single game.
	Competition Competition `json:"competition,omitzero"`
	// Fixture is nil for any game that players opened themselves. It never changes.
	Fixture *Fixture `json:"fixture,omitempty"`
	Ending  Ending   `json:"ending,omitzero"`
}

// Terms are the options that any kind of game can have. They are chosen when
// the game is opened, and its rematch keeps them.
type Terms struct {
	// Seconds is the time allowed for each turn, or 0 for no timer.
	Seconds int `json:"timer_seconds,omitzero"`
	// Crowd is true if the whole channel plays, and people take the game's one seat in turn.
	Crowd bool `json:"crowd,omitzero"`
	// Rounds is the length of a series, or 0 for a single game.
	Rounds   int   `json:"rounds,omitzero"`
	Stake    int64 `json:"stake,omitzero"`
	Currency Words `json:"currency,omitzero"`
	// CurrencyBy is the user who chose the currency. It is 0 if there is no stake, or if they have been erased.
	CurrencyBy ID `json:"currency_by,omitzero"`
}

// DefaultCurrency is how the default currency is saved. Players see it translated, as the message text.servitude.
const DefaultCurrency = "years of servitude"

// Timer returns the time allowed for a turn, or 0 for no timer.
func (t Terms) Timer() time.Duration { return time.Duration(t.Seconds) * time.Second }

// Dealt reports whether the cards have been dealt.
func (t Info) Dealt() bool { return t.DealID != 0 }

// Over reports whether the game has ended.
func (t Info) Over() bool { return t.Ending.How != "" }

// InLobby reports whether the game is still waiting to be dealt.
func (t Info) InLobby() bool { return !t.Dealt() && !t.Over() }

// InProgress reports whether the game has been dealt and has not ended.
func (t Info) InProgress() bool { return t.Dealt() && !t.Over() }

// Practice reports whether a computer is seated.
func (t Info) Practice() bool { return slices.ContainsFunc(t.Players, Player.IsComputer) }

// Ranked reports whether the game's result counts for standings and stakes.
func (t Info) Ranked() bool { return !t.Practice() && !t.Void && !t.Terms.Crowd }

// HasSeat reports whether the game has a seat with that number.
func (t Info) HasSeat(seat int) bool { return seat >= 0 && seat < len(t.Players) }

// SeatOf returns the seat that a user has taken or is invited to, or -1.
func (t Info) SeatOf(user ID) int {
	return slices.IndexFunc(t.Players, func(p Player) bool { return p.ID == user })
}

// IsSeated reports whether a user has taken a seat.
func (t Info) IsSeated(user ID) bool {
	seat := t.SeatOf(user)
	return seat >= 0 && !t.Players[seat].Invited
}

// IsInvited reports whether a seat is held for a user who has not yet taken it.
func (t Info) IsInvited(user ID) bool {
	seat := t.SeatOf(user)
	return seat >= 0 && t.Players[seat].Invited
}

// SeatOffered returns the seat that a user could still take in a dealt game, or -1.
func (t Info) SeatOffered(user ID) int {
	if !t.Dealt() || t.IsSeated(user) {
		return -1
	}
	return slices.IndexFunc(t.Players, func(p Player) bool {
		isHeldForUser := p.Invited && p.ID == user
		return isHeldForUser || p.IsVacant()
	})
}

// Public is everything that may be said about a game in its channel.
type Public struct {
	Info
	Description *Description
	View        View
	// Scoreboard is nil unless the game is the latest round of a competition.
	Scoreboard Scoreboard
	// HasRoundToCome is true if the game's competition will go on after this round.
	HasRoundToCome bool
	// Kicked lists the users who were removed from this table, and Banned those whom the server has banned.
	Kicked []ID
	Banned []ID
	// Waiting lists the seats that must act.
	Waiting []int
	// Paused is true while the game stands still before it goes on by itself.
	Paused bool
	// NoUsersText is true when a message must leave out all that users wrote, because a server's filter refused it.
	NoUsersText bool
	Speech      Speech
	Now         time.Time
	// Deadline is when the lobby closes or the turn runs out. It is zero if neither will.
	Deadline time.Time
	// ControlsMessage is the message that has the buttons for the next move.
	ControlsMessage ID
	// Fingerprint is a hash of the secret that fixes the deal. It is posted before the cards are dealt.
	Fingerprint string
	// Proof lets anyone deal the game again. It gives every card away, so it is empty until the game is over.
	Proof string
}

// IsThrownOut reports whether a user has been removed from this table or banned from the server's games.
func (t Public) IsThrownOut(user ID) bool {
	return slices.Contains(t.Kicked, user) || slices.Contains(t.Banned, user)
}

// WaitsOn reports whether a user must act.
func (t Public) WaitsOn(user ID) bool { return slices.Contains(t.Waiting, t.SeatOf(user)) }

// Link returns the address of the message with the game's buttons or, if there is none, of its channel.
func (t Public) Link() string {
	server := t.Venue.Scope.String()
	if t.Venue.DM {
		server = "@me"
	}
	url := fmt.Sprintf("https://discord.com/channels/%s/%s", server, t.Venue.Channel)
	if t.ControlsMessage != 0 {
		url += "/" + t.ControlsMessage.String()
	}
	return url
}
