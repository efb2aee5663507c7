package table

// Limits, each with its refusal.
const (
	MaxGamesPerPlayer = 25 // in one server
	MaxGamesPerServer = 1000
	MaxStake          = 1_000_000
	MaxCurrency       = 40 // characters
)

// Reason is why the hall refuses something that a game's rules do not cover.
type Reason string

func (r Reason) Error() string { return string(r) }

// The reasons.
const (
	ErrNoGame          Reason = "no game here"
	ErrOver            Reason = "the game is over"
	ErrCannotPost      Reason = "the bot may not post here"
	ErrNotKept         Reason = "the game is no longer kept"
	ErrStale           Reason = "the control is out of date"
	ErrTableTaken      Reason = "the channel has a table"
	ErrInAShuffle      Reason = "already in a Shuffle here"
	ErrWhichShuffle    Reason = "several Shuffles want a Decider"
	ErrTooManyGames    Reason = "the player has too many games"
	ErrServerFull      Reason = "the server has too many games"
	ErrStake           Reason = "the stake is out of range"
	ErrCurrency        Reason = "the currency is too long"
	ErrNotDealt        Reason = "not dealt yet"
	ErrDealt           Reason = "already dealt"
	ErrSeated          Reason = "already seated"
	ErrNotSeated       Reason = "not seated"
	ErrTheyAreNotHere  Reason = "that player is not in the game"
	ErrNotInvited      Reason = "the seat is held for another"
	ErrNotHost         Reason = "only the host may"
	ErrMayNotKick      Reason = "may not kick"
	ErrMayNotStop      Reason = "may not stop"
	ErrNotModerator    Reason = "only a moderator may"
	ErrNoComputer      Reason = "no computer is seated"
	ErrOwnDecider      Reason = "cannot decide one's own cards"
	ErrNoCard          Reason = "holds no card"
	ErrNotTheirCard    Reason = "only the Liar sees the card"
	ErrNotAPlayer      Reason = "did not play in that game"
	ErrNoRematch       Reason = "a player of that game has gone"
	ErrOptionsTooLate  Reason = "the game has its options already"
	ErrNoSuchTime      Reason = "not a time of day"
	ErrNoSuchZone      Reason = "not a time zone"
	ErrRitualNotActive Reason = "there is no ritual to end"
)

// Refusal is a request that changed nothing, and why.
type Refusal struct {
	Reason  error // a Reason, or a rule engine's refusal
	Request Request
	Table   *Public // the game as it stands, if there is one
}

func (r *Refusal) Error() string { return r.Reason.Error() }
func (r *Refusal) Unwrap() error { return r.Reason }

// Refuse returns a refusal that concerns no game in particular.
func (r Request) Refuse(reason error) error { return &Refusal{Reason: reason, Request: r} }

func (m *Manager) refuse(r Request, g *Table, reason error) error {
	p := m.public(g)
	return &Refusal{reason, r, &p}
}
