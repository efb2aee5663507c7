package table

import (
	"slices"
	"time"
)

const (
	// lateNews is how long a turn may go unannounced before its timer starts afresh.
	lateNews = 10 * time.Second
	// A channel that refuses us is tried again every knock, for as long as exile.
	blockedRetry = 24 * time.Hour
	blockedLimit = 30 * blockedRetry
)

// Pending is what a game's channel is owed.
type Pending struct {
	Table  Public
	Events []Event
	// Latest is false when newer moves are waiting behind these events. Table
	// is then ahead of them, and the controls belong with the newer moves.
	Latest bool
}

// Pending returns the events owed up to a change. Only one caller at a time may
// be telling a game's news.
func (m *Manager) Pending(c Change) Pending {
	s := m.lock(c.Guild, c.Game)
	if s == nil {
		return Pending{}
	}
	defer s.mu.Unlock()
	g, now := s.table.Load(), m.cfg.Now().UTC()
	news := Pending{Latest: true}
	for _, e := range g.Outbox {
		if e.Serial > c.Serial {
			news.Latest = news.Latest && e.Type.Notice()
			continue
		}
		news.Events = append(news.Events, e)
		// Nobody's time runs before they could have heard.
		switch {
		case e.Type == Warning && !g.Warned.IsZero() && now.Sub(g.Warned) > lateNews:
			m.saveLazilyLocked(s, func(g *Table) { g.Warned = now })
		case e.NewTurn && g.timed() && now.Sub(g.Since) > lateNews:
			m.saveLazilyLocked(s, func(g *Table) { g.Since = now })
		case e.Type == Nudged && !g.Ritual.Next.IsZero() && now.Sub(g.Ritual.Last) > lateNews:
			m.saveLazilyLocked(s, func(g *Table) { // it is today's nudge now
				g.Ritual.Last = now
				g.Ritual = g.Ritual.scheduled(now)
			})
		}
	}
	news.Table = m.public(s.table.Load())
	return news
}

// MarkSent records that the channel has had the events up to c.Serial, and which
// message now has the controls.
func (m *Manager) MarkSent(c Change, live ID) {
	m.saveLazily(c.Guild, c.Game, func(g *Table) {
		g.Outbox = slices.DeleteFunc(slices.Clone(g.Outbox), func(e Event) bool { return e.Serial <= c.Serial })
		if len(g.Outbox) == 0 {
			g.Outbox = nil
		}
		g.ControlsMessage, g.BlockedSince = live, time.Time{}
	})
}

// MarkBlocked records that the game's channel refuses its news. The game waits, its
// timer stopped, for a player's next command or the next day's try.
func (m *Manager) MarkBlocked(c Change) {
	s, now := m.lock(c.Guild, c.Game), m.cfg.Now().UTC()
	if s == nil {
		return
	}
	s.retry = now.Add(blockedRetry)
	m.saveLazilyLocked(s, func(g *Table) { g.BlockedSince = sooner(g.BlockedSince, now) })
	g := s.table.Load()
	s.mu.Unlock()
	if now.Sub(g.BlockedSince) >= blockedLimit {
		m.evict(g)
	}
}

// ChannelGone closes every game in a channel that no longer exists.
func (m *Manager) ChannelGone(guild, channel ID) {
	for _, g := range m.matching(guild, func(g *Table) bool { return g.Channel == channel }) {
		m.evict(g)
	}
}

// evict ends a game that cannot be heard. A result already reached stands.
func (m *Manager) evict(g *Table) {
	c, err := m.update(Request{Guild: g.Guild}, g.ID, func(tx *Tx) error {
		if !tx.over() {
			tx.end(Ending{How: ChannelLost})
		}
		tx.Outbox = nil
		return nil
	})
	if err != nil {
		m.cfg.Log.Warn("cannot close a game that has no channel", "game", g.ID, "error", err)
		return
	}
	m.Retire(c)
}
