package table

import (
	"context"
	"slices"

	"liarsbot/bot/internal/game"
)

// seatDM is the state of the DMs to one seat's player.
type seatDM struct {
	// Pending is the serial of the hand that is waiting to be sent, or 0.
	Pending int `json:"pending,omitzero"`
	Channel ID  `json:"channel,omitzero"`
	// Hands counts the hands that the player has been given. All of a competition's earlier rounds count as one.
	Hands int32 `json:"hands,omitzero"`
	// Closed is true once Discord has refused a DM to this player.
	Closed bool `json:"closed,omitzero"`
}

// PendingDM is a hand that a player has yet to be sent.
type PendingDM struct {
	Table  game.Public
	Hand   game.Hand
	Seat   int
	Serial int
	User   ID
	// Channel is the player's DM channel, or 0 if it has yet to be opened.
	Channel ID
	// Closed is true if Discord has already refused a DM to this player in this game.
	Closed bool
	// IsFirst is true if the player has had no other hand in this game, or in an earlier round of its competition.
	IsFirst bool
	// Wanted is cancelled when sending becomes pointless, because the player has a newer hand or none.
	Wanted context.Context
}

// sendingDM is a hand that has been handed over for sending, and whose result is not yet known.
type sendingDM struct {
	seat   int
	serial int
	cancel context.CancelFunc
}

// DMResult is what became of a PendingDM.
type DMResult int

const (
	// DMDelayed means that the hand was not sent, and should be offered again.
	DMDelayed DMResult = iota
	// DMDelivered means that the hand was sent, or that the player needs no DM.
	DMDelivered
	// DMRefused means that Discord does not let the bot DM this player.
	DMRefused
)

// PendingDMs hands over a game's unsent hands, apart from any that are being sent
// already. The caller must report the result of each to MarkDM.
func (o Outbox) PendingDMs(c Change) []PendingDM {
	var dms []PendingDM
	o.m.withGame(c.Scope, c.Game, func(e *entry, t *Table) {
		isPosting := len(t.Outbox) > 0 && t.BlockedSince == 0
		for seat, dm := range t.DMs {
			// A later change's hand is left for that change to send after its post, or it could appear above its deal.
			awaitsPost := dm.Pending > c.Serial && isPosting
			if dm.Pending != 0 && !awaitsPost && !e.isSendingTo(seat) {
				dms = append(dms, e.beginDM(t, seat))
			}
		}
	})
	return dms
}

func (e *entry) isSendingTo(seat int) bool {
	return slices.ContainsFunc(e.sending, func(s sendingDM) bool { return s.seat == seat })
}

func (e *entry) beginDM(t *Table, seat int) PendingDM {
	dm := t.DMs[seat]
	user := t.Players[seat].ID
	channel := dm.Channel
	if channel == 0 {
		// If the player's file cannot be read, their DM channel is simply opened again.
		known, _ := e.PlayerFile(t.Venue.Scope, user).Read()
		channel = known.DMChannel
	}

	wanted, cancel := context.WithCancel(context.Background())
	e.sending = append(e.sending, sendingDM{seat: seat, serial: dm.Pending, cancel: cancel})
	return PendingDM{
		Table:   e.Public(t),
		Hand:    t.State.Hand(seat),
		Seat:    seat,
		Serial:  dm.Pending,
		User:    user,
		Channel: channel,
		Closed:  dm.Closed,
		IsFirst: dm.Hands <= 1,
		Wanted:  wanted,
	}
}

func (e *entry) endDM(seat int) {
	e.sending = slices.DeleteFunc(e.sending, func(s sendingDM) bool { return s.seat == seat })
	if len(e.sending) == 0 {
		// An idle game should not keep the slice's memory.
		e.sending = nil
	}
}

// MarkDM records what became of a DM, and the channel that it went to. If more is
// true, the game has something new to send, and c should be delivered.
func (o Outbox) MarkDM(sent PendingDM, result DMResult) (c Change, more bool) {
	c = Change{Scope: sent.Table.Venue.Scope, Game: sent.Table.ID}
	o.m.withGame(c.Scope, c.Game, func(e *entry, t *Table) {
		e.endDM(sent.Seat)
		if t.Players[sent.Seat].ID != sent.User {
			// The player has been erased, or the seat is now someone else's, whose hand may be waiting.
			more = t.DMs[sent.Seat].Pending > sent.Serial
			return
		}

		dm := t.DMs[sent.Seat]
		if dm.Channel != sent.Channel || sent.Channel == 0 {
			// This write is made under the game's lock, so that it cannot bring
			// back the file of a player who has just been erased.
			o.m.rememberDMChannel(t.Venue.Scope, sent.User, sent.Channel)
		}
		if result == DMRefused && !t.Over() {
			var err error
			c, err = e.announceClosedDMs(t, sent)
			more = err == nil
			return
		}

		dm.Channel = sent.Channel
		more = dm.Pending > sent.Serial
		if result == DMDelivered && !more {
			dm.Pending = 0
		}
		e.saveLazily(func(t *Table) { t.DMs[sent.Seat] = dm })
	})
	return c, more
}

// announceClosedDMs queues a notice that a player cannot be sent DMs. Like every
// event, the notice is saved at once. If a crash could undo it, its serial would be
// used again, and Discord would drop the next message as a repeat.
func (e *entry) announceClosedDMs(t *Table, refused PendingDM) (Change, error) {
	tx := e.begin(Request{}, t)
	dm := &tx.DMs[refused.Seat]
	dm.Channel = refused.Channel
	dm.Closed = true
	// A newer hand stays waiting, since it has yet to be shown in the channel.
	if dm.Pending == refused.Serial {
		dm.Pending = 0
	}
	tx.Emit(game.Event{Type: game.DMClosed, Seat: refused.Seat})
	return e.commit(tx)
}

// carryOverDMs gives a new round what the previous one knew of each player: whether they have had a hand, and whether
// their DMs were closed, so that the channel is not told again.
func (tx *Tx) carryOverDMs(previous *Table) {
	for seat, p := range tx.Players {
		if !p.IsComputer() && previous.wasDealtIn(p.ID) {
			tx.DMs[seat].Hands++
		}
		if before := previous.SeatOf(p.ID); before >= 0 {
			tx.DMs[seat].Closed = previous.DMs[before].Closed
		}
	}
}

// RetryDMs makes the asker's games try to DM them again, even if Discord refused before.
func (m *Manager) RetryDMs(r Request) {
	user := r.Player.ID
	dealtToUser := func(t *Table) bool { return t.Dealt() && t.SeatOf(user) >= 0 }
	for _, t := range m.matching(r.Venue.Scope, dealtToUser) {
		seat := t.SeatOf(user)
		m.withGame(r.Venue.Scope, t.ID, func(e *entry, _ *Table) {
			e.saveLazily(func(t *Table) { t.DMs[seat].Closed = false })
		})
	}
}
