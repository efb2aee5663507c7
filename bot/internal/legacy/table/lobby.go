package table

import (
	"slices"

	"liarsbot/rules/liarscard"
)

// Join takes a seat in a lobby. A rematch deals when its last guest joins.
func (m *Manager) Join(r Request) (Change, error) {
	defer m.seating(r.Guild)()
	return m.join(r)
}

func (m *Manager) join(r Request) (Change, error) {
	return m.act(r, func(tx *Tx) error {
		switch {
		case tx.seats(r.Player.ID):
			return ErrSeated
		case tx.dealt():
			return ErrDealt
		}
		if err := tx.admit(r.Player.ID); err != nil {
			return err
		}
		held := tx.seatOf(r.Player.ID)
		if held < 0 {
			return tx.addSeat(r.Player)
		}
		tx.Seats[held].Player = r.Player
		return tx.dealIfAllIn(r)
	})
}

func (tx *Tx) addSeat(p Player) error {
	if tx.Kind == Shuffle {
		return ErrNotInvited
	}
	if err := tx.Options.Variant.Check(max(len(tx.Seats)+1, liarscard.MinSeats)); err != nil {
		return err
	}
	tx.Seats = append(tx.Seats, seat{Player: p})
	if !tx.said {
		tx.Emit(Event{Type: Lobby})
	}
	return nil
}

func (tx *Tx) dealIfAllIn(r Request) error {
	if slices.ContainsFunc(tx.Seats, invited) {
		tx.Emit(Event{Type: Lobby})
		return nil
	}
	return tx.deal(r)
}

func invited(s seat) bool { return s.Invited }

func (tx *Tx) deal(r Request) error {
	if err := tx.rules().deal(tx, r.ID); err != nil {
		return err
	}
	tx.nextTurn()
	return nil
}

// Deal starts the game, without any guests who have not joined.
func (m *Manager) Deal(r Request) (Change, error) {
	return m.asHost(r, func(tx *Tx) error {
		tx.Seats = slices.DeleteFunc(tx.Seats, invited)
		return tx.deal(r)
	})
}

// AddComputer seats a computer player.
func (m *Manager) AddComputer(r Request) (Change, error) { return m.asHost(r, (*Tx).addComputer) }

func (tx *Tx) addComputer() error {
	newest := slices.MaxFunc(tx.Seats, byComputer).Computer
	return tx.addSeat(Player{Computer: newest + 1})
}

func byComputer(a, b seat) int { return a.Computer - b.Computer }

// RemoveComputer unseats the newest computer player.
func (m *Manager) RemoveComputer(r Request) (Change, error) {
	return m.asHost(r, func(tx *Tx) error {
		if !tx.practice() {
			return ErrNoComputer
		}
		return tx.remove(slices.Index(tx.Seats, slices.MaxFunc(tx.Seats, byComputer)), Left)
	})
}

func (m *Manager) asHost(r Request, change func(*Tx) error) (Change, error) {
	return m.act(r, func(tx *Tx) error {
		switch {
		case tx.dealt():
			return ErrDealt
		case tx.Host != r.Player.ID || tx.Kind != LiarsCard:
			return ErrNotHost
		}
		return change(tx)
	})
}

// Leave gives up a seat. After the deal, that is a loss.
func (m *Manager) Leave(r Request) (Change, error) {
	return m.act(r, func(tx *Tx) error {
		seat := tx.seatOf(r.Player.ID)
		if seat < 0 {
			return ErrNotSeated
		}
		return tx.remove(seat, Left)
	})
}

// Kick takes another player's seat away.
func (m *Manager) Kick(r Request, user ID) (Change, error) {
	return m.act(r, func(tx *Tx) error {
		switch {
		case !r.Moderator && (tx.dealt() || tx.Host != r.Player.ID):
			return ErrMayNotKick
		case tx.seatOf(user) < 0 || tx.dealt() && !tx.playing(user):
			return ErrTheyAreNotHere
		}
		return tx.remove(tx.seatOf(user), Kicked)
	})
}

func (tx *Tx) remove(i int, why EventType) error {
	if tx.dealt() {
		return tx.rules().withdraw(tx, why, i)
	}
	if tx.Kind == Shuffle {
		tx.end(Ending{How: Stopped})
		return nil
	}
	wasHost := tx.Seats[i].ID == tx.Host
	tx.Seats = slices.Delete(tx.Seats, i, i+1)
	for n := range tx.Seats {
		if next := tx.Seats[(i+n)%len(tx.Seats)]; next.ID != 0 && !next.Invited {
			if wasHost {
				tx.Host = next.ID
			}
			tx.Emit(Event{Type: Lobby})
			return nil
		}
	}
	tx.end(Ending{How: Abandoned})
	return nil
}

// Rematch opens a lobby like a finished game's and holds a seat for each of its
// players. If that lobby is open already, it joins it.
func (m *Manager) Rematch(r Request) (Change, error) {
	old, err := m.finished(r)
	if err != nil {
		return Change{}, err
	}
	if !old.seats(r.Player.ID) {
		return Change{}, r.Refuse(ErrNotAPlayer)
	}
	defer m.seating(r.Guild)()
	for _, g := range m.here(r) {
		if g.RematchOf == old.ID {
			r.Game, r.Turn = g.ID, g.Turn
			return m.join(r)
		}
	}
	return m.open(r, old.Options, func(tx *Tx) error {
		tx.RematchOf = old.ID
		// Turning the table by one seat passes the deal, and swaps Shuffle's roles.
		for _, s := range slices.Concat(old.Seats[1:], old.Seats[:1]) {
			switch s.Invited = s.ID != 0; {
			case s.ID == r.Player.ID:
				tx.Seats = append(tx.Seats, seat{Player: r.Player})
			case s.ID != 0 || s.Computer > 0:
				tx.Seats = append(tx.Seats, seat{Player: s.Player})
			}
		}
		if len(tx.Seats) < liarscard.MinSeats {
			return ErrNoRematch
		}
		return tx.dealIfAllIn(r)
	})
}

// Recap brings a game back to the bottom of its channel. Someone who is in no
// Shuffle is shown the channel's only one.
func (m *Manager) Recap(r Request) (Change, error) {
	if here := m.here(r); len(here) == 1 {
		r.Game, r.Turn = here[0].ID, here[0].Turn
	}
	return m.act(r, func(tx *Tx) error {
		tx.Emit(Event{Type: Recap})
		return nil
	})
}
