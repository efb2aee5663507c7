package computer

import (
	"math"

	"liarsbot/rules/liarscard"
)

// A move's cost is the chance of winning that the move gives away. A move that
// costs less than doubtfulCost is good, and a move that costs more than
// mistakenCost is a mistake.
const (
	doubtfulCost = 0.02
	mistakenCost = 0.10
)

// Quality says in one word how good a move was.
type Quality string

// The qualities are listed from the best to the worst.
const (
	Good     Quality = "good"
	Doubtful Quality = "doubtful"
	Mistake  Quality = "mistake"
)

// QualityOf returns the quality of a move that gave away cost, a chance of winning between 0 and 1.
func QualityOf(cost float64) Quality {
	switch {
	case cost > mistakenCost:
		return Mistake
	case cost >= doubtfulCost:
		return Doubtful
	}
	return Good
}

// Value is a move, and the chance of winning after making that move. The zero Bid stands for a call.
type Value struct {
	Move   liarscard.Bid
	Chance float64
}

// Percent returns a move's chance as a whole percentage. That is 0 or 100 only for a
// call that the player's own cards settle, since an opponent may not play as the coach expects.
func (value Value) Percent(v liarscard.SeatView) int {
	percent := int(math.Round(100 * value.Chance))
	isCall := value.Move == liarscard.Bid{}
	if isCall && isSettled(v, v.Auction().Standing) {
		return percent
	}
	return min(max(percent, 1), 99)
}

// isSettled reports whether a player's own cards prove a bid true, or prove it false.
func isSettled(v liarscard.SeatView, bid liarscard.Bid) bool {
	held := liarscard.Count(v.Hand)[bid.Category]
	unseen := v.Variant.Supply(bid.Category) - liarscard.Count(v.Hand, v.Discards)[bid.Category]
	inOtherHands := v.Auction().Cards - len(v.Hand)
	return bid.Count <= held || bid.Count > held+min(unseen, inOtherHands)
}

// Grade compares the move that a player made with the best move that the player had.
type Grade struct {
	Made, Best Value
	// Exact is true if the chances were worked out against the solved strategy,
	// and false if a search estimated them.
	Exact bool
	// Quality rates the move's cost.
	Quality Quality
}

// Cost returns the chance of winning that the move gave away.
func (g Grade) Cost() float64 { return g.Best.Chance - g.Made.Chance }

// Values rates the moves of the seat whose turn it is, as Coach.Values does when every opponent is Hard.
func Values(v liarscard.SeatView) (values []Value, exact bool) { return againstHard(v).Values(v) }

// GradeMove judges a legal move by the seat whose turn it is, as Coach.Grade does when every opponent is Hard.
func GradeMove(v liarscard.SeatView, move liarscard.Bid) Grade { return againstHard(v).Grade(v, move) }
