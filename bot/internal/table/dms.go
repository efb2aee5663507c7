package table

import (
	"context"
	"slices"

	"liarsbot/bot/internal/game"
)

// PendingDM is a hand that a player has yet to be sent.
type PendingDM struct {
	Table        game.Public
	Hand         game.Hand
	Seat, Serial int
	User         ID
	Channel      ID              // their DM channel, if it is known
	Closed       bool            // their DMs have been found to be
	Silent       bool            // it is not their first at this table
	Wanted       context.Context // ends when the hand is replaced, or is no longer held
}

type sendingDM struct {
	seat, serial int
	drop         context.CancelFunc
}

// DMResult is what became of a PendingDM.
type DMResult int

// The results.
const (
	DMDelayed   DMResult = iota // it will be offered again
	DMDelivered                 // or not wanted
	DMRefused                   // the player takes no DMs from us
)

// PendingDMs hands over a game's unsent DMs. Each must be reported to MarkDM.
func (o Outbox) PendingDMs(c Change) (dms []PendingDM) {
	o.m.with(c.Scope, c.Game, func(e *entry, t *Table) {
		for seat, dm := range t.DMs {
			if dm.Pending == 0 || slices.ContainsFunc(e.sending, func(s sendingDM) bool { return s.seat == seat }) {
				continue
			}
			wanted, drop := context.WithCancel(context.Background())
			user, silent := t.Players[seat].ID, dm.Channel != 0 || t.Series != nil && t.Series.Round > 1
			if dm.Channel == 0 {
				known, _ := o.m.PlayerFile(c.Scope, user).Read() // without it, the channel is opened again
				dm.Channel = known.DMChannel
			}
			e.sending = append(e.sending, sendingDM{seat, dm.Pending, drop})
			dms = append(dms, PendingDM{o.m.Public(t), t.State.Hand(seat), seat, dm.Pending, user, dm.Channel, dm.Closed, silent, wanted})
		}
	})
	return dms
}

// MarkDM records a DM's result and its channel, and reports whether that leaves
// more to send.
func (o Outbox) MarkDM(sent PendingDM, result DMResult) (c Change, more bool) {
	c = Change{Scope: sent.Table.Venue.Scope, Game: sent.Table.ID}
	o.m.with(c.Scope, c.Game, func(e *entry, t *Table) {
		if e.sending = slices.DeleteFunc(e.sending, func(s sendingDM) bool { return s.seat == sent.Seat }); len(e.sending) == 0 {
			e.sending = nil
		}
		if t.Players[sent.Seat].ID != sent.User {
			return
		}
		dm := t.DMs[sent.Seat]
		if dm.Channel != sent.Channel || sent.Channel == 0 {
			// Under the game's lock, so that it cannot follow the player's erasure.
			o.m.rememberDMChannel(c.Scope, sent.User, sent.Channel)
		}
		if dm.Channel = sent.Channel; result == DMRefused && !t.Over() {
			// Saved at once, like every event: a serial that a crash took back would
			// be used again, and its message mistaken for a repeat.
			tx := o.m.begin(Request{}, t)
			tx.DMs[sent.Seat] = seatDM{Channel: sent.Channel, Closed: true}
			tx.Emit(game.Event{Type: game.DMClosed, Seat: sent.Seat})
			var err error
			c, err = e.commit(tx)
			more = err == nil
			return
		}
		if more = dm.Pending > sent.Serial; result == DMDelivered && !more {
			dm.Pending = 0
		}
		e.saveLazily(func(t *Table) { t.DMs[sent.Seat] = dm })
	})
	return c, more
}

// RetryDMs gives up on any finding that the asker's DMs were closed.
func (m *Manager) RetryDMs(r Request) {
	for _, t := range m.matching(r.Venue.Scope, func(t *Table) bool { return t.Dealt() && t.IsSeated(r.Player.ID) }) {
		m.with(r.Venue.Scope, t.ID, func(e *entry, _ *Table) {
			e.saveLazily(func(now *Table) { now.DMs[t.SeatOf(r.Player.ID)].Closed = false })
		})
	}
}
