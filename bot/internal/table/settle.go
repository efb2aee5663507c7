package table

import (
	"context"
	"slices"
	"time"

	"liarsbot/bot/internal/game"
	"liarsbot/storage"
)

// keep is how long a finished game is kept, for Rematch and Review.
const keep = 7 * 24 * time.Hour

// Settle counts a game in the tallies if it is over. A failure is logged, and
// the game stays in play until a later try succeeds.
func (o Outbox) Settle(c Change) {
	o.m.with(c.Scope, c.Game, func(e *entry, _ *Table) { _ = e.settle() })
}

// checkTallies comes before a game opens, since its result will have to be counted.
func (m *Manager) checkTallies(scope ID) error {
	return m.cfg.Store.View(scope, func(*storage.Standings) {})
}

// EndSeason first counts the games that have ended in it, and reports whether it ended it.
func (m *Manager) EndSeason(scope ID, season int) (ended bool, err error) {
	for _, t := range m.matching(scope, func(t *Table) bool { return t.Over() && !t.Settled }) {
		if m.with(scope, t.ID, func(e *entry, _ *Table) { err = e.settle() }); err != nil {
			return false, err
		}
	}
	ended, err = m.cfg.Store.EndSeason(scope, season)
	return ended, partly(err)
}

func (e *entry) settle() error {
	t := e.table.Load()
	if t.Settled || !t.Over() {
		return nil
	}
	if t.Ending.HasResult() && t.Ranked() {
		if err := e.cfg.Store.Settle(t.Venue.Scope, t.result()); err != nil {
			e.cfg.Log.Error("a result is waiting to be counted", "game", t.ID, "error", err)
			return err
		}
	}
	e.saveLazily(func(t *Table) { t.Settled = true })
	return nil
}

func (t *Table) result() storage.Result {
	r := storage.Result{Game: t.ID, Kind: t.Kind, Stake: t.Terms.Stake, Currency: t.Terms.Currency}
	for seat, p := range t.Players {
		f := t.State.Outcome(seat, t.Ending)
		f.User, f.Name, f.Handle, f.Erased = p.ID, p.Name, p.Handle, p.ID == 0
		r.Players = append(r.Players, f)
	}
	return r
}

// Retire takes a game out of play once it is over, sent and settled.
func (o Outbox) Retire(c Change) {
	o.m.with(c.Scope, c.Game, func(e *entry, t *Table) {
		if len(t.Outbox) > 0 || e.settle() != nil || t.IsOpen() {
			return
		}
		if err := e.shelve(t); err != nil {
			e.cfg.Log.Error("cannot retire a game; will try again", "error", err)
			return
		}
		e.leavePlay()
	})
}

func (e *entry) leavePlay() {
	t := e.table.Load()
	e.retired = true
	e.mu.Lock()
	defer e.mu.Unlock()
	delete(e.alarms, e)
	delete(e.unsaved, e)
	delete(e.scopes[t.Venue.Scope].entries, t.ID)
}

// shelve keeps nothing of a game that was never dealt, since it has no Rematch or
// Review, nor of one that has had a player who is now erased.
func (m *Manager) shelve(t *Table) error {
	if !t.Dealt() || slices.Contains(t.Players, game.Player{}) {
		return m.files.Delete(t.Venue.Scope, storage.InPlay, t.ID)
	}
	err := m.files.Retire(t.Venue.Scope, t.ID)
	if err == nil {
		m.files.Index(t.Venue.Scope, t.summary())
	}
	return err
}

func (t *Table) summary() storage.Summary {
	users := append([]ID{t.Host}, t.Kicked...)
	for _, p := range t.Players {
		users = append(users, p.ID)
	}
	for _, e := range t.Outbox {
		users = append(users, e.By, e.Subject)
	}
	for i := 0; t.Series != nil && i < len(t.Series.Scores); i++ {
		users = append(users, t.Series.Scores[i].Player.ID)
	}
	slices.Sort(users)
	return storage.Summary{Game: t.ID, Kind: t.Kind, Channel: t.Venue.Channel, Ended: t.Since.Time(), Users: slices.DeleteFunc(slices.Compact(users), func(id ID) bool { return id == 0 })}
}

// Finished returns the ended game that a control names.
func (m *Manager) Finished(r Request) (t *Table, err error) {
	if e := m.entry(r.Venue.Scope, r.Game); e != nil {
		t = e.table.Load()
	} else if t, err = m.read(r.Venue.Scope, storage.Retired, r.Game); err != nil {
		return nil, err
	}
	if t == nil || t.Kind != r.Kind || !t.Over() || !t.Dealt() || m.cfg.Now().Sub(t.Since.Time()) > keep {
		return nil, ErrNotKept
	}
	return t, nil
}

// Sweep deletes the finished games that have been kept long enough, and the
// servers that removed the bot long enough ago.
func (m *Manager) Sweep(ctx context.Context) {
	for _, scope := range m.openScopes() {
		if ctx.Err() != nil {
			return
		}
		erased, err := m.eraseIfRemoved(scope)
		if !erased {
			err = m.purge(scope, func(s storage.Summary) bool { return m.cfg.Now().Sub(s.Ended) > keep })
		}
		if err != nil {
			m.cfg.Log.Warn("cannot delete old data", "error", err)
		}
	}
}

// purge deletes a scope's retired games that pass a test.
func (m *Manager) purge(scope ID, test func(storage.Summary) bool) error {
	return m.loading.Purge(scope, (*loaded).summary, test, func(err error) { m.cfg.Log.Warn("a finished game's file is left as it is", "error", err) })
}
