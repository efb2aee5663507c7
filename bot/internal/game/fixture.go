package game

// A Fixture is a game's place in a competition of several tables. Unlike a round of a series, such a
// game does not deal the next one. The competition deals each of its games, and reads their results.
type Fixture struct {
	// Of is the competition's id.
	Of ID `json:"of"`
	// Heat counts from 1. It is 0 in the final.
	Heat int `json:"heat,omitzero"`
	// Round counts this table's games in the heat, from 1.
	Round int `json:"round"`
	// Points holds each seat's score in the competition before this game. It is nil in the final.
	Points []int `json:"points,omitempty"`
}

// IsFixture reports whether a competition of several tables dealt the game.
func (t Info) IsFixture() bool { return t.Fixture != nil }

// IsHeat reports whether the game is a fixture other than the final.
func (t Info) IsHeat() bool { return t.IsFixture() && t.Fixture.Heat > 0 }

// NightGames makes the undealt games of a game night.
type NightGames struct {
	Round func() State
	Final func() State
}
