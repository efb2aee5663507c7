package table

// Letter is a player's cards, owed to them by DM.
type Letter struct {
	Private
	Serial  int
	User    ID
	Mailbox ID // their DM channel, if it is known
}

// Fate is what became of a Letter.
type Fate int

// The fates.
const (
	Delayed   Fate = iota // it will be offered again
	Delivered             // or not wanted
	Barred                // the player takes no DMs from us
)

// Letters hands over the DMs that a game owes. Each must be reported to Mailed.
func (h *Hall) Letters(c Change) []Letter {
	s := h.lock(c.Guild, c.Game)
	if s == nil {
		return nil
	}
	defer s.mu.Unlock()
	g := s.game.Load()
	var letters []Letter
	for i, seat := range g.Seats {
		if seat.Letter != 0 && s.mailing&(1<<i) == 0 && g.dealt() {
			s.mailing |= 1 << i
			letters = append(letters, Letter{h.private(g, i), seat.Letter, seat.ID, seat.Mailbox})
		}
	}
	return letters
}

// Mailed records a letter's fate and the DM channel that it went to. It returns
// the news or newer letter that this leaves to send, if any.
func (h *Hall) Mailed(l Letter, fate Fate) (Change, bool) {
	s := h.lock(l.Table.Guild, l.Table.ID)
	if s == nil {
		return Change{}, false
	}
	defer s.mu.Unlock()
	s.mailing &^= 1 << l.Seat
	d := h.draft(s.game.Load())
	seat := &d.Seats[l.Seat]
	if seat.ID != l.User {
		return Change{}, false
	}
	seat.Mailbox = l.Mailbox
	switch {
	case fate == Barred && !d.over():
		seat.Letter, seat.DMClosed = 0, true
		d.say(Event{What: DMClosed, Seat: l.Seat})
		// Saved at once, like every event: a serial that a crash took back would
		// be used again, and its message mistaken for a repeat.
		c, err := h.commit(s, d)
		return c, err == nil
	case fate == Delivered && seat.Letter == l.Serial:
		seat.Letter = 0
	}
	h.note(s, func(g *game) { g.Seats[l.Seat] = *seat })
	return Change{Guild: d.Guild, Game: d.ID}, seat.Letter > l.Serial
}

// SetDMs turns the asker's DMs from the server on or off. Turning them on also
// gives up on any finding that they were closed.
func (h *Hall) SetDMs(r Request, enabled bool) error {
	if err := h.cfg.Store.SetDMs(r.Guild, r.Player.ID, enabled); err != nil || !enabled {
		return err
	}
	for _, g := range h.matching(r.Guild, func(g *game) bool { return g.seats(r.Player.ID) }) {
		h.jot(g.Guild, g.ID, func(g *game) {
			if seat := g.seatOf(r.Player.ID); seat >= 0 {
				g.Seats[seat].DMClosed = false
			}
		})
	}
	return nil
}
