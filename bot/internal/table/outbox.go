package table

import (
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
)

const (
	// blockedRetry is how often a game tries again to post in a channel that has refused it.
	blockedRetry = 24 * time.Hour
	// blockedLimit is how long a channel may refuse a game's posts before the game is closed.
	blockedLimit = 30 * 24 * time.Hour
)

// Outbox is the part of a Manager that package delivery uses: it hands over what
// games have yet to send, and is told what became of it.
type Outbox struct{ m *Manager }

// Outbox returns the games' outbox.
func (m *Manager) Outbox() Outbox { return Outbox{m} }

// Pending is what a game has yet to post in its channel.
type Pending struct {
	Table  game.Public
	Events []game.Event
	// Latest is false if later moves are waiting behind these events. Table then
	// shows the game after those moves, and the buttons belong on their message.
	Latest bool
}

// Pending returns a game's unsent events, as far as the change goes. Only one
// sender at a time may be working on a game's events.
func (o Outbox) Pending(c Change) Pending {
	var p Pending
	o.m.withGame(c.Scope, c.Game, func(_ *entry, t *Table) {
		p.Latest = true
		for _, e := range t.Outbox {
			if e.Serial <= c.Serial {
				p.Events = append(p.Events, e)
			} else if !t.description.Is(e, game.Notice) {
				p.Latest = false
			}
		}

		// A turn's time runs from when it is posted, so the message must show the deadline that posting it will set.
		onceSent := *t
		onceSent.startTimers(c.Serial, o.m.cfg.Now().UTC())
		p.Table = o.m.Public(&onceSent)
	})
	return p
}

// startTimers records that the events up to a serial were shown at that time.
// Timers run from then, so that a slow post costs the players none of their time.
func (t *Table) startTimers(serial int, now time.Time) {
	if !t.IsOpen() {
		return
	}
	isCountingDown := t.isTimed() || t.isPaused() || t.BetweenRounds()
	for _, e := range t.Outbox {
		if e.Serial > serial {
			continue
		}
		switch {
		case e.Type == game.Warning:
			t.Warned = game.InstantOf(now)
		case e.NewTurn && isCountingDown:
			t.restartTurnTimer(now)
		case t.description.Is(e, game.Reminder):
			t.Reminded = game.InstantOf(now)
		}
	}
}

// MarkSent records that a change's events have been posted, and which message has the game's buttons now.
func (o Outbox) MarkSent(c Change, controls ID) {
	o.m.withGame(c.Scope, c.Game, func(e *entry, _ *Table) {
		e.saveLazily(func(t *Table) {
			t.startTimers(c.Serial, o.m.cfg.Now().UTC())
			t.dropEvents(func(e game.Event) bool { return e.Serial <= c.Serial })
			t.ControlsMessage = controls
			t.BlockedSince = 0
		})
	})
}

// MarkBlocked records that a game could not be posted in its channel. The game then
// waits, with its timer stopped, for a player's next command or for the next day's try.
func (o Outbox) MarkBlocked(c Change) {
	now := o.m.cfg.Now().UTC()
	mustClose := false
	o.m.withGame(c.Scope, c.Game, func(e *entry, t *Table) {
		since := game.Sooner(t.BlockedSince.Time(), now)
		mustClose = now.Sub(since) >= t.longestBlock()
		e.retryAt = game.InstantOf(now.Add(blockedRetry))
		e.saveLazily(func(t *Table) {
			t.BlockedSince = game.InstantOf(since)
			t.wasRefused = true
		})
	})
	if mustClose {
		o.Abandon(c)
	}
}

// MarkDelayed records that a post failed for a reason that may pass. The game tries again
// by itself as usual, and meanwhile a player's next interaction may carry its events.
func (o Outbox) MarkDelayed(c Change) {
	o.m.withGame(c.Scope, c.Game, func(e *entry, t *Table) {
		if t.BlockedSince == 0 {
			e.saveLazily(func(t *Table) {
				t.BlockedSince = game.InstantOf(o.m.cfg.Now().UTC())
				t.wasRefused = false
			})
		}
	})
}

// longestBlock returns how long a game may be unable to post before it is closed.
func (t *Table) longestBlock() time.Duration {
	// Where the bot can only answer, an open game is merely waiting for its players, as any idle game is.
	if t.Venue.AnswerOnly && t.IsOpen() {
		return idleLife
	}
	return blockedLimit
}

// isHeldUpIn reports whether a game has events that it has tried and failed to post in that channel.
func (t *Table) isHeldUpIn(v chat.Venue) bool {
	return t.Venue.Channel == v.Channel && len(t.Outbox) > 0 && t.BlockedSince != 0
}

// UnsentOf is Unsent for one game alone.
func (o Outbox) UnsentOf(v chat.Venue, id ID) []Change {
	e := o.m.entry(v.Scope, id)
	if e == nil {
		return nil
	}
	t := e.table.Load()
	if !t.isHeldUpIn(v) {
		return nil
	}
	return []Change{t.change()}
}

// Unsent lists the games in a channel that have tried and failed to post.
func (o Outbox) Unsent(v chat.Venue) []Change {
	blocked := o.m.matching(v.Scope, func(t *Table) bool { return t.isHeldUpIn(v) })
	var changes []Change
	for _, t := range blocked {
		changes = append(changes, t.change())
	}
	return changes
}

// ChannelGone closes every game in a channel that no longer exists.
func (o Outbox) ChannelGone(scope, channel ID) {
	for _, t := range o.m.matching(scope, func(t *Table) bool { return t.Venue.Channel == channel }) {
		o.Abandon(t.change())
	}
}

// Abandon ends a game that cannot be posted, and drops its unsent events.
// If the game already has a result, that result stands.
func (o Outbox) Abandon(c Change) {
	_, err := o.m.update(Request{Venue: chat.Venue{Scope: c.Scope}}, c.Game, func(tx *Tx) error {
		if !tx.Over() {
			tx.End(game.Ending{How: game.ChannelLost})
		}
		if tx.BetweenRounds() {
			tx.Competition.Next = game.NoNext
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
