package table

import (
	"slices"
	"time"
)

// lateNews is how long a turn may go unannounced before its timer starts afresh.
const lateNews = 10 * time.Second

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
		case e.opensTurn() && g.Options.Timer() > 0 && !g.over() && now.Sub(g.Since) > lateNews:
			h.note(s, func(g *game) { g.Since = now })
		}
	}
	news.Table = h.public(s.game.Load())
	return news
}

func (e Event) opensTurn() bool {
	return e.What == Dealt || e.What == Picked || e.What == Bid || e.What == TimedOut
}

// Told records that the channel has had the events up to c.Serial, and which
// message now has the controls.
func (h *Hall) Told(c Change, live ID) {
	h.jot(c, func(g *game) {
		g.Owed = slices.DeleteFunc(slices.Clone(g.Owed), func(e Event) bool { return e.Serial <= c.Serial })
		if len(g.Owed) == 0 {
			g.Owed = nil
		}
		g.Live, g.Unheard = live, time.Time{}
	})
}

// Unheard records that the bot may not post in the game's channel. The game
// then waits, its timer stopped, for a player's next command.
func (h *Hall) Unheard(c Change) {
	h.jot(c, func(g *game) {
		if g.Unheard.IsZero() {
			g.Unheard = h.cfg.Now().UTC()
		}
	})
}

func (h *Hall) jot(c Change, change func(*game)) {
	if s := h.lock(c.Guild, c.Game); s != nil {
		defer s.mu.Unlock()
		h.note(s, change)
	}
}

// ChannelGone closes every game in a channel that no longer exists.
func (h *Hall) ChannelGone(guild, channel ID) {
	for _, g := range h.matching(guild, func(g *game) bool { return g.Channel == channel }) {
		c, err := h.update(Request{Guild: guild}, g.ID, func(d *draft) error {
			d.evict()
			return nil
		})
		if err != nil {
			h.cfg.Log.Warn("cannot close a game whose channel is gone", "game", g.ID, "error", err)
			continue
		}
		h.Retire(c)
	}
}

// evict ends a game that cannot be heard. A result already reached stands.
func (d *draft) evict() {
	if !d.over() {
		d.end(Ending{How: Homeless})
	}
	d.Owed = nil
}

// Letter is a player's cards, owed to them by DM.
type Letter struct {
	Private
	Serial  int
	User    ID
	Mailbox ID // their DM channel, if it is known
}

// Fate is what became of a Letter.
type Fate int

// The fates.
const (
	Delayed   Fate = iota // it will be offered again
	Delivered             // or not wanted
	Barred                // the player takes no DMs from us
)

// Letters hands over the DMs that a game owes. Each must be reported to Mailed.
func (h *Hall) Letters(c Change) []Letter {
	s := h.lock(c.Guild, c.Game)
	if s == nil {
		return nil
	}
	defer s.mu.Unlock()
	g := s.game.Load()
	var letters []Letter
	for i, seat := range g.Seats {
		if seat.Letter != 0 && s.mailing&(1<<i) == 0 && g.dealt() {
			s.mailing |= 1 << i
			letters = append(letters, Letter{h.private(g, i), seat.Letter, seat.ID, seat.Mailbox})
		}
	}
	return letters
}

// Mailed records a letter's fate and the DM channel that it went to. It returns
// the news or newer letter that this leaves to send, if any.
func (h *Hall) Mailed(l Letter, fate Fate) (Change, bool) {
	s := h.lock(l.Table.Guild, l.Table.ID)
	if s == nil {
		return Change{}, false
	}
	defer s.mu.Unlock()
	s.mailing &^= 1 << l.Seat
	d := h.draft(s.game.Load())
	seat := &d.Seats[l.Seat]
	if seat.ID != l.User {
		return Change{}, false
	}
	seat.Mailbox = l.Mailbox
	switch {
	case fate == Barred && !d.over():
		seat.Letter, seat.DMClosed = 0, true
		d.say(Event{What: DMClosed, Seat: l.Seat})
		// Saved at once, like every event: a serial that a crash took back would
		// be used again, and its message mistaken for a repeat.
		c, err := h.commit(s, d)
		return c, err == nil
	case fate == Delivered && seat.Letter == l.Serial:
		seat.Letter = 0
	}
	h.note(s, func(g *game) { *g = *d.game })
	return Change{Guild: d.Guild, Game: d.ID}, seat.Letter > l.Serial
}
