package game

// Competition says which competition a game is a round of. The competition's
// own facts, such as its scores, are in a record of their own.
type Competition struct {
	Kind CompetitionKind `json:"kind"`
	// ID is the id of the competition's first game.
	ID ID `json:"id"`
	// Round is this game's number within the competition, from 1.
	Round int `json:"round"`
	// Next is what follows this game. It is empty until the game is over.
	Next Next `json:"next,omitempty"`
	// Void is true once one of its players has removed another. The competition then ends, and nobody takes a place.
	Void bool `json:"void,omitzero"`
}

// CompetitionKind names a kind of competition, such as a series.
type CompetitionKind string

// Next is what follows a round that is over.
type Next string

const (
	// NextIsDue means that the next round will be dealt after a pause.
	NextIsDue Next = "due"
	// NextIsDealt means that the next round has been dealt, as another game.
	NextIsDealt Next = "dealt"
	// NoNext means that the competition has ended.
	NoNext Next = "none"
)

// Scoreboard words how a competition stands.
type Scoreboard interface {
	// ShowSeatChanges says who has come and who has gone since the round before this one.
	ShowSeatChanges(p *Page)
	// ShowScores adds the scores of a competition that has rounds still to play.
	ShowScores(p *Page)
	// ShowPlaces adds the final places of a competition that has ended.
	ShowPlaces(p *Page)
}

// InCompetition reports whether the game is a round of a competition.
func (t Info) InCompetition() bool { return t.Competition.Kind != "" }

// IsLaterRound reports whether the game was dealt by its competition, after an earlier round.
func (t Info) IsLaterRound() bool {
	if t.IsFixture() {
		return t.Fixture.Heat != 1 || t.Fixture.Round > 1
	}
	return t.Competition.Round > 1
}

// BetweenRounds reports whether the game is over, and the next round of its competition has yet to be dealt.
func (t Info) BetweenRounds() bool { return t.Competition.Next == NextIsDue }

// IsOpen reports whether the game still holds its place in the channel, as it does until the next round is dealt.
func (t Info) IsOpen() bool { return !t.Over() || t.BetweenRounds() }

// LastingID returns an id that stays the same from one round of a competition to the next.
func (t Info) LastingID() ID {
	if t.InCompetition() {
		return t.Competition.ID
	}
	return t.ID
}
