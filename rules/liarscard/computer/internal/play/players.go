// Package play holds the computer players, and the simple opponents that they are
// measured against. Each player is given one seat's view and nothing else.
//
// Hard has two methods. Between two players with one standard deck, it looks its
// move up in a strategy that was solved in advance (solved.go). Anywhere else it
// runs a Monte Carlo search, in three steps:
//
//  1. It takes each opponent to play in one of a few simple styles (style.go).
//  2. It samples many worlds. A world is a guess at every opponent's hand and
//     style, and is sampled more often the better it explains the bids so far (imagine.go).
//  3. It plays each candidate move out in every world, and makes the move that
//     earns the most (search.go).
package play

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/duel"
)

// Player chooses a move for the seat whose turn it is. It returns a legal bid, or duel.Call.
type Player func(v liarscard.SeatView, rng *rand.Rand) liarscard.Bid

// Easy hardly looks at its cards. It makes small raises at random. It also calls
// at random, and more often the more cards the bid needs from the other hands.
func Easy(v liarscard.SeatView, rng *rand.Rand) liarscard.Bid {
	auction := v.Auction()
	raises := NearRaises(auction)
	if len(raises) == 0 {
		return duel.Call
	}

	held := liarscard.Count(v.Hand)
	if rng.Float64() < easyCallChance(auction, len(v.Hand), &held) {
		return duel.Call
	}
	return raises[rng.IntN(len(raises))]
}

// easyCallChance returns how often Easy calls, given a hand of size cards.
func easyCallChance(auction liarscard.Auction, size int, hand *liarscard.Counts) float64 {
	const suspicion = 1.2

	needed := auction.Standing.Count - hand[auction.Standing.Category]
	inOtherHands := auction.Cards - size
	return min(max(float64(needed)/float64(inOtherHands)*suspicion, 0), 1)
}

// These constants describe how Normal plays.
const (
	leastCallBelow    = 0.35
	callBelowSpread   = 0.15
	randomRaiseChance = 0.2
)

// Normal plays the odds, and sometimes makes a raise that its cards do not suggest.
// The chance below which Normal calls a bid varies a little from move to move.
func Normal(v liarscard.SeatView, rng *rand.Rand) liarscard.Bid {
	auction := v.Auction()
	held := liarscard.Count(v.Hand)
	thisTurn := style{callBelow: leastCallBelow + callBelowSpread*rng.Float64()}
	move := thisTurn.move(newBidOdds(v), auction, len(v.Hand), &held)
	if move == duel.Call {
		return duel.Call
	}

	if rng.Float64() < randomRaiseChance {
		raises := NearRaises(auction)
		return raises[rng.IntN(len(raises))]
	}
	return move
}

// Hard plays the solved strategy in the positions that the strategy covers, and searches elsewhere.
func Hard(v liarscard.SeatView, rng *rand.Rand) liarscard.Bid {
	choices := Solved(v)
	if choices == nil {
		return search(v, rng)
	}
	return sample(choices, rng)
}

// sample picks one of the choices at random, each as often as its Chance says.
func sample(choices []duel.Choice, rng *rand.Rand) liarscard.Bid {
	roll := rng.Float64()
	for _, choice := range choices {
		roll -= choice.Chance
		if roll < 0 {
			return choice.Move
		}
	}
	return choices[len(choices)-1].Move
}

// Discard returns the indexes of the cards to throw away. It keeps the categories
// of which the hand holds most, because a lopsided hand tells its holder the most
// that the other players do not know. Between equally long categories it keeps
// the higher, because the bidding ends up in the higher categories.
func Discard(v liarscard.SeatView) []int {
	indexes := make([]int, len(v.Hand))
	for i := range indexes {
		indexes[i] = i
	}

	held := liarscard.Count(v.Hand)
	slices.SortStableFunc(indexes, func(i, j int) int {
		a := liarscard.CategoryOf(v.Hand[i])
		b := liarscard.CategoryOf(v.Hand[j])
		if held[a] != held[b] {
			return cmp.Compare(held[a], held[b])
		}
		return cmp.Compare(a, b)
	})
	return indexes[:v.Variant.Discards()]
}

// NearRaises lists the legal bids that lift the count by no more than one. Before
// the opening bid, it lists the three lowest openings instead.
func NearRaises(auction liarscard.Auction) []liarscard.Bid {
	standing := auction.Standing
	near := []liarscard.Bid{nextCategory(standing), nextCount(standing), nextCount(nextCategory(standing))}
	if standing.Count == 0 {
		near = []liarscard.Bid{{Count: 1}, {Count: 2}, {Count: 3}}
	}
	return slices.DeleteFunc(near, func(bid liarscard.Bid) bool { return auction.Check(bid) != nil })
}

// nextCount returns the bid for one more card of the same category. That bid may not be legal.
func nextCount(bid liarscard.Bid) liarscard.Bid {
	bid.Count++
	return bid
}

// nextCategory returns the bid for as many cards of the next category. That bid may not be legal.
func nextCategory(bid liarscard.Bid) liarscard.Bid {
	bid.Category++
	return bid
}
