package computer

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/play"
)

// A move that costs under doubtfulCost is good, and one over mistakenCost a mistake.
const (
	doubtfulCost = 0.02
	mistakenCost = 0.10

	// An estimate is judged by searches apart from the one that chose the best move.
	judgingSearches = 3
	// leastNoise is kept since three searches can agree by chance.
	leastNoise = 0.02
)

// Quality is a word for a move's cost.
type Quality string

// The qualities.
const (
	Good     Quality = "good"
	Doubtful Quality = "doubtful"
	Mistake  Quality = "mistake"
)

// QualityOf returns the word for a cost, which is a share of a win.
func QualityOf(cost float64) Quality {
	switch {
	case cost > mistakenCost:
		return Mistake
	case cost >= doubtfulCost:
		return Doubtful
	}
	return Good
}

// Value is a move and the chance of winning with it. The zero Bid is a call.
type Value struct {
	Move   liarscard.Bid
	Chance float64
}

// Grade is a move beside the best one.
type Grade struct {
	Made, Best Value
	Exact      bool    // against the solved strategy; otherwise an estimate
	Quality    Quality // of an estimate, only as bad as clears its noise
}

// Cost is the chance of winning that the move gave away.
func (g Grade) Cost() float64 { return g.Best.Chance - g.Made.Chance }

// Values lists the moves worth a look for a seat whose turn it is, best first,
// from what that seat can see. The same view always gives the same values.
func Values(v liarscard.SeatView) (values []Value, exact bool) {
	choices := play.Exact(v)
	if exact = choices != nil; !exact {
		choices = play.Estimate(v, nil, rand.New(rand.NewPCG(1, 1)))
	}
	for _, c := range choices {
		values = append(values, Value(c))
	}
	slices.SortStableFunc(values, func(a, b Value) int { return cmp.Compare(b.Chance, a.Chance) })
	return values, exact
}

// GradeMove judges a legal move by a seat whose turn it is.
func GradeMove(v liarscard.SeatView, move liarscard.Bid) Grade {
	values, exact := Values(v)
	g, noise := Grade{Made: Value{Move: move}, Best: values[0], Exact: exact}, 0.0
	if exact || move == g.Best.Move {
		g.Made = values[slices.IndexFunc(values, func(v Value) bool { return v.Move == move })]
	} else {
		g.Best.Chance = 0
		rng, squares := rand.New(rand.NewPCG(2, 2)), 0.0
		for range judgingSearches {
			pair := play.Estimate(v, []liarscard.Bid{g.Best.Move, move}, rng)
			g.Best.Chance += pair[0].Chance / judgingSearches
			g.Made.Chance += pair[1].Chance / judgingSearches
			gap := pair[0].Chance - pair[1].Chance
			squares += gap * gap / judgingSearches
		}
		noise = max(leastNoise, 2*math.Sqrt(max(0, squares-g.Cost()*g.Cost())/(judgingSearches-1)))
	}
	if g.Cost() < 0 {
		g.Best = g.Made
	}
	g.Quality = QualityOf(g.Cost() - noise)
	return g
}
