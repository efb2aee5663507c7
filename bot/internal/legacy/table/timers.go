package table

import (
	"slices"
	"time"
)

const (
	// LobbyLife is how long a lobby waits for its deal.
	LobbyLife = 30 * time.Minute

	firstRetry = 10 * time.Second
	lastRetry  = 10 * time.Minute
)

// notice is how long before time runs out the warning comes.
func notice(timer time.Duration) time.Duration { return max(timer/5, 20*time.Second) }

// deadline is when the lobby closes or the turn runs out, or zero.
func (m *Manager) deadline(g *Table) time.Time {
	switch timer := g.Options.Timer(); {
	case g.over():
		return time.Time{}
	case !g.dealt():
		return m.clock.after(g.Opened, LobbyLife)
	case timer == 0:
		return time.Time{}
	case g.Warned.IsZero():
		return m.clock.after(g.Since, timer)
	default:
		return m.clock.after(g.Warned, notice(timer))
	}
}

// next returns what time will do to a game if nobody moves, and when.
func (m *Manager) next(g *Table) (time.Time, func(*Tx) error) {
	switch timer := g.Options.Timer(); {
	case !g.dealt() && !g.over():
		return m.deadline(g), func(tx *Tx) error {
			tx.end(Ending{How: Expired})
			return nil
		}
	case g.over() || len(g.Outbox) > 0:
		return time.Time{}, nil
	case timer == 0:
		return g.Ritual.Next, (*Tx).nudge
	case g.Warned.IsZero():
		return m.clock.after(g.Since, timer-notice(timer)), func(tx *Tx) error {
			tx.Warned = tx.now
			tx.Emit(Event{Type: Warning})
			return nil
		}
	}
	return m.deadline(g), func(tx *Tx) error { return tx.rules().withdraw(tx, TimedOut, tx.rules().waiting(tx.Table)...) }
}

// owes reports whether a game has anything to send, settle or retire.
func (g *Table) owes() bool {
	return g.over() || len(g.Outbox) > 0 || slices.ContainsFunc(g.Seats, func(s seat) bool { return s.PendingDM != 0 })
}

// publish makes g the game in a locked slot, and sets the slot's alarm.
func (m *Manager) publish(s *entry, g *Table) {
	s.table.Store(g)
	at, _ := m.next(g)
	if s.tries > 0 && !at.IsZero() && at.Before(m.cfg.Now()) {
		at = s.retry // it is overdue and has failed, so it waits its turn
	}
	at = sooner(at, s.flush)
	if g.owes() {
		at = sooner(at, s.retry)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if at.IsZero() {
		delete(m.alarms, s)
	} else {
		m.alarms[s] = at
	}
}

// sooner takes zero to mean never.
func sooner(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// Due lists the games whose alarms have rung. Each must be passed to Wake.
// Nothing rings while the shard is disconnected.
func (m *Manager) Due() []Change {
	now := m.cfg.Now()
	m.mu.RLock()
	timing := len(m.alarms) > 0
	m.mu.RUnlock()
	if !timing || !m.clock.tick(now) {
		return nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	var due []Change
	for s, at := range m.alarms {
		if !at.After(now) {
			g := s.table.Load()
			due = append(due, Change{Guild: g.Guild, Game: g.ID})
			delete(m.alarms, s)
		}
	}
	return due
}

// Wake does what time asks of a game, and returns the news to send, if any.
func (m *Manager) Wake(c Change) (Change, bool) {
	s := m.lock(c.Guild, c.Game)
	if s == nil {
		return c, false
	}
	defer s.mu.Unlock()
	g := s.table.Load()
	tx := m.begin(g)
	rung := func(at time.Time) bool { return !at.IsZero() && !at.After(m.cfg.Now()) }
	backOff := func() {
		s.retry = tx.now.Add(min(firstRetry<<s.tries, lastRetry))
		s.tries = min(s.tries+1, 8)
	}
	if at, strike := m.next(g); rung(at) {
		err := tx.finish(strike)
		if err == nil {
			if c, err = m.commit(s, tx); err == nil {
				return c, true
			}
		}
		m.cfg.Log.Error("a timer could not act; will try again", "game", g.ID, "error", err)
		backOff()
	}
	retrying := g.owes() && !s.retry.After(m.cfg.Now())
	if retrying {
		backOff()
	}
	if rung(s.flush) {
		m.save(s)
	}
	m.publish(s, s.table.Load())
	return g.change(), retrying
}

// Close saves all bookkeeping. Nothing else may be using the Manager.
func (m *Manager) Close() {
	m.clock.stop(m.cfg.Now())
	for _, srv := range m.servers {
		for _, s := range srv.entries {
			if !s.flush.IsZero() {
				m.save(s)
			}
		}
	}
}
