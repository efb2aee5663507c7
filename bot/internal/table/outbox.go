package table

import (
	"slices"
	"time"
)

const (
	// lateNews is how long a turn may go unannounced before its timer starts afresh.
	lateNews = 10 * time.Second
	// A channel that refuses us is tried again every knock, for as long as exile.
	knock = 24 * time.Hour
	exile = 30 * knock
)

// News is what a game's channel is owed.
type News struct {
	Table  Public
	Events []Event
	// Latest is false when newer moves are waiting behind these events. Table
	// is then ahead of them, and the controls belong with the newer moves.
	Latest bool
}

// News returns the events owed up to a change. Only one caller at a time may
// be telling a game's news.
func (h *Hall) News(c Change) News {
	s := h.lock(c.Guild, c.Game)
	if s == nil {
		return News{}
	}
	defer s.mu.Unlock()
	g, now := s.game.Load(), h.cfg.Now().UTC()
	news := News{Latest: true}
	for _, e := range g.Owed {
		if e.Serial > c.Serial {
			news.Latest = news.Latest && e.What.Aside()
			continue
		}
		news.Events = append(news.Events, e)
		// Nobody's time runs before they could have heard.
		switch {
		case e.What == Warning && !g.Warned.IsZero() && now.Sub(g.Warned) > lateNews:
			h.note(s, func(g *game) { g.Warned = now })
		case e.NewTurn && g.timed() && now.Sub(g.Since) > lateNews:
			h.note(s, func(g *game) { g.Since = now })
		case e.What == Nudged && !g.Ritual.Next.IsZero() && now.Sub(g.Ritual.Last) > lateNews:
			h.note(s, func(g *game) { // it is today's nudge now
				g.Ritual.Last = now
				g.Ritual = g.Ritual.scheduled(now)
			})
		}
	}
	news.Table = h.public(s.game.Load())
	return news
}

// Told records that the channel has had the events up to c.Serial, and which
// message now has the controls.
func (h *Hall) Told(c Change, live ID) {
	h.jot(c.Guild, c.Game, func(g *game) {
		g.Owed = slices.DeleteFunc(slices.Clone(g.Owed), func(e Event) bool { return e.Serial <= c.Serial })
		if len(g.Owed) == 0 {
			g.Owed = nil
		}
		g.Live, g.Unheard = live, time.Time{}
	})
}

// Unheard records that the game's channel refuses its news. The game waits, its
// timer stopped, for a player's next command or the next day's try.
func (h *Hall) Unheard(c Change) {
	s, now := h.lock(c.Guild, c.Game), h.cfg.Now().UTC()
	if s == nil {
		return
	}
	s.retry = now.Add(knock)
	h.note(s, func(g *game) { g.Unheard = sooner(g.Unheard, now) })
	g := s.game.Load()
	s.mu.Unlock()
	if now.Sub(g.Unheard) >= exile {
		h.evict(g)
	}
}

// ChannelGone closes every game in a channel that no longer exists.
func (h *Hall) ChannelGone(guild, channel ID) {
	for _, g := range h.matching(guild, func(g *game) bool { return g.Channel == channel }) {
		h.evict(g)
	}
}

// evict ends a game that cannot be heard. A result already reached stands.
func (h *Hall) evict(g *game) {
	c, err := h.update(Request{Guild: g.Guild}, g.ID, func(d *draft) error {
		if !d.over() {
			d.end(Ending{How: Homeless})
		}
		d.Owed = nil
		return nil
	})
	if err != nil {
		h.cfg.Log.Warn("cannot close a game that has no channel", "game", g.ID, "error", err)
		return
	}
	h.Retire(c)
}
