package game

import "slices"

// Series is a set number of games at one table, and their score.
type Series struct {
	ID     ID      `json:"id"`    // of its first game
	Round  int     `json:"round"` // from 1
	Scores []Score `json:"scores"`
	Next   Next    `json:"next,omitempty"` // once this round is over
}

// Next is what follows a round.
type Next string

// The round is followed by a pause, then by another or by the end of the series.
const (
	NextIsDue   Next = "due"
	NextIsDealt Next = "dealt"
	NoNext      Next = "none"
)

// Score is one player's part in a series.
type Score struct {
	Player   Player `json:"player"`
	Points   int    `json:"points"`
	SitsOut  bool   `json:"sits_out,omitzero"` // the next round
	Newcomer bool   `json:"newcomer,omitzero"` // they have yet to be dealt one
}

// Find returns a player's score, or nil.
func (s *Series) Find(p Player) *Score {
	if i := slices.IndexFunc(s.Scores, func(s Score) bool { return s.Player.ID == p.ID && s.Player.Computer == p.Computer }); i >= 0 {
		return &s.Scores[i]
	}
	return nil
}

// BetweenRounds reports whether the game is over and its series is not.
func (t Info) BetweenRounds() bool { return t.Series != nil && t.Series.Next == NextIsDue }

// IsOpen reports whether the game, or its series, still has its place in the channel.
func (t Info) IsOpen() bool { return !t.Over() || t.BetweenRounds() }
