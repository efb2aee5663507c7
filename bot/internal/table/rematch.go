package table

import (
	"errors"
	"slices"

	"liarsbot/storage"
)

// Rematch opens a lobby like a finished game's and holds a seat for each of its
// players. If that lobby is open already, it joins it.
func (m *Manager) Rematch(r Request) (Change, error) {
	if err := m.checkTallies(r.Venue.Scope); err != nil {
		return Change{}, err
	}
	defer m.lockSeating(r.Venue.Scope)()
	old, err := m.Finished(r)
	switch {
	case err != nil:
		return Change{}, err
	case slices.Contains(old.Kicked, r.Player.ID):
		return Change{}, ErrKicked
	case !old.IsSeated(r.Player.ID):
		return Change{}, ErrNotAPlayer
	}
	for _, t := range m.InChannel(r) {
		if t.RematchOf == old.ID && !t.Dealt() && t.Practice() != old.Practice() {
			return Change{}, ErrNotShown
		} else if t.RematchOf == old.ID {
			return m.Act(r.ForTable(t), (*Tx).Join)
		}
	}
	if m.playedSince(old, r.Player.ID) {
		return Change{}, ErrNotLatest
	}
	return m.open(r, old.Terms, old.State.Rematch(), func(tx *Tx) error { return tx.seatAsBefore(old) })
}

// playedSince reports whether a user has finished a later game of that kind in that channel.
func (m *Manager) playedSince(old *Table, user ID) bool {
	follows := func(s storage.Summary) bool {
		return s.Game > old.ID && s.Kind == old.Kind && s.Channel == old.Venue.Channel && slices.Contains(s.Users, user)
	}
	return m.matching(old.Venue.Scope, func(t *Table) bool { return t.Over() && t.Dealt() && follows(t.summary()) }) != nil ||
		slices.ContainsFunc(m.files.RetiredAfter(old.Venue.Scope, old.ID), follows)
}

// seatAsBefore turns the table by one seat, which passes the deal or swaps a duel's roles.
func (tx *Tx) seatAsBefore(old *Table) (err error) {
	tx.RematchOf, tx.Kicked = old.ID, old.Kicked
	for _, p := range slices.Concat(old.Players[1:], old.Players[:1]) {
		switch {
		case p.ID == tx.Request.Player.ID:
			tx.Players = append(tx.Players, tx.Request.Player)
		case p.Computer > 0:
			tx.Players = append(tx.Players, p)
		case p.ID != 0 && !slices.Contains(old.Kicked, p.ID) && !tx.manager.IsBanned(tx.Venue.Scope, p.ID):
			err = errors.Join(err, tx.Invite(p))
		}
	}
	switch {
	case err != nil:
		return err
	case len(tx.Players) < 2:
		return ErrNoRematch
	}
	return tx.dealIfAllIn()
}
