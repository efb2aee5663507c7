package table

import (
	"errors"
	"slices"

	"liarsbot/bot/internal/game"
	"liarsbot/storage"
)

// ErrPartlyErased wraps an error that came after some erasing had been done.
var ErrPartlyErased = errors.New("the player is partly erased")

// Forget takes the asker out of their games and erases them from the scope's
// records. It returns the games that changed, even with an error.
func (m *Manager) Forget(r Request) ([]Change, error) {
	if err := m.checkTallies(r.Venue.Scope); err != nil {
		return nil, err // before any game is given up
	}
	changes, err := m.forgetGames(r)
	err = errors.Join(err, m.cfg.Store.Forget(r.Venue.Scope, r.Player.ID))
	for _, rules := range m.cfg.Games {
		if rules.Forget != nil {
			err = errors.Join(err, rules.Forget(m.cfg.Store, r.Venue.Scope, r.Player.ID))
		}
	}
	if err != nil {
		err = errors.Join(ErrPartlyErased, err)
	}
	return changes, err
}

func (m *Manager) forgetGames(r Request) (changes []Change, err error) {
	scope := r.Venue.Scope
	defer m.lockSeating(scope)() // so that no rematch copies them meanwhile
	names := func(s storage.Summary) bool { return slices.Contains(s.Users, r.Player.ID) }
	for err == nil {
		// Asked afresh each time, since a series may deal them into another game meanwhile.
		left := m.matching(scope, func(t *Table) bool { return names(t.summary()) })
		if left == nil {
			break
		}
		t := left[0]
		c, failed := m.update(r, t.ID, (*Tx).withdraw)
		if failed == nil {
			m.Outbox().Settle(c) // while it is known whom the winner beat
			c, failed = m.update(r, t.ID, (*Tx).erase)
		}
		if failed == nil {
			changes = append(changes, c)
		} else if m.entry(scope, t.ID) != nil {
			err = failed
		}
	}
	return changes, errors.Join(err, m.purge(scope, names))
}

func (tx *Tx) withdraw() error {
	if seat := tx.SeatOf(tx.Request.Player.ID); seat >= 0 && !tx.Over() && !tx.isOut(seat) {
		return tx.remove(seat, game.Left)
	}
	return nil
}

func (tx *Tx) erase() error {
	user := tx.Request.Player.ID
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
	seat := tx.SeatOf(user)
	if seat < 0 {
		return nil
	}
	if tx.Players[seat] = (game.Player{}); tx.Dealt() {
		tx.DMs[seat] = seatDM{}
	}
	if s, ok := tx.State.(game.Forgetter); ok {
		s.Forget(seat)
	}
	return nil
}
