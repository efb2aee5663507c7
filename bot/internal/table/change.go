package table

// Change tells the sender that a game has events to send.
type Change struct {
	Scope ID
	Game  ID
	// Serial is the serial of the last event to send.
	Serial int
	// Lobby is true if the game is still waiting to be dealt.
	Lobby bool
	// CausedBy is the user who made the change. It is 0 if a timer did.
	CausedBy ID
	// TimeOut is set by Due for a game in which a player's time has run out.
	TimeOut bool
	// DuringPlay is true if a pause or a turn's timer made the change, so a player's latest interaction may carry it.
	DuringPlay bool
	// HandShownTo is the user whose interaction was answered with the hand that the change gave them, or 0.
	HandShownTo ID
	// Next is set if the change dealt another game, which must be delivered after this one.
	Next *Change
	// Repeat is true if sending these events has been tried before, perhaps before a crash.
	Repeat bool
}

// UpTo returns the change, cut off after the event with that serial.
func (c Change) UpTo(serial int) Change {
	c.Serial = serial
	return c
}

// change returns a Change that covers all of a game's unsent events.
func (t *Table) change() Change {
	return Change{Scope: t.Venue.Scope, Game: t.ID, Serial: t.Serial, Lobby: t.InLobby()}
}
