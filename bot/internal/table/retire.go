package table

import (
	"context"
	"errors"
	"slices"
	"time"

	"liarsbot/bot/internal/game"
	"liarsbot/storage"
)

// KeptAfterEnding is how long a finished game is kept, so that Rematch and Review work.
const KeptAfterEnding = 7 * 24 * time.Hour

// Retire takes a game out of play, once it is over, all of its events are sent, and its result is counted.
func (o Outbox) Retire(c Change) {
	o.m.withGame(c.Scope, c.Game, func(e *entry, t *Table) {
		if len(t.Outbox) > 0 {
			return
		}
		if err := e.settle(); err != nil {
			return
		}
		if t.IsOpen() {
			return
		}
		if err := e.retireFile(t); err != nil {
			e.cfg.Log.Error("cannot retire a game; will try again", "error", err)
			return
		}
		e.leavePlay()
	})
}

// isWorthKeeping reports whether anyone could want a finished game's Rematch or Review.
func (t *Table) isWorthKeeping() bool {
	people := slices.Concat(t.Players, t.Audience)
	return t.Dealt() && slices.ContainsFunc(people, func(p game.Player) bool { return p.ID != 0 })
}

// retireFile moves a game's file to the folder of finished games, or deletes the file if it is not worth keeping.
func (m *Manager) retireFile(t *Table) error {
	if !t.isWorthKeeping() {
		return m.files.Delete(t.Venue.Scope, storage.InPlay, t.ID)
	}
	if err := m.files.Retire(t.Venue.Scope, t.ID); err != nil {
		return err
	}
	m.files.Index(t.Venue.Scope, t.summary())
	return nil
}

// summary describes a game for the index of finished games.
func (t *Table) summary() storage.Summary {
	return storage.Summary{Game: t.ID, Kind: t.Kind, Channel: t.Venue.Channel, Ended: t.Since.Time(), Users: t.users()}
}

// users lists everyone whom the game's current state names, apart from its audience.
func (t *Table) users() []ID {
	users := slices.Concat([]ID{t.Host, t.Terms.CurrencyBy}, t.Kicked, t.Departed, t.formerUsers())
	for _, p := range t.Players {
		users = append(users, p.ID)
	}
	for _, e := range t.Outbox {
		users = append(users, e.By, e.Subject)
	}
	slices.Sort(users)
	return without(slices.Compact(users), 0)
}

// Finished returns the finished game that a button names, for as long as that game is kept.
func (m *Manager) Finished(r Request) (*Table, error) {
	t, err := m.inPlayOrRetired(r.Venue.Scope, r.Game)
	if err != nil {
		return nil, err
	}
	if t == nil || t.Kind != r.Kind {
		return nil, ErrNotKept
	}
	if !t.Over() || !t.Dealt() || m.isPastKeeping(t.Since.Time()) {
		return nil, ErrNotKept
	}
	return t, nil
}

// inPlayOrRetired returns a game from memory or from the folder of finished games, or nil if it is in neither.
func (m *Manager) inPlayOrRetired(scope, id ID) (*Table, error) {
	if e := m.entry(scope, id); e != nil {
		return e.table.Load(), nil
	}
	return m.read(scope, storage.Retired, id)
}

func (m *Manager) isPastKeeping(ended time.Time) bool {
	return m.cfg.Now().Sub(ended) > KeptAfterEnding
}

// Sweep deletes the finished games that have been kept long enough, and all the
// data of servers that removed the bot long enough ago.
func (m *Manager) Sweep(ctx context.Context) {
	for _, scope := range m.scopeIDs() {
		if ctx.Err() != nil {
			return
		}
		if err := m.sweepScope(scope); err != nil {
			m.cfg.Log.Warn("cannot delete old data", "error", err)
		}
	}
}

func (m *Manager) sweepScope(scope ID) error {
	if erased, err := m.eraseIfRemoved(scope); erased {
		return err
	}

	isExpired := func(s storage.Summary) bool { return m.isPastKeeping(s.Ended) }
	err := m.reader.Purge(scope, (*savedTable).summary, isExpired, func(err error) {
		m.cfg.Log.Warn("a finished game's file is left as it is", "error", err)
	})
	for _, organizer := range m.cfg.Organizers {
		err = errors.Join(err, organizer.Sweep(scope, Rounds{m}))
	}
	return errors.Join(err, m.cfg.Store.Compact(scope))
}
