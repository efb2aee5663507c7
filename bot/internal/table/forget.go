package table

import (
	"errors"
	"slices"

	"liarsbot/bot/internal/game"
	"liarsbot/storage"
)

// ErrPartlyDone wraps an error that may have come after some of the work, so that asking again finishes it.
var ErrPartlyDone = errors.New("it is partly done")

// partly marks a failed write, which may have reached the disk even so.
func partly(err error) error {
	if file, ok := errors.AsType[*storage.FileError](err); ok && file.Writing {
		return errors.Join(ErrPartlyDone, err)
	}
	return err
}

// Forget takes a user out of their games and erases them from the scope's
// records. It returns the games that changed, even with an error.
func (m *Manager) Forget(r Request, user ID) ([]Change, error) {
	if err := m.checkTallies(r.Venue.Scope); err != nil {
		return nil, err // before any game is given up
	}
	changes, err := m.forgetGames(r, user)
	err = errors.Join(err, m.cfg.Store.Forget(r.Venue.Scope, user))
	for _, rules := range m.cfg.Games {
		if rules.Forget != nil {
			err = errors.Join(err, rules.Forget(m.cfg.Store, r.Venue.Scope, user))
		}
	}
	if err != nil {
		err = errors.Join(ErrPartlyDone, err)
	}
	return changes, err
}

func (m *Manager) forgetGames(r Request, user ID) ([]Change, error) {
	defer m.lockSeating(r.Venue.Scope)() // so that no rematch copies them meanwhile
	names := func(s storage.Summary) bool { return slices.Contains(s.Users, user) }
	changes, err := m.changeEach(r, func(t *Table) bool { return names(t.summary()) }, func(t *Table) (Change, error) {
		c, err := m.update(r, t.ID, func(tx *Tx) error { return tx.withdraw(user) })
		if err != nil {
			return c, err
		}
		m.Outbox().Settle(c) // while it is known whom the winner beat
		return m.update(r, t.ID, func(tx *Tx) error { tx.erase(user); return nil })
	})
	return changes, errors.Join(err, m.purge(r.Venue.Scope, names))
}

// changeEach changes every game that passes a test, and any that a series deals meanwhile.
func (m *Manager) changeEach(r Request, test func(*Table) bool, change func(*Table) (Change, error)) (changes []Change, err error) {
	for done := map[ID]bool{}; ; {
		left := m.matching(r.Venue.Scope, func(t *Table) bool { return !done[t.ID] && test(t) })
		if left == nil {
			return changes, nil
		}
		t := left[0]
		done[t.ID] = true
		if c, err := change(t); err == nil {
			changes = append(changes, c)
		} else if m.entry(r.Venue.Scope, t.ID) != nil {
			return changes, err
		}
	}
}

// withdraw takes a user out of a game and its series, at their own wish or the asker's.
func (tx *Tx) withdraw(user ID) error {
	switch {
	case !tx.awaits(user):
		return nil
	case user != tx.Request.Player.ID:
		return tx.expel(user)
	case tx.holdsSeat(user):
		return tx.remove(tx.SeatOf(user), game.Left)
	}
	tx.sitOut(game.Player{ID: user})
	return nil
}

func (tx *Tx) forgetWords(user ID) {
	if s, ok := tx.State.(game.Forgetter); ok && tx.SeatOf(user) >= 0 {
		s.Forget(tx.SeatOf(user))
	}
}

func (tx *Tx) erase(user ID) {
	blank := func(id *ID) {
		if *id == user {
			*id = 0
		}
	}
	tx.erases, tx.Outbox = true, slices.Clone(tx.Outbox)
	tx.Kicked = slices.DeleteFunc(slices.Clone(tx.Kicked), func(id ID) bool { return id == user })
	blank(&tx.Host)
	if tx.Series != nil {
		tx.Series.Scores = slices.DeleteFunc(tx.Series.Scores, func(s game.Score) bool { return s.Player.ID == user })
	}
	for i := range tx.Outbox {
		blank(&tx.Outbox[i].By)
		blank(&tx.Outbox[i].Subject)
	}
	tx.forgetWords(user)
	if seat := tx.SeatOf(user); seat >= 0 {
		if tx.Players[seat] = (game.Player{}); tx.Dealt() {
			tx.DMs[seat] = seatDM{}
		}
	}
}
