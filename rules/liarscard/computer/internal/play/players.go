// Package play holds the computer players, and the baselines that they are
// measured against. Each is given one seat's view and nothing else.
package play

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/duel"
)

// Player returns a legal bid, or duel.Call.
type Player func(v liarscard.SeatView, rng *rand.Rand) liarscard.Bid

// Easy hardly looks at its cards. It raises a little, and calls on a hunch
// that grows with the count.
func Easy(v liarscard.SeatView, rng *rand.Rand) liarscard.Bid {
	a := v.Auction()
	raises := nearRaises(a)
	held := liarscard.Count(v.Hand)[a.Standing.Category]
	hunch := float64(a.Standing.Count-held) / float64(a.Cards-len(v.Hand)) * 1.2
	if len(raises) == 0 || rng.Float64() < hunch {
		return duel.Call
	}
	return raises[rng.IntN(len(raises))]
}

// Normal plays the odds, and sometimes makes a raise that its cards do not suggest.
func Normal(v liarscard.SeatView, rng *rand.Rand) liarscard.Bid {
	move := style{callBelow: 0.35 + 0.15*rng.Float64()}.move(newTable(v), v.Auction(), len(v.Hand), liarscard.Count(v.Hand))
	if raises := nearRaises(v.Auction()); move != duel.Call && rng.Float64() < 0.2 {
		return raises[rng.IntN(len(raises))]
	}
	return move
}

// Hard plays the solved strategy where there is one, and searches elsewhere.
func Hard(v liarscard.SeatView, rng *rand.Rand) liarscard.Bid {
	choices := Solved(v)
	if choices == nil {
		return search(v, rng)
	}
	return sample(choices, rng.Float64())
}

// sample picks the choice whose share of 0 to 1 holds u.
func sample(choices []duel.Choice, u float64) liarscard.Bid {
	for _, c := range choices {
		if u -= c.Chance; u < 0 {
			return c.Move
		}
	}
	return choices[len(choices)-1].Move
}

// Discard keeps the longest categories: a lopsided hand knows the most that
// the others do not. Between equals it keeps the higher, where bidding ends up.
func Discard(v liarscard.SeatView) []int {
	held := liarscard.Count(v.Hand)
	places := make([]int, len(v.Hand))
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(i, j int) int {
		a, b := liarscard.CategoryOf(v.Hand[i]), liarscard.CategoryOf(v.Hand[j])
		return cmp.Or(cmp.Compare(held[a], held[b]), cmp.Compare(a, b))
	})
	return places[:v.Variant.Discards()]
}

// nearRaises lists the legal bids that lift the count by no more than one, or
// the three lowest openings.
func nearRaises(a liarscard.Auction) []liarscard.Bid {
	n, c := a.Standing.Count, a.Standing.Category
	near := []liarscard.Bid{{Count: n, Category: c + 1}, {Count: n + 1, Category: c}, {Count: n + 1, Category: c + 1}}
	if n == 0 {
		near = []liarscard.Bid{{Count: 1}, {Count: 2}, {Count: 3}}
	}
	return slices.DeleteFunc(near, func(b liarscard.Bid) bool { return a.Check(b) != nil })
}
