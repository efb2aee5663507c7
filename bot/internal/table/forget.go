package table

import (
	"slices"

	"liarsbot/bot/internal/game"
	"liarsbot/storage"
)

// Forget takes the asker out of their games and erases them from the scope's
// records. It returns the games that changed, even with an error.
func (m *Manager) Forget(r Request) (changes []Change, err error) {
	scope, user := r.Venue.Scope, r.Player.ID
	if err := m.checkTallies(scope); err != nil {
		return nil, err // before any game is given up
	}
	names := func(s storage.Summary) bool { return slices.Contains(s.Users, user) }
	for _, t := range m.matching(scope, func(t *Table) bool { return names(t.summary()) }) {
		if c, err := m.update(r, t.ID, (*Tx).forget); err == nil {
			changes = append(changes, c)
		} else if m.entry(scope, t.ID) != nil {
			return changes, err
		}
	}
	if err := m.purge(scope, names); err != nil {
		return changes, err
	}
	return changes, m.cfg.Store.Forget(scope, user)
}

func (tx *Tx) forget() error {
	user := tx.Request.Player.ID
	tx.erases = true
	if seat := tx.SeatOf(user); seat >= 0 && !tx.Over() && !tx.isOut(seat) {
		if err := tx.remove(seat, game.Left); err != nil {
			return err
		}
	}
	if seat := tx.SeatOf(user); seat >= 0 {
		if tx.Players[seat] = (game.Player{}); tx.Dealt() {
			tx.DMs[seat] = seatDM{}
		}
	}
	if tx.Host == user {
		tx.Host = 0
	}
	return nil
}
