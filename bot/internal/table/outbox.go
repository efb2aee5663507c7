package table

import (
	"slices"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
)

const (
	blockedRetry = 24 * time.Hour
	blockedLimit = 30 * blockedRetry
)

// Outbox is what the games have yet to send, as the sender sees it.
type Outbox struct{ m *Manager }

// Outbox returns the games' outbox.
func (m *Manager) Outbox() Outbox { return Outbox{m} }

// Pending is what a game's channel has yet to be sent.
type Pending struct {
	Table  game.Public
	Events []game.Event
	// Latest is false when newer moves are waiting behind these events. Table
	// is then ahead of them, and the controls belong with the newer moves.
	Latest bool
}

// Pending returns the events up to a change. A game has one sender at a time.
func (o Outbox) Pending(c Change) (p Pending) {
	o.m.with(c.Scope, c.Game, func(_ *entry, t *Table) {
		p.Latest = true
		for _, e := range t.Outbox {
			if e.Serial <= c.Serial {
				p.Events = append(p.Events, e)
			} else if !t.description.Is(e, game.Notice) {
				p.Latest = false
			}
		}
		shown := *t // so that its deadline is the one that sending it now will set
		shown.startClocks(c.Serial, o.m.cfg.Now().UTC())
		p.Table = o.m.Public(&shown)
	})
	return p
}

// startClocks runs a turn's time, and a warning's, from when the events up to serial were shown.
func (t *Table) startClocks(serial int, now time.Time) {
	for _, e := range t.Outbox {
		switch {
		case e.Serial > serial || !t.IsOpen():
		case e.Type == game.Warning:
			t.Warned = game.InstantOf(now)
		case e.NewTurn && (t.timed() || t.PauseMS > 0 || t.BetweenRounds()):
			t.Since, t.Warned = game.InstantOf(now), 0
		case t.description.Is(e, game.Reminder):
			t.Reminded = game.InstantOf(now)
		}
	}
}

// MarkSent records that the channel has had the events up to c.Serial, and which
// message now has the controls.
func (o Outbox) MarkSent(c Change, controls ID) {
	o.m.with(c.Scope, c.Game, func(e *entry, _ *Table) {
		e.saveLazily(func(t *Table) {
			t.startClocks(c.Serial, o.m.cfg.Now().UTC())
			t.Outbox = slices.DeleteFunc(slices.Clone(t.Outbox), func(e game.Event) bool { return e.Serial <= c.Serial })
			if len(t.Outbox) == 0 {
				t.Outbox = nil
			}
			t.ControlsMessage, t.BlockedSince = controls, 0
		})
	})
}

// MarkBlocked records that the channel refuses the game's posts. The game waits,
// its timer stopped, for a player's next command or the next day's try.
func (o Outbox) MarkBlocked(c Change) {
	now, lost := o.m.cfg.Now().UTC(), false
	o.m.with(c.Scope, c.Game, func(e *entry, t *Table) {
		since := game.Sooner(t.BlockedSince.Time(), now)
		e.retry, lost = game.InstantOf(now.Add(blockedRetry)), now.Sub(since) >= blockedLimit && (!t.Venue.AnswerOnly || !t.IsOpen() || now.Sub(since) >= idleLife)
		e.saveLazily(func(t *Table) { t.BlockedSince = game.InstantOf(since) })
	})
	if lost {
		o.Abandon(c)
	}
}

// Unsent lists the games in a channel whose events wait for an interaction to answer.
func (o Outbox) Unsent(v chat.Venue) (waiting []Change) {
	for _, t := range o.m.matching(v.Scope, func(t *Table) bool {
		return t.Venue.Channel == v.Channel && t.Venue.AnswerOnly && len(t.Outbox) > 0 && t.BlockedSince != 0
	}) {
		waiting = append(waiting, t.change())
	}
	return waiting
}

// ChannelGone closes every game in a channel that no longer exists.
func (o Outbox) ChannelGone(scope, channel ID) {
	for _, t := range o.m.matching(scope, func(t *Table) bool { return t.Venue.Channel == channel }) {
		o.Abandon(t.change())
	}
}

// Abandon ends a game that cannot be posted. A result already reached stands.
func (o Outbox) Abandon(c Change) {
	_, err := o.m.update(Request{Venue: chat.Venue{Scope: c.Scope}}, c.Game, func(tx *Tx) error {
		if !tx.Over() {
			tx.End(game.Ending{How: game.ChannelLost})
		}
		if tx.BetweenRounds() {
			tx.Series.Next = game.NoNext
		}
		tx.Outbox = nil
		return nil
	})
	if err != nil {
		o.m.cfg.Log.Warn("cannot close a game that has no channel", "game", c.Game, "error", err)
		return
	}
	o.Retire(c)
}
