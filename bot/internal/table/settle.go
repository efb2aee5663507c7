package table

import (
	"context"
	"time"

	"liarsbot/storage"
)

// Keep is how long a finished game is kept, for Rematch and Review.
const Keep = 7 * 24 * time.Hour

// Settle counts a game in the tallies if it is over. A failure is logged, and
// the game stays in play until a later try succeeds.
func (h *Hall) Settle(c Change) {
	if s := h.lock(c.Guild, c.Game); s != nil {
		defer s.mu.Unlock()
		h.settle(s)
	}
}

func (h *Hall) settle(s *slot) bool {
	g := s.game.Load()
	if g.Settled || !g.over() {
		return g.Settled
	}
	if (g.Ending.How == Finished || g.Ending.How == Conceded) && !g.practice() {
		if err := h.cfg.Store.Settle(g.Guild, g.result()); err != nil {
			h.cfg.Log.Error("a result is waiting to be counted", "game", g.ID, "error", err)
			return false
		}
	}
	h.note(s, func(g *game) { g.Settled = true })
	return true
}

func (g *game) result() storage.Result {
	r := storage.Result{Game: g.ID, Kind: g.Kind, Stake: g.Options.Stake, Currency: g.Options.Currency}
	for i, s := range g.Seats {
		if s.ID != 0 {
			f := g.rules().outcome(g, i)
			f.User, f.Name = s.ID, s.Name
			r.Players = append(r.Players, f)
		}
	}
	return r
}

// Retire takes a game out of play once it is over, told and settled.
func (h *Hall) Retire(c Change) {
	s := h.lock(c.Guild, c.Game)
	if s == nil {
		return
	}
	defer s.mu.Unlock()
	if len(s.game.Load().Owed) > 0 || !h.settle(s) || !h.save(s) {
		return
	}
	if err := h.files.Retire(c.Guild, c.Game); err != nil {
		h.cfg.Log.Error("cannot retire a game; will try again", "error", err)
		return
	}
	s.retired = true
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.alarms, s)
	delete(h.servers[c.Guild].slots, c.Game)
}

// finished returns the ended game that a control names.
func (h *Hall) finished(r Request) (g *game, err error) {
	if s := h.slot(r.Guild, r.Game); s != nil {
		g = s.game.Load()
	} else if g, err = h.files.Load(r.Guild, storage.Retired, r.Game); err != nil {
		return nil, err
	}
	if g == nil || g.Kind != r.Kind || !g.over() || !g.dealt() || h.cfg.Now().Sub(g.Since) > Keep {
		return nil, r.Refuse(ErrNotKept)
	}
	return g, nil
}

// Sweep deletes the finished games that are older than Keep.
func (h *Hall) Sweep(ctx context.Context) {
	guilds, err := h.guilds()
	for _, guild := range guilds {
		if ctx.Err() != nil {
			return
		}
		if failed := h.purge(guild, func(g *game) bool { return h.cfg.Now().Sub(g.Since) > Keep }); failed != nil {
			err = failed
		}
	}
	if err != nil {
		h.cfg.Log.Warn("cannot delete old games", "error", err)
	}
}

// purge deletes a server's retired games that pass a test, and leaves any that
// cannot be read.
func (h *Hall) purge(guild ID, test func(*game) bool) error {
	ids, err := h.files.List(guild, storage.Retired)
	for _, id := range ids {
		g, unreadable := h.files.Load(guild, storage.Retired, id)
		if unreadable != nil {
			h.cfg.Log.Warn("a finished game's file is left as it is", "error", unreadable)
		} else if g != nil && test(g) {
			if err := h.files.Delete(guild, storage.Retired, id); err != nil {
				return err
			}
		}
	}
	return err
}

// Forget takes the asker out of their games and erases them from the server's
// records. It returns the games that have news, even with an error.
func (h *Hall) Forget(r Request) ([]Change, error) {
	if _, err := h.cfg.Store.Tallies(r.Guild); err != nil {
		return nil, err // before any game is given up
	}
	user := r.Player.ID
	names := func(g *game) bool { return g.seatOf(user) >= 0 || g.Host == user }
	var changes []Change
	for _, g := range h.matching(r.Guild, names) {
		c, err := h.update(r, g.ID, func(d *draft) error { return d.forget(user) })
		if err == nil {
			changes = append(changes, c)
		} else if h.slot(r.Guild, g.ID) != nil {
			return changes, err
		}
	}
	if err := h.purge(r.Guild, names); err != nil {
		return changes, err
	}
	return changes, h.cfg.Store.Forget(r.Guild, user)
}

func (d *draft) forget(user ID) error {
	if i := d.seatOf(user); i >= 0 && !d.over() && (!d.dealt() || d.Seats[i].Invited || d.playing(user)) {
		if err := d.remove(i, Left); err != nil {
			return err
		}
	}
	if i := d.seatOf(user); i >= 0 {
		d.Seats[i] = seat{}
	}
	if d.Host == user {
		d.Host = 0
	}
	return nil
}
