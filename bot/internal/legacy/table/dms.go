package table

// PendingDM is a player's cards, owed to them by DM.
type PendingDM struct {
	Private
	Serial    int
	User      ID
	DMChannel ID // their DM channel, if it is known
}

// DMResult is what became of a PendingDM.
type DMResult int

// The fates.
const (
	Delayed   DMResult = iota // it will be offered again
	Delivered                 // or not wanted
	Barred                    // the player takes no DMs from us
)

// PendingDMs hands over the DMs that a game owes. Each must be reported to MarkDM.
func (m *Manager) PendingDMs(c Change) []PendingDM {
	s := m.lock(c.Guild, c.Game)
	if s == nil {
		return nil
	}
	defer s.mu.Unlock()
	g := s.table.Load()
	var dms []PendingDM
	for i, seat := range g.Seats {
		if seat.PendingDM != 0 && s.sendingDM&(1<<i) == 0 && g.dealt() {
			s.sendingDM |= 1 << i
			dms = append(dms, PendingDM{m.private(g, i), seat.PendingDM, seat.ID, seat.DMChannel})
		}
	}
	return dms
}

// MarkDM records a letter's fate and the DM channel that it went to. It returns
// the news or newer letter that this leaves to send, if any.
func (m *Manager) MarkDM(l PendingDM, result DMResult) (Change, bool) {
	s := m.lock(l.Table.Guild, l.Table.ID)
	if s == nil {
		return Change{}, false
	}
	defer s.mu.Unlock()
	s.sendingDM &^= 1 << l.Seat
	tx := m.begin(s.table.Load())
	seat := &tx.Seats[l.Seat]
	if seat.ID != l.User {
		return Change{}, false
	}
	seat.DMChannel = l.DMChannel
	switch {
	case result == Barred && !tx.over():
		seat.PendingDM, seat.DMClosed = 0, true
		tx.Emit(Event{Type: DMClosed, Seat: l.Seat})
		// Saved at once, like every event: a serial that a crash took back would
		// be used again, and its message mistaken for a repeat.
		c, err := m.commit(s, tx)
		return c, err == nil
	case result == Delivered && seat.PendingDM == l.Serial:
		seat.PendingDM = 0
	}
	m.saveLazilyLocked(s, func(g *Table) { g.Seats[l.Seat] = *seat })
	return Change{Guild: tx.Guild, Game: tx.ID}, seat.PendingDM > l.Serial
}

// SetDMs turns the asker's DMs from the server on or off. Turning them on also
// gives up on any finding that they were closed.
func (m *Manager) SetDMs(r Request, enabled bool) error {
	if err := m.cfg.Store.SetDMs(r.Guild, r.Player.ID, enabled); err != nil || !enabled {
		return err
	}
	for _, g := range m.matching(r.Guild, func(g *Table) bool { return g.seats(r.Player.ID) }) {
		m.saveLazily(g.Guild, g.ID, func(g *Table) {
			if seat := g.seatOf(r.Player.ID); seat >= 0 {
				g.Seats[seat].DMClosed = false
			}
		})
	}
	return nil
}
