package computer

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/play"
)

// A move's cost is the chance of winning that the move gives away. A move that
// costs less than doubtfulCost is good, and a move that costs more than
// mistakenCost is a mistake.
const (
	doubtfulCost = 0.02
	mistakenCost = 0.10
)

const (
	// judgingSearches is how many fresh searches compare a move with the best move.
	// The search that chose the best move is not reused, because its luck favours that move.
	judgingSearches = 3
	// leastNoise is the smallest margin of error allowed for an estimated cost. A
	// minimum is needed because so few searches can agree closely by chance.
	leastNoise = 0.02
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

// Grade compares the move that a player made with the best move that the player had.
type Grade struct {
	Made, Best Value
	// Exact is true if the chances were worked out against the solved strategy,
	// and false if a search estimated them.
	Exact bool
	// Quality rates the move's cost. An estimated cost has its margin of error taken
	// off first, so that the luck of a search does not make a move look bad.
	Quality Quality
}

// Cost returns the chance of winning that the move gave away.
func (g Grade) Cost() float64 { return g.Best.Chance - g.Made.Chance }

// Values rates the plausible moves of the seat whose turn it is, best first, going
// only by what that seat can see. The same view always gives the same values.
// Where the solved strategy applies, the values are exact and cover every legal move.
func Values(v liarscard.SeatView) (values []Value, exact bool) {
	choices := play.Exact(v)
	exact = choices != nil
	if !exact {
		choices = play.Estimate(v, nil, rand.New(rand.NewPCG(1, 1)))
	}

	for _, choice := range choices {
		values = append(values, Value(choice))
	}
	slices.SortStableFunc(values, func(a, b Value) int { return cmp.Compare(b.Chance, a.Chance) })
	return values, exact
}

// GradeMove judges a legal move by the seat whose turn it is.
func GradeMove(v liarscard.SeatView, move liarscard.Bid) Grade {
	values, exact := Values(v)
	best := values[0]

	var grade Grade
	var noise float64
	if exact || move == best.Move {
		made := slices.IndexFunc(values, func(value Value) bool { return value.Move == move })
		grade = Grade{Made: values[made], Best: best, Exact: exact}
	} else {
		grade, noise = compareBySearch(v, move, best.Move)
	}

	// Fresh searches can find that the move made beats the move that seemed best.
	if grade.Cost() < 0 {
		grade.Best = grade.Made
	}
	grade.Quality = QualityOf(grade.Cost() - noise)
	return grade
}

// compareBySearch estimates the chances of the move made and the best move, as
// their means over several searches. It also returns the margin of error of the
// difference between the two, which is twice the standard error and at least leastNoise.
func compareBySearch(v liarscard.SeatView, made, best liarscard.Bid) (Grade, float64) {
	grade := Grade{Made: Value{Move: made}, Best: Value{Move: best}}
	rng := rand.New(rand.NewPCG(2, 2))
	meanSquare := 0.0
	for range judgingSearches {
		estimates := play.Estimate(v, []liarscard.Bid{best, made}, rng)
		bestChance := estimates[0].Chance
		madeChance := estimates[1].Chance

		grade.Best.Chance += bestChance / judgingSearches
		grade.Made.Chance += madeChance / judgingSearches
		cost := bestChance - madeChance
		meanSquare += cost * cost / judgingSearches
	}

	variance := max(0, meanSquare-grade.Cost()*grade.Cost())
	standardError := math.Sqrt(variance / (judgingSearches - 1))
	return grade, max(leastNoise, 2*standardError)
}
