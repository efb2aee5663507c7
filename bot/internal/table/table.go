package table

import (
	"encoding/json"
	"slices"
	"time"

	"liarsbot/bot/internal/game"
	"liarsbot/internal/proof"
	"liarsbot/storage"
)

// ID identifies a server, channel, user, message or game.
type ID = game.ID

// Table is everything about one game, and its exported fields are exactly what the game's
// file holds. A Table that others can see is never changed, only replaced by a changed copy.
type Table struct {
	game.Info
	// Secret fixes the order of the cards. It must not be shown until the game is over.
	Secret proof.Secret `json:"secret"`
	State  game.State   `json:"state"`

	// Kicked lists the users who were kicked from this game, or from an earlier game that this one follows.
	Kicked []ID `json:"kicked,omitempty"`
	// Departed lists the users who, during this round, gave up or lost their seat in its competition's later rounds.
	Departed []ID `json:"departed,omitempty"`
	// Choices holds the private choices that have yet to be revealed, oldest first.
	Choices []choice `json:"choices,omitempty"`
	// ChoicesThrough is the latest interaction whose choice has been revealed, and must not count again.
	ChoicesThrough ID `json:"choices_through,omitzero"`
	// FormerRecord is the record of a series as format 2 kept it, inside each round. Only an upgraded game has one.
	FormerRecord json.RawMessage `json:"former_record,omitempty"`
	// Interaction is the last interaction that changed the game.
	Interaction ID `json:"interaction,omitzero"`

	// Warned is when the players were warned that this turn's time is running out.
	Warned game.Instant `json:"warned,omitzero"`
	// Recapped is when the game was last posted again on request, during this turn.
	Recapped game.Instant `json:"recapped,omitzero"`
	// PauseMS is how many milliseconds the game stands still before it goes on by itself.
	PauseMS int32 `json:"pause_ms,omitzero"`
	// Settled is true once the game's result is in the tallies.
	Settled bool `json:"settled,omitzero"`

	// Serial is the serial of the game's newest event or DM.
	Serial int `json:"serial"`
	// Outbox holds the events that have yet to be posted.
	Outbox []game.Event `json:"outbox,omitempty"`
	// DMs is indexed by seat. It is nil until the deal.
	DMs []seatDM `json:"dms,omitempty"`
	// ControlsMessage is the message that has the buttons for the next move.
	ControlsMessage ID `json:"controls_message,omitzero"`
	// BlockedSince is when the game first failed to post, if it has posted nothing since.
	BlockedSince game.Instant `json:"blocked_since,omitzero"`

	description *game.Description
	record      Record
	// wasRefused is true if a post has been refused since BlockedSince, and not only met a fault that may pass.
	wasRefused bool
}

// clone returns a copy that can be changed. Its lists, apart from Players and DMs, still share
// their elements with the original, so they may be appended to but not edited in place.
func (t *Table) clone() *Table {
	c := *t
	c.Players = slices.Clone(t.Players)
	c.DMs = slices.Clone(t.DMs)
	c.Kicked = slices.Clip(t.Kicked)
	c.Departed = slices.Clip(t.Departed)
	c.Audience = slices.Clip(t.Audience)
	c.Choices = slices.Clip(t.Choices)
	c.Outbox = slices.Clip(t.Outbox)
	c.State = t.State.Clone()
	return &c
}

// dropEvents removes from the outbox the events that pass a test.
func (t *Table) dropEvents(test func(game.Event) bool) {
	t.Outbox = slices.DeleteFunc(slices.Clone(t.Outbox), test)
	if len(t.Outbox) == 0 {
		// An idle game should not keep the slice's memory.
		t.Outbox = nil
	}
}

func (t *Table) isPaused() bool { return t.PauseMS > 0 }

// isTimed reports whether a turn's timer is running.
func (t *Table) isTimed() bool { return t.Terms.Timer() > 0 && t.InProgress() && !t.isPaused() }

func (t *Table) restartTurnTimer(now time.Time) {
	t.Since = game.InstantOf(now)
	t.Warned = 0
}

func (t *Table) isOut(seat int) bool {
	return t.Dealt() && t.State.Outcome(seat, t.Ending).Outcome == storage.Lost
}

// isPlaying reports whether a user has taken a seat, and is not out of the game.
func (t *Table) isPlaying(user ID) bool { return t.IsSeated(user) && !t.isOut(t.SeatOf(user)) }

// holdsSeat reports whether a user is playing in, or invited to, a game that is not over.
func (t *Table) holdsSeat(user ID) bool {
	if t.Over() {
		return false
	}
	return t.isPlaying(user) || t.IsInvited(user)
}

// awaits reports whether a user holds a seat in this game, or is due a seat in its next round.
func (t *Table) awaits(user ID) bool { return t.holdsSeat(user) || t.isExpectedBack(user) }

// hasWorkLeft reports whether the game has anything to send, or has yet to be counted or retired.
func (t *Table) hasWorkLeft() bool {
	hasUnsentDMs := slices.ContainsFunc(t.DMs, func(dm seatDM) bool { return dm.Pending != 0 })
	return len(t.Outbox) > 0 || hasUnsentDMs || t.awaitsCounting() || !t.IsOpen()
}
