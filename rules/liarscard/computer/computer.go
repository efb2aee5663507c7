// Package computer plays Liar's Card from one seat's view, and grades moves.
// docs/computer.md has the methods and the measured strengths.
package computer

import (
	"math/rand/v2"

	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/play"
)

//go:generate go run ./internal/solve internal/play/books

// Level is how well a computer plays.
type Level string

// The levels are listed from the weakest to the strongest.
const (
	Easy   Level = "easy"
	Normal Level = "normal"
	Hard   Level = "hard"
)

var players = map[Level]play.Player{Easy: play.Easy, Normal: play.Normal, Hard: play.Hard}

// Valid reports whether there is such a level.
func (l Level) Valid() bool { return players[l] != nil }

// Move chooses a move for the seat whose turn it is. It returns a legal bid, or the zero Bid to call.
func (l Level) Move(v liarscard.SeatView, rng *rand.Rand) liarscard.Bid { return players[l](v, rng) }

// Discard chooses the cards that a seat throws away, and returns their indexes in the seat's hand.
func (l Level) Discard(v liarscard.SeatView, rng *rand.Rand) []int {
	if l == Easy {
		return rng.Perm(len(v.Hand))[:v.Variant.Discards()]
	}
	return play.Discard(v)
}
