package table

import (
	"cmp"
	"slices"
	"time"

	"liarsbot/bot/internal/game"
)

const (
	// staleTable is how long a game with no timer must stand still before anyone may stop it.
	staleTable = 24 * time.Hour
	// recapGap is how long one repost serves everyone who asks.
	recapGap = 10 * time.Second
)

func (t *Table) seatToPlay(user ID) (int, error) {
	switch {
	case !t.Seats(user):
		return 0, ErrNotSeated
	case !t.Dealt():
		return 0, ErrNotDealt
	}
	return t.SeatOf(user), nil
}

// Seat is the asker's seat in a dealt game.
func (tx *Tx) Seat() (int, error) { return tx.seatToPlay(tx.Request.Player.ID) }

// admit says why the asker cannot take a seat. The caller holds the seating lock.
func (tx *Tx) admit() error {
	user, theirs := tx.Request.Player.ID, 0
	others := tx.manager.matching(tx.Venue.Scope, func(t *Table) bool { return t.ID != tx.ID && !t.Over() })
	for _, t := range others {
		if t.Kind == tx.Kind && t.Venue.Channel == tx.Venue.Channel && (tx.rules.Seating == game.Hosted || t.Seats(user)) {
			return ErrBusy
		}
		if t.playing(user) {
			theirs++
		}
	}
	switch {
	case theirs >= maxGamesPerPlayer:
		return ErrTooManyGames
	case len(tx.Players) == 0 && len(others) >= maxGamesPerScope:
		return ErrScopeFull
	}
	return nil
}

// Join takes a seat in a lobby. A rematch deals when its last guest joins.
func (tx *Tx) Join() error {
	player := tx.Request.Player
	switch {
	case tx.Seats(player.ID):
		return ErrSeated
	case tx.Dealt():
		return ErrDealt
	}
	if err := tx.admit(); err != nil {
		return err
	}
	held := tx.SeatOf(player.ID)
	if held < 0 {
		return tx.addSeat(player)
	}
	tx.Players[held] = player
	return tx.dealIfAllIn()
}

// Accept takes a seat that is held or left open in a dealt game.
func (tx *Tx) Accept() error {
	seat := tx.SeatOffered(tx.Request.Player.ID)
	if seat < 0 {
		return ErrNotInvited
	}
	err := tx.admit()
	tx.Players[seat] = tx.Request.Player
	return err
}

func (tx *Tx) addSeat(p game.Player) error {
	if tx.rules.Seating == game.Duel {
		return ErrNotInvited
	}
	if tx.Players = append(tx.Players, p); !tx.emitted {
		tx.Emit(game.Event{Type: game.Lobby})
	}
	return tx.State.CheckSeats(len(tx.Players))
}

func invited(p game.Player) bool { return p.Invited }

func (tx *Tx) dealIfAllIn() error {
	if slices.ContainsFunc(tx.Players, invited) {
		tx.Emit(game.Event{Type: game.Lobby})
		return nil
	}
	return tx.DealTo(tx.Players...)
}

// DealTo starts the game with those players.
func (tx *Tx) DealTo(players ...game.Player) error {
	tx.Players, tx.DealID, tx.DMs = players, tx.Request.ID, make([]seatDM, len(players))
	tx.NextTurn()
	return tx.State.Deal(tx)
}

func (tx *Tx) asHost(change func() error) error {
	switch {
	case tx.Dealt():
		return ErrDealt
	case tx.Host != tx.Request.Player.ID || tx.rules.Seating != game.Hosted:
		return ErrNotHost
	}
	return change()
}

// Deal starts the game, without any guests who have not joined.
func (tx *Tx) Deal() error {
	return tx.asHost(func() error { return tx.DealTo(slices.DeleteFunc(tx.Players, invited)...) })
}

func (tx *Tx) newestComputer() game.Player {
	return slices.MaxFunc(tx.Players, func(a, b game.Player) int { return a.Computer - b.Computer })
}

// AddComputer seats a computer player.
func (tx *Tx) AddComputer() error {
	return tx.asHost(func() error { return tx.addSeat(game.Player{Computer: tx.newestComputer().Computer + 1}) })
}

// RemoveComputer unseats the newest computer player.
func (tx *Tx) RemoveComputer() error {
	return tx.asHost(func() error {
		if !tx.Practice() {
			return ErrNoComputer
		}
		return tx.remove(slices.Index(tx.Players, tx.newestComputer()), game.Left)
	})
}

// Leave gives up a seat. After the deal, the game says what that costs.
func (tx *Tx) Leave() error {
	seat := tx.SeatOf(tx.Request.Player.ID)
	if seat < 0 {
		return ErrNotSeated
	}
	return tx.remove(seat, game.Left)
}

func (tx *Tx) hasAuthority() bool {
	return tx.Request.Moderator || !tx.Dealt() && tx.Host == tx.Request.Player.ID
}

// Kick takes another player's seat away.
func (tx *Tx) Kick(user ID) error {
	switch {
	case !tx.hasAuthority():
		return ErrMayNotKick
	case tx.SeatOf(user) < 0 || tx.Dealt() && !tx.playing(user):
		return ErrTheyAreNotHere
	}
	return tx.remove(tx.SeatOf(user), game.Kicked)
}

// Stop ends a game with no result.
func (tx *Tx) Stop() error {
	if stale := tx.Terms.Timer() == 0 && tx.now.Sub(tx.Since) >= staleTable; !stale && !tx.hasAuthority() {
		return ErrMayNotStop
	}
	return ending(game.Stopped)(tx)
}

// Recap brings a game back to the bottom of its channel.
func (tx *Tx) Recap() error {
	if tx.now.Sub(tx.Recapped) < recapGap {
		return ErrJustShown
	}
	tx.Recapped = tx.now
	tx.Emit(game.Event{Type: game.Recap})
	return nil
}

func (tx *Tx) remove(seat int, why game.EventType) error {
	switch {
	case tx.Dealt():
		return tx.State.Forfeit(tx, why, seat)
	case tx.rules.Seating == game.Duel:
		return ending(game.Stopped)(tx)
	}
	wasHost := tx.Players[seat].ID == tx.Host
	tx.Players = slices.Delete(tx.Players, seat, seat+1)
	for _, next := range slices.Concat(tx.Players[seat:], tx.Players[:seat]) {
		if next.ID != 0 && !next.Invited {
			if wasHost {
				tx.Host = next.ID
			}
			tx.Emit(game.Event{Type: game.Lobby})
			return nil
		}
	}
	return ending(game.Abandoned)(tx)
}

// Rematch opens a lobby like a finished game's and holds a seat for each of its
// players. If that lobby is open already, it joins it.
func (m *Manager) Rematch(r Request) (Change, error) {
	old, err := m.Finished(r)
	if err = cmp.Or(err, m.checkTallies(r.Venue.Scope)); err != nil {
		return Change{}, err
	}
	if !old.Seats(r.Player.ID) {
		return Change{}, ErrNotAPlayer
	}
	defer m.lockSeating(r.Venue.Scope)()
	for _, t := range m.Here(r) {
		if t.RematchOf == old.ID {
			return m.Act(r.At(t), (*Tx).Join)
		}
	}
	return m.open(r, old.Terms, old.State.Rematch(), func(tx *Tx) error {
		tx.RematchOf = old.ID
		// Turning the table by one seat passes the deal, or swaps a duel's roles.
		for _, p := range slices.Concat(old.Players[1:], old.Players[:1]) {
			switch p.Invited = p.ID != 0; {
			case p.ID == r.Player.ID:
				tx.Players = append(tx.Players, r.Player)
			case p.ID != 0 || p.Computer > 0:
				tx.Players = append(tx.Players, p)
			}
		}
		if len(tx.Players) < 2 {
			return ErrNoRematch
		}
		return tx.dealIfAllIn()
	})
}
