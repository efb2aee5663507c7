package table

import (
	"errors"
	"slices"

	"liarsbot/bot/internal/game"
	"liarsbot/storage"
)

// Rematch opens a lobby like a finished game's, and holds a seat there for each
// of that game's players. If someone has opened that lobby already, the asker joins it.
func (m *Manager) Rematch(r Request) (Change, error) {
	if err := m.checkTallies(r.Venue.Scope); err != nil {
		return Change{}, err
	}
	s := m.scope(r.Venue.Scope)
	for {
		// The old game and the index can be large, so they are read before the seating lock is taken.
		erasuresBefore := s.erasuresEnded.Load()
		old, err := m.gameToCopy(r)
		if err != nil {
			return Change{}, err
		}
		hasPlayedSince := m.playedSince(old, r.Player.ID)

		unlock := m.lockSeating(r.Venue.Scope)
		// If an erasure has ended meanwhile, the copy may name the erased player, and is read again.
		if s.erasuresEnded.Load() == erasuresBefore {
			defer unlock()
			old.leaveOut(s.beingErased)
			return m.rematch(r, old, hasPlayedSince)
		}
		unlock()
	}
}

// rematch is the part of Rematch that holds the seating lock.
func (m *Manager) rematch(r Request, old *Table, hasPlayedSince bool) (Change, error) {
	if slices.Contains(old.Kicked, r.Player.ID) {
		return Change{}, ErrKicked
	}
	if !old.wasDealtIn(r.Player.ID) {
		return Change{}, ErrNotAPlayer
	}

	for _, t := range m.InChannel(r) {
		if t.RematchOf == old.ID {
			return m.joinRematch(r, t, old)
		}
	}
	if hasPlayedSince {
		return Change{}, ErrNotLatest
	}
	return m.open(r, old.Terms, old.State.Rematch(), func(tx *Tx) error { return tx.seatAsBefore(old) })
}

// gameToCopy returns a copy of the finished game that a Rematch button names, with the record of its competition.
func (m *Manager) gameToCopy(r Request) (*Table, error) {
	finished, err := m.Finished(r)
	if err != nil {
		return nil, err
	}
	old := finished.clone()
	if old.record == nil {
		if err := m.loadRecord(old); err != nil {
			return nil, err
		}
	}
	return old, nil
}

// leaveOut erases a user, if that is not 0, from a copy of a game and of its competition's record.
func (t *Table) leaveOut(user ID) {
	if user == 0 {
		return
	}
	t.erase(user)
	if t.record != nil {
		t.record = t.record.Without(user)
	}
}

func (m *Manager) joinRematch(r Request, rematch, old *Table) (Change, error) {
	// Adding or removing a computer changes whether the game counts. The asker has not
	// been shown that by the old game's button, so they must use the lobby's own.
	if !rematch.Dealt() && rematch.Practice() != old.Practice() {
		return Change{}, ErrNotShown
	}
	return m.Act(r.ForTable(rematch), (*Tx).Join)
}

// playedSince reports whether a user has finished a later game of the same kind in the same channel.
func (m *Manager) playedSince(old *Table, user ID) bool {
	isLaterGame := func(s storage.Summary) bool {
		isSamePlace := s.Kind == old.Kind && s.Channel == old.Venue.Channel
		return isSamePlace && s.Game > old.ID && slices.Contains(s.Users, user)
	}
	notYetRetired := m.matching(old.Venue.Scope, func(t *Table) bool {
		return t.Over() && t.Dealt() && isLaterGame(t.summary())
	})
	if len(notYetRetired) > 0 {
		return true
	}
	return slices.ContainsFunc(m.files.PlayedAfter(old.Venue.Scope, old.ID, user), isLaterGame)
}

// seatAsBefore seats the asker and the computers of an old game, and invites its other players.
func (tx *Tx) seatAsBefore(old *Table) error {
	tx.RematchOf = old.ID
	tx.Kicked = old.Kicked

	var refusals error
	for _, p := range old.playersOfRematch(tx.asker()) {
		switch {
		case p.ID == tx.asker():
			tx.Players = append(tx.Players, tx.Request.Player)
		case p.IsComputer():
			tx.Players = append(tx.Players, p)
		case tx.mayBeInvitedBack(p.ID):
			refusals = errors.Join(refusals, tx.Invite(p))
		}
	}
	if refusals != nil {
		return refusals
	}
	if len(tx.Players) < 2 {
		return ErrNoRematch
	}
	if err := tx.State.CheckSeats(len(tx.Players)); err != nil {
		return err
	}
	return tx.dealIfAllJoined()
}

// playersOfRematch lists a game's players with the deal passed on. After them come the asker and
// anyone else who played only earlier rounds of its competition, for as long as the table has room.
func (t *Table) playersOfRematch(asker ID) []game.Player {
	players := game.PassDeal(t.Players)
	if t.SeatOf(asker) < 0 {
		players = append(players, game.Player{ID: asker})
	}
	for _, p := range t.everyoneDealtIn() {
		isListed := slices.ContainsFunc(players, p.Is)
		if !isListed && t.State.CheckSeats(len(players)+1) == nil {
			players = append(players, p)
		}
	}
	return players
}

func (tx *Tx) mayBeInvitedBack(user ID) bool {
	return user != 0 && !slices.Contains(tx.Kicked, user) && !tx.manager.IsBanned(tx.Venue.Scope, user)
}
