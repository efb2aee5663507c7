package table

import (
	"errors"
	"slices"
)

// Bans reports whether a user may not play.
func (s Settings) Bans(user ID) bool { return slices.Contains(s.Banned, user) }

// IsBanned reports whether a scope has banned a user. Damaged settings ban nobody, and seat nobody.
func (m *Manager) IsBanned(scope, user ID) bool {
	settings, _ := m.Settings(scope)
	return settings.Bans(user)
}

// Ban takes a user out of the scope's games, and keeps them out. It returns the
// games that changed, even with an error.
func (m *Manager) Ban(r Request, user ID) (changes []Change, err error) {
	scope := r.Venue.Scope
	if _, err := m.Settings(scope); err != nil {
		return nil, err // before any game is given up
	}
	defer m.lockSeating(scope)()
	changes, err = m.changeEach(r, func(t *Table) bool { return t.awaits(user) }, func(t *Table) (Change, error) {
		return m.update(r, t.ID, func(tx *Tx) error {
			tx.forgetWords(user) // or the ending would quote them
			return tx.withdraw(user)
		})
	})
	if err == nil { // last, so that no crash leaves a table waiting on someone who cannot move
		_, err = m.EditSettings(scope, func(s *Settings) {
			if !s.Bans(user) {
				s.Banned = append(s.Banned, user)
			}
		})
	}
	if err != nil {
		err = errors.Join(ErrPartlyDone, err)
	}
	return changes, err
}

// Unban lets a user play again.
func (m *Manager) Unban(scope, user ID) error {
	_, err := m.EditSettings(scope, func(s *Settings) { s.Banned = slices.DeleteFunc(s.Banned, func(id ID) bool { return id == user }) })
	return err
}
