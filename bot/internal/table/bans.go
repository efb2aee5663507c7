package table

import (
	"errors"
	"slices"
)

// Bans reports whether the settings forbid a user to play.
func (s Settings) Bans(user ID) bool { return slices.Contains(s.Banned, user) }

// IsBanned reports whether a scope has banned a user. While the scope's settings
// file is damaged it reports false, but then nobody at all can take a seat.
func (m *Manager) IsBanned(scope, user ID) bool {
	settings, _ := m.Settings(scope)
	return settings.Bans(user)
}

// Banned lists the users whom a scope has banned, as its settings were last read. The caller must not change the list.
func (m *Manager) Banned(scope ID) []ID {
	settings, _ := m.cachedSettings(scope)
	return settings.Banned
}

// Ban takes a user out of the scope's games, and keeps them out. It returns the
// games that changed, and does so even with an error.
func (m *Manager) Ban(r Request, user ID) ([]Change, error) {
	scope := r.Venue.Scope
	// The ban could not be saved in a damaged settings file, so find that out before any game is forfeited.
	if _, err := m.Settings(scope); err != nil {
		return nil, err
	}
	if err := m.cfg.Arranger.Expel(scope, r.Player.ID, user); err != nil {
		return nil, markFailedWrite(err)
	}
	defer m.lockSeating(scope)()

	hasUser := func(t *Table) bool { return t.canExpel(user) }
	changes, err := m.changeEach(scope, hasUser, func(t *Table) (Change, error) {
		return m.update(r, t.ID, func(tx *Tx) error {
			// The game's ending would otherwise quote the banned player.
			tx.forgetWords(user)
			return tx.withdraw(user)
		})
	})
	if err != nil {
		return changes, errors.Join(ErrPartlyDone, err)
	}

	// The ban is saved last, so that a crash cannot leave a game waiting for someone who is not allowed to move.
	_, err = m.EditSettings(scope, func(s *Settings) {
		if !s.Bans(user) {
			s.Banned = append(s.Banned, user)
		}
	})
	if err != nil {
		return changes, errors.Join(ErrPartlyDone, err)
	}
	return changes, nil
}

// Unban lets a user play again.
func (m *Manager) Unban(scope, user ID) error {
	_, err := m.EditSettings(scope, func(s *Settings) { s.Banned = without(s.Banned, user) })
	return err
}

// without returns a copy of a list of users that lacks one of them.
func without(users []ID, user ID) []ID {
	return slices.DeleteFunc(slices.Clone(users), func(id ID) bool { return id == user })
}
