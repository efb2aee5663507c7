package table

import (
	"slices"
	"time"

	"liarsbot/bot/internal/game"
)

const (
	// lobbyLife is how long a hosted lobby waits for its deal, from the last arrival.
	lobbyLife = 30 * time.Minute

	// A game with no timer closes after standing still for idleLife or, if one
	// of its seats has never been taken, for invitationLife, as does a duel's lobby.
	invitationLife = 7 * 24 * time.Hour
	idleLife       = 365 * 24 * time.Hour

	firstRetry = 10 * time.Second
	lastRetry  = 10 * time.Minute
)

// notice is how long before time runs out the warning comes.
func notice(timer time.Duration) time.Duration { return max(timer/5, 20*time.Second) }

// deadline is when the lobby closes or the turn runs out, or zero.
func (c *Clock) deadline(t *Table) time.Time {
	switch timer := t.Terms.Timer(); {
	case !t.Dealt() && !t.Over() && t.description.Seating == game.Duel:
		return c.after(t.Since.Time(), invitationLife)
	case !t.Dealt() && !t.Over():
		return c.after(t.Since.Time(), lobbyLife)
	case !t.timed():
		return time.Time{}
	case t.Warned == 0:
		return c.after(t.Since.Time(), timer)
	default:
		return c.after(t.Warned.Time(), notice(timer))
	}
}

// isWarned reports whether a game's next alarm is a time-out. A warning that
// an outage has followed is given again.
func (c *Clock) isWarned(t *Table) bool {
	return t.timed() && t.Warned != 0 && !c.interrupted(t.Warned.Time())
}

func (c *Clock) lapse(t *Table) time.Time {
	since := t.Since.Time()
	if since.Before(c.began) {
		since = c.began
	}
	if slices.ContainsFunc(t.Players, invited) {
		return c.after(since, invitationLife)
	}
	return c.after(since, idleLife)
}

// next returns what time will do to a game if nobody moves, and when.
func (c *Clock) next(t *Table) (time.Time, func(*Tx) error) {
	switch timer := t.Terms.Timer(); {
	case !t.Dealt() && !t.Over():
		return c.deadline(t), ending(game.Expired)
	case !t.IsOpen() || len(t.Outbox) > 0:
		return time.Time{}, nil
	case t.BetweenRounds():
		return c.after(t.Since.Time(), betweenRounds), (*Tx).nextRound
	case t.PauseMS > 0:
		return t.Since.Time().Add(time.Duration(t.PauseMS) * time.Millisecond), func(tx *Tx) error {
			tx.resumed = true
			return nil
		}
	case timer == 0:
		if at, lapse := t.State.Status().WakeAt, c.lapse(t); at.IsZero() || lapse.Before(at) {
			return lapse, ending(game.Lapsed)
		}
		return t.State.Status().WakeAt, func(tx *Tx) error { return tx.State.Status().Wake(tx) }
	case !c.isWarned(t):
		return c.after(t.Since.Time(), timer-notice(timer)), func(tx *Tx) error {
			tx.Warned = game.InstantOf(tx.now)
			tx.Emit(game.Event{Type: game.Warning, Number: int(notice(timer).Seconds())})
			return nil
		}
	}
	return c.deadline(t), func(tx *Tx) error { return tx.State.Forfeit(tx, game.TimedOut, tx.State.Status().Waiting...) }
}

// unfinished reports whether a game has anything to send, settle or retire.
func (t *Table) unfinished() bool {
	return !t.IsOpen() || t.Over() && !t.Settled || len(t.Outbox) > 0 || slices.ContainsFunc(t.DMs, func(dm seatDM) bool { return dm.Pending != 0 })
}

// Due lists the games whose alarms have rung. Each must be passed to Wake.
// Nothing rings while the shard is disconnected.
func (m *Manager) Due() (due []Change) {
	now := m.cfg.Now()
	m.mu.RLock()
	timing := len(m.alarms) > 0
	m.mu.RUnlock()
	if !timing || !m.Clock.tick(now) {
		return nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for e, at := range m.alarms {
		if at <= game.InstantOf(now) {
			delete(m.alarms, e)
			if t := e.table.Load(); m.scopes[t.Venue.Scope].removed.IsZero() {
				c := t.change()
				c.TimeOut = m.Clock.isWarned(t) && len(t.Outbox) == 0
				due = append(due, c)
			}
		}
	}
	return due
}

// Wake does what time asks of a game, and reports whether there is anything to send.
func (m *Manager) Wake(due Change) (c Change, send bool) {
	m.with(due.Scope, due.Game, func(e *entry, t *Table) {
		tx := m.begin(Request{}, t)
		rung := func(at time.Time) bool { return !at.IsZero() && !at.After(m.cfg.Now()) }
		backOff := func() {
			e.retry, e.tries = game.InstantOf(tx.now.Add(min(firstRetry<<e.tries, lastRetry))), min(e.tries+1, 8)
		}
		if at, strike := m.Clock.next(t); rung(at) && (!m.Clock.isWarned(t) || m.Clock.hasHeard(at)) {
			if t.BetweenRounds() {
				e.save() // or a crash could repeat this round's ending below the next
			}
			err := tx.run(strike)
			if err == nil {
				c, err = e.commit(tx)
			}
			if send = err == nil; send {
				c.Resumes, c.Next = t.PauseMS > 0 || t.BetweenRounds(), tx.next
				return
			}
			m.cfg.Log.Error("a timer could not act; will try again", "game", t.ID, "error", err)
			backOff()
		}
		if c, send = t.change(), t.unfinished() && rung(e.retry.Time()); send {
			c.Repeat = true
			backOff()
		}
		if rung(e.flush.Time()) {
			e.save()
		}
		e.publish(e.table.Load())
	})
	return c, send
}

// Rewind starts afresh each timer that began in the future, by a clock that has since been put right.
func (m *Manager) Rewind() {
	now := m.cfg.Now().UTC()
	for _, scope := range m.openScopes() {
		m.restartTimers(scope, func(t *Table) bool { return t.Since.Time().After(now) || t.Warned.Time().After(now) })
	}
}

func (m *Manager) restartTimers(scope ID, test func(*Table) bool) {
	now := m.cfg.Now().UTC()
	for _, t := range m.matching(scope, test) {
		m.with(scope, t.ID, func(e *entry, _ *Table) {
			e.retry, e.flush = game.InstantOf(now), 0
			e.saveLazily(func(t *Table) { t.Since, t.Warned, t.Recapped = game.InstantOf(now), 0, 0 })
		})
	}
}
