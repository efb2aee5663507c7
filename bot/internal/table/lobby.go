package table

import (
	"slices"

	"liarsbot/rules/liarscard"
)

// Join takes a seat in a lobby. A rematch deals when its last guest joins.
func (h *Hall) Join(r Request) (Change, error) {
	defer h.seating(r.Guild)()
	return h.join(r)
}

func (h *Hall) join(r Request) (Change, error) {
	return h.act(r, func(d *draft) error {
		switch {
		case d.seats(r.Player.ID):
			return ErrSeated
		case d.dealt():
			return ErrDealt
		}
		if err := d.admit(r.Player.ID); err != nil {
			return err
		}
		held := d.seatOf(r.Player.ID)
		if held < 0 {
			return d.addSeat(r.Player)
		}
		d.Seats[held].Player = r.Player
		return d.dealIfAllIn(r)
	})
}

func (d *draft) addSeat(p Player) error {
	if d.Kind == Shuffle {
		return ErrNotInvited
	}
	if err := d.Options.Variant.Check(max(len(d.Seats)+1, liarscard.MinSeats)); err != nil {
		return err
	}
	d.Seats = append(d.Seats, seat{Player: p})
	if !d.said {
		d.say(Event{What: Lobby})
	}
	return nil
}

func (d *draft) dealIfAllIn(r Request) error {
	if slices.ContainsFunc(d.Seats, invited) {
		d.say(Event{What: Lobby})
		return nil
	}
	return d.deal(r)
}

func invited(s seat) bool { return s.Invited }

func (d *draft) deal(r Request) error {
	if err := d.rules().deal(d, r.ID); err != nil {
		return err
	}
	d.nextTurn()
	return nil
}

// Deal starts the game, without any guests who have not joined.
func (h *Hall) Deal(r Request) (Change, error) {
	return h.asHost(r, func(d *draft) error {
		d.Seats = slices.DeleteFunc(d.Seats, invited)
		return d.deal(r)
	})
}

// AddComputer seats a computer player.
func (h *Hall) AddComputer(r Request) (Change, error) { return h.asHost(r, (*draft).addComputer) }

func (d *draft) addComputer() error {
	newest := slices.MaxFunc(d.Seats, byComputer).Computer
	return d.addSeat(Player{Computer: newest + 1})
}

func byComputer(a, b seat) int { return a.Computer - b.Computer }

// RemoveComputer unseats the newest computer player.
func (h *Hall) RemoveComputer(r Request) (Change, error) {
	return h.asHost(r, func(d *draft) error {
		if !d.practice() {
			return ErrNoComputer
		}
		return d.remove(slices.Index(d.Seats, slices.MaxFunc(d.Seats, byComputer)), Left)
	})
}

func (h *Hall) asHost(r Request, change func(*draft) error) (Change, error) {
	return h.act(r, func(d *draft) error {
		switch {
		case d.dealt():
			return ErrDealt
		case d.Host != r.Player.ID || d.Kind != LiarsCard:
			return ErrNotHost
		}
		return change(d)
	})
}

// Leave gives up a seat. After the deal, that is a loss.
func (h *Hall) Leave(r Request) (Change, error) {
	return h.act(r, func(d *draft) error {
		seat := d.seatOf(r.Player.ID)
		if seat < 0 {
			return ErrNotSeated
		}
		return d.remove(seat, Left)
	})
}

// Kick takes another player's seat away.
func (h *Hall) Kick(r Request, user ID) (Change, error) {
	return h.act(r, func(d *draft) error {
		switch {
		case !r.Moderator && (d.dealt() || d.Host != r.Player.ID):
			return ErrMayNotKick
		case d.seatOf(user) < 0 || d.dealt() && !d.playing(user):
			return ErrTheyAreNotHere
		}
		return d.remove(d.seatOf(user), Kicked)
	})
}

func (d *draft) remove(i int, why What) error {
	if d.dealt() {
		return d.rules().withdraw(d, why, i)
	}
	if d.Kind == Shuffle {
		d.end(Ending{How: Stopped})
		return nil
	}
	wasHost := d.Seats[i].ID == d.Host
	d.Seats = slices.Delete(d.Seats, i, i+1)
	for n := range d.Seats {
		if next := d.Seats[(i+n)%len(d.Seats)]; next.ID != 0 && !next.Invited {
			if wasHost {
				d.Host = next.ID
			}
			d.say(Event{What: Lobby})
			return nil
		}
	}
	d.end(Ending{How: Abandoned})
	return nil
}

// Rematch opens a lobby like a finished game's and holds a seat for each of its
// players. If that lobby is open already, it joins it.
func (h *Hall) Rematch(r Request) (Change, error) {
	old, err := h.finished(r)
	if err != nil {
		return Change{}, err
	}
	if !old.seats(r.Player.ID) {
		return Change{}, r.Refuse(ErrNotAPlayer)
	}
	defer h.seating(r.Guild)()
	for _, g := range h.here(r) {
		if g.RematchOf == old.ID {
			r.Game, r.Turn = g.ID, g.Turn
			return h.join(r)
		}
	}
	return h.open(r, old.Options, func(d *draft) error {
		d.RematchOf = old.ID
		// Turning the table by one seat passes the deal, and swaps Shuffle's roles.
		for _, s := range slices.Concat(old.Seats[1:], old.Seats[:1]) {
			switch s.Invited = s.ID != 0; {
			case s.ID == r.Player.ID:
				d.Seats = append(d.Seats, seat{Player: r.Player})
			case s.ID != 0 || s.Computer > 0:
				d.Seats = append(d.Seats, seat{Player: s.Player})
			}
		}
		if len(d.Seats) < liarscard.MinSeats {
			return ErrNoRematch
		}
		return d.dealIfAllIn(r)
	})
}

// Recap brings a game back to the bottom of its channel. Someone who is in no
// Shuffle is shown the channel's only one.
func (h *Hall) Recap(r Request) (Change, error) {
	if here := h.here(r); len(here) == 1 {
		r.Game, r.Turn = here[0].ID, here[0].Turn
	}
	return h.act(r, func(d *draft) error {
		d.say(Event{What: Recap})
		return nil
	})
}
