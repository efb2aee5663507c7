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
func (m *Manager) Settle(c Change) {
	if s := m.lock(c.Guild, c.Game); s != nil {
		defer s.mu.Unlock()
		m.settle(s)
	}
}

func (m *Manager) settle(s *entry) bool {
	g := s.table.Load()
	if g.Settled || !g.over() {
		return g.Settled
	}
	if (g.Ending.How == Finished || g.Ending.How == Conceded) && !g.practice() {
		if err := m.cfg.Store.Settle(g.Guild, g.result()); err != nil {
			m.cfg.Log.Error("a result is waiting to be counted", "game", g.ID, "error", err)
			return false
		}
	}
	m.saveLazilyLocked(s, func(g *Table) { g.Settled = true })
	return true
}

func (g *Table) result() storage.Result {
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
func (m *Manager) Retire(c Change) {
	s := m.lock(c.Guild, c.Game)
	if s == nil {
		return
	}
	defer s.mu.Unlock()
	if len(s.table.Load().Outbox) > 0 || !m.settle(s) || !m.save(s) {
		return
	}
	if err := m.files.Retire(c.Guild, c.Game); err != nil {
		m.cfg.Log.Error("cannot retire a game; will try again", "error", err)
		return
	}
	s.retired = true
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.alarms, s)
	delete(m.servers[c.Guild].entries, c.Game)
}

// finished returns the ended game that a control names.
func (m *Manager) finished(r Request) (g *Table, err error) {
	if s := m.entry(r.Guild, r.Game); s != nil {
		g = s.table.Load()
	} else if g, err = m.files.Load(r.Guild, storage.Retired, r.Game); err != nil {
		return nil, err
	}
	if g == nil || g.Kind != r.Kind || !g.over() || !g.dealt() || m.cfg.Now().Sub(g.Since) > Keep {
		return nil, r.Refuse(ErrNotKept)
	}
	return g, nil
}

// Sweep deletes the finished games that are older than Keep.
func (m *Manager) Sweep(ctx context.Context) {
	guilds, err := m.guilds()
	for _, guild := range guilds {
		if ctx.Err() != nil {
			return
		}
		if failed := m.purge(guild, func(g *Table) bool { return m.cfg.Now().Sub(g.Since) > Keep }); failed != nil {
			err = failed
		}
	}
	if err != nil {
		m.cfg.Log.Warn("cannot delete old games", "error", err)
	}
}

// purge deletes a server's retired games that pass a test, and leaves any that
// cannot be read.
func (m *Manager) purge(guild ID, test func(*Table) bool) error {
	ids, err := m.files.List(guild, storage.Retired)
	for _, id := range ids {
		g, unreadable := m.files.Load(guild, storage.Retired, id)
		if unreadable != nil {
			m.cfg.Log.Warn("a finished game's file is left as it is", "error", unreadable)
		} else if g != nil && test(g) {
			if err := m.files.Delete(guild, storage.Retired, id); err != nil {
				return err
			}
		}
	}
	return err
}

// Forget takes the asker out of their games and erases them from the server's
// records. It returns the games that have news, even with an error.
func (m *Manager) Forget(r Request) ([]Change, error) {
	if _, err := m.cfg.Store.Tallies(r.Guild); err != nil {
		return nil, err // before any game is given up
	}
	user := r.Player.ID
	names := func(g *Table) bool { return g.seatOf(user) >= 0 || g.Host == user }
	var changes []Change
	for _, g := range m.matching(r.Guild, names) {
		c, err := m.update(r, g.ID, func(tx *Tx) error { return tx.forget(user) })
		if err == nil {
			changes = append(changes, c)
		} else if m.entry(r.Guild, g.ID) != nil {
			return changes, err
		}
	}
	if err := m.purge(r.Guild, names); err != nil {
		return changes, err
	}
	return changes, m.cfg.Store.Forget(r.Guild, user)
}

func (tx *Tx) forget(user ID) error {
	if i := tx.seatOf(user); i >= 0 && !tx.over() && (!tx.dealt() || tx.Seats[i].Invited || tx.playing(user)) {
		if err := tx.remove(i, Left); err != nil {
			return err
		}
	}
	if i := tx.seatOf(user); i >= 0 {
		tx.Seats[i] = seat{}
	}
	if tx.Host == user {
		tx.Host = 0
	}
	return nil
}
