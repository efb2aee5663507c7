package table

import (
	"errors"
	"slices"

	"liarsbot/bot/internal/game"
	"liarsbot/storage"
)

// Forget takes a user out of their games, and erases them from the scope's
// records. It returns the games that changed, and does so even with an error.
func (m *Manager) Forget(r Request, user ID) ([]Change, error) {
	scope := r.Venue.Scope
	// Nobody can be erased from damaged tallies, so find that out before any game is forfeited.
	if err := m.checkTallies(scope); err != nil {
		return nil, err
	}

	// Each step is tried even if an earlier one failed, so that as much as possible is erased.
	changes, err := m.forgetGames(r, user)
	err = errors.Join(err, m.cfg.Store.Forget(scope, user))
	for _, description := range m.cfg.Games {
		if description.Forget != nil {
			err = errors.Join(err, description.Forget(m.cfg.Store, scope, user))
		}
	}
	if err != nil {
		return changes, errors.Join(ErrPartlyDone, err)
	}
	return changes, nil
}

// forgetGames erases a user from the games in play and from competitions,
// and deletes the finished games that name them.
func (m *Manager) forgetGames(r Request, user ID) ([]Change, error) {
	scope := r.Venue.Scope
	// Without the seating lock, a rematch could copy the user into a new game meanwhile.
	defer m.lockSeating(scope)()

	namesUser := func(s storage.Summary) bool { return slices.Contains(s.Users, user) }
	changes, err := m.changeEach(scope,
		func(t *Table) bool { return namesUser(t.summary()) || t.isInRecord(user) },
		func(t *Table) (Change, error) { return m.forgetInGame(r, t.ID, user) },
	)
	for _, organizer := range m.cfg.Organizers {
		err = errors.Join(err, organizer.Forget(scope, user))
	}
	return changes, errors.Join(err, m.purge(scope, namesUser))
}

func (m *Manager) forgetInGame(r Request, id, user ID) (Change, error) {
	c, err := m.update(r, id, func(tx *Tx) error { return tx.withdraw(user) })
	if err != nil {
		return c, err
	}
	// If that has ended the game, it is counted now, while the loser's rating is still known.
	m.Outbox().Settle(c)
	return m.update(r, id, func(tx *Tx) error {
		tx.erase(user)
		return tx.eraseFromRecord(user)
	})
}

// changeEach applies a change to each of a scope's games that passes a test. It
// looks again after each change, so as to catch any round that was dealt meanwhile.
func (m *Manager) changeEach(scope ID, test func(*Table) bool, change func(*Table) (Change, error)) ([]Change, error) {
	var changes []Change
	done := map[ID]bool{}
	for {
		remaining := m.matching(scope, func(t *Table) bool { return !done[t.ID] && test(t) })
		if len(remaining) == 0 {
			return changes, nil
		}
		t := remaining[0]
		done[t.ID] = true

		c, err := change(t)
		if err == nil {
			changes = append(changes, c)
			continue
		}
		// A game that has left play in the meantime needs no change.
		if m.entry(scope, t.ID) != nil {
			return changes, err
		}
	}
}

// withdraw takes a user out of a game and its later rounds. If the user is the
// asker, that counts as leaving. Otherwise it counts as the asker removing them.
func (tx *Tx) withdraw(user ID) error {
	switch {
	case !tx.awaits(user):
		return nil
	case user != tx.asker():
		return tx.expel(user)
	case tx.holdsSeat(user):
		return tx.unseat(tx.SeatOf(user), game.Left)
	}
	tx.depart(user)
	return nil
}

// forgetWords has the game erase whatever a user typed into it.
func (tx *Tx) forgetWords(user ID) {
	state, keepsWords := tx.State.(game.Forgetter)
	seat := tx.SeatOf(user)
	if keepsWords && seat >= 0 {
		state.Forget(seat)
	}
}

// erase removes every mention of a user from the game. Their seat and cards stay, with no name.
func (tx *Tx) erase(user ID) {
	blank := func(id *ID) {
		if *id == user {
			*id = 0
		}
	}
	tx.erasesPlayer = true
	blank(&tx.Host)
	tx.Kicked = without(tx.Kicked, user)
	tx.Departed = without(tx.Departed, user)
	tx.Outbox = slices.Clone(tx.Outbox)
	for i := range tx.Outbox {
		blank(&tx.Outbox[i].By)
		blank(&tx.Outbox[i].Subject)
	}
	tx.forgetWords(user)

	seat := tx.SeatOf(user)
	if seat < 0 {
		return
	}
	tx.Players[seat] = game.Player{}
	if tx.Dealt() {
		tx.DMs[seat] = seatDM{}
	}
}

// eraseFromRecord removes a user from the record of the game's competition.
func (tx *Tx) eraseFromRecord(user ID) error {
	if tx.record == nil {
		// A later round has taken the record over, so this game's old copy is of no use.
		tx.FormerRecord = nil
		return nil
	}
	return tx.SaveRecord(tx.record.Without(user))
}
