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
func (h *Hall) deadline(g *game) time.Time {
	switch timer := g.Options.Timer(); {
	case g.over():
		return time.Time{}
	case !g.dealt():
		return h.clock.after(g.Opened, LobbyLife)
	case timer == 0:
		return time.Time{}
	case g.Warned.IsZero():
		return h.clock.after(g.Since, timer)
	default:
		return h.clock.after(g.Warned, notice(timer))
	}
}

// next returns what time will do to a game if nobody moves, and when.
func (h *Hall) next(g *game) (time.Time, func(*draft) error) {
	switch timer := g.Options.Timer(); {
	case !g.dealt() && !g.over():
		return h.deadline(g), func(d *draft) error {
			d.end(Ending{How: Expired})
			return nil
		}
	case g.over() || len(g.Owed) > 0:
		return time.Time{}, nil
	case timer == 0:
		return g.Ritual.Next, (*draft).nudge
	case g.Warned.IsZero():
		return h.clock.after(g.Since, timer-notice(timer)), func(d *draft) error {
			d.Warned = d.now
			d.say(Event{What: Warning})
			return nil
		}
	}
	return h.deadline(g), func(d *draft) error { return d.rules().withdraw(d, TimedOut, d.rules().waiting(d.game)...) }
}

// owes reports whether a game has anything to send, settle or retire.
func (g *game) owes() bool {
	return g.over() || len(g.Owed) > 0 || slices.ContainsFunc(g.Seats, func(s seat) bool { return s.Letter != 0 })
}

// publish makes g the game in a locked slot, and sets the slot's alarm.
func (h *Hall) publish(s *slot, g *game) {
	s.game.Store(g)
	at, _ := h.next(g)
	if s.tries > 0 && !at.IsZero() && at.Before(h.cfg.Now()) {
		at = s.retry // it is overdue and has failed, so it waits its turn
	}
	at = sooner(at, s.flush)
	if g.owes() {
		at = sooner(at, s.retry)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if at.IsZero() {
		delete(h.alarms, s)
	} else {
		h.alarms[s] = at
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
func (h *Hall) Due() []Change {
	now := h.cfg.Now()
	h.mu.RLock()
	timing := len(h.alarms) > 0
	h.mu.RUnlock()
	if !timing || !h.clock.tick(now) {
		return nil
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	var due []Change
	for s, at := range h.alarms {
		if !at.After(now) {
			g := s.game.Load()
			due = append(due, Change{Guild: g.Guild, Game: g.ID})
			delete(h.alarms, s)
		}
	}
	return due
}

// Wake does what time asks of a game, and returns the news to send, if any.
func (h *Hall) Wake(c Change) (Change, bool) {
	s := h.lock(c.Guild, c.Game)
	if s == nil {
		return c, false
	}
	defer s.mu.Unlock()
	g := s.game.Load()
	d := h.draft(g)
	rung := func(at time.Time) bool { return !at.IsZero() && !at.After(h.cfg.Now()) }
	backOff := func() {
		s.retry = d.now.Add(min(firstRetry<<s.tries, lastRetry))
		s.tries = min(s.tries+1, 8)
	}
	if at, strike := h.next(g); rung(at) {
		err := d.finish(strike)
		if err == nil {
			if c, err = h.commit(s, d); err == nil {
				return c, true
			}
		}
		h.cfg.Log.Error("a timer could not act; will try again", "game", g.ID, "error", err)
		backOff()
	}
	retrying := g.owes() && !s.retry.After(h.cfg.Now())
	if retrying {
		backOff()
	}
	if rung(s.flush) {
		h.save(s)
	}
	h.publish(s, s.game.Load())
	return g.change(), retrying
}

// Close saves all bookkeeping. Nothing else may be using the Hall.
func (h *Hall) Close() {
	h.clock.stop(h.cfg.Now())
	for _, srv := range h.servers {
		for _, s := range srv.slots {
			if !s.flush.IsZero() {
				h.save(s)
			}
		}
	}
}
