package table

import (
	"context"
	"time"

	"liarsbot/storage"
)

// keep is how long a finished game is kept, for Rematch and Review.
const keep = 7 * 24 * time.Hour

// Settle counts a game in the tallies if it is over. A failure is logged, and
// the game stays in play until a later try succeeds.
func (o Outbox) Settle(c Change) {
	o.m.with(c.Scope, c.Game, func(e *entry, _ *Table) { e.settle() })
}

// checkTallies comes before a game opens, since its result will have to be counted.
func (m *Manager) checkTallies(scope ID) error {
	return m.cfg.Store.View(scope, func(*storage.Standings) {})
}

func (e *entry) settle() bool {
	t := e.table.Load()
	if t.Settled || !t.Over() {
		return t.Settled
	}
	if t.Ending.HasResult() && !t.Practice() {
		if err := e.cfg.Store.Settle(t.Venue.Scope, t.result()); err != nil {
			e.cfg.Log.Error("a result is waiting to be counted", "game", t.ID, "error", err)
			return false
		}
	}
	e.saveLazily(func(t *Table) { t.Settled = true })
	return true
}

func (t *Table) result() storage.Result {
	r := storage.Result{Game: t.ID, Kind: t.Kind, Stake: t.Terms.Stake, Currency: t.Terms.Currency}
	for seat, p := range t.Players {
		if p.ID != 0 {
			f := t.State.Outcome(seat, t.Ending)
			f.User, f.Name = p.ID, p.Name
			r.Players = append(r.Players, f)
		}
	}
	return r
}

// Retire takes a game out of play once it is over, sent and settled.
func (o Outbox) Retire(c Change) {
	o.m.with(c.Scope, c.Game, func(e *entry, t *Table) {
		if len(t.Outbox) > 0 || !e.settle() {
			return
		}
		if err := e.shelve(t); err != nil {
			e.cfg.Log.Error("cannot retire a game; will try again", "error", err)
			return
		}
		e.retired = true
		e.mu.Lock()
		defer e.mu.Unlock()
		delete(e.alarms, e)
		delete(e.unsaved, e)
		delete(e.scopes[c.Scope].entries, c.Game)
	})
}

// shelve keeps nothing of a game that was never dealt, since it has no Rematch or Review.
func (m *Manager) shelve(t *Table) error {
	if !t.Dealt() {
		return m.files.Delete(t.Venue.Scope, storage.InPlay, t.ID)
	}
	err := m.files.Retire(t.Venue.Scope, t.ID)
	if err == nil {
		m.files.Index(t.Venue.Scope, t.summary())
	}
	return err
}

func (t *Table) summary() storage.Summary {
	s := storage.Summary{Game: t.ID, Ended: t.Since, Users: []ID{t.Host}}
	for _, p := range t.Players {
		if p.ID != 0 && p.ID != t.Host {
			s.Users = append(s.Users, p.ID)
		}
	}
	return s
}

// Finished returns the ended game that a control names.
func (m *Manager) Finished(r Request) (t *Table, err error) {
	if e := m.entry(r.Venue.Scope, r.Game); e != nil {
		t = e.table.Load()
	} else if t, err = m.read(r.Venue.Scope, storage.Retired, r.Game); err != nil {
		return nil, err
	}
	if t == nil || t.Kind != r.Kind || !t.Over() || !t.Dealt() || m.cfg.Now().Sub(t.Since) > keep {
		return nil, ErrNotKept
	}
	return t, nil
}

// Sweep deletes the finished games that have been kept long enough.
func (m *Manager) Sweep(ctx context.Context) {
	scopes, err := m.savedScopes()
	for i := 0; i < len(scopes) && ctx.Err() == nil; i++ {
		if failed := m.purge(scopes[i], func(s storage.Summary) bool { return m.cfg.Now().Sub(s.Ended) > keep }); failed != nil {
			err = failed
		}
	}
	if err != nil {
		m.cfg.Log.Warn("cannot delete old games", "error", err)
	}
}

// purge deletes a scope's retired games that pass a test.
func (m *Manager) purge(scope ID, test func(storage.Summary) bool) error {
	return m.loading.Purge(scope, (*loaded).summary, test, func(err error) { m.cfg.Log.Warn("a finished game's file is left as it is", "error", err) })
}
