package liarscard

import (
	"math"
	"math/big"
	"testing"

	"liarsbot/rules/cards"
)

func choose(n, k int) *big.Int { return new(big.Int).Binomial(int64(n), int64(k)) }

// exactChances returns, at index n, the chance of drawing at least n of a pool's wanted cards.
func exactChances(pool, wanted, draws int) []float64 {
	allWays := choose(pool, draws)
	chances := make([]float64, draws+1)

	var ways big.Int
	for n := draws; n >= 0; n-- {
		waysForExactly := new(big.Int).Mul(choose(wanted, n), choose(pool-wanted, draws-n))
		ways.Add(&ways, waysForExactly)
		chances[n], _ = new(big.Rat).SetFrac(&ways, allWays).Float64()
	}
	return chances
}

func TestChanceAgreesWithExactArithmetic(t *testing.T) {
	t.Parallel()
	const (
		handSize       = 5
		deckSize       = 52
		figuresPerDeck = 16
	)

	must := mustSucceed(t)
	for _, table := range []struct{ decks, seats int }{{1, 2}, {1, 10}, {100, 20}} {
		g := must(New(Variant{Deck: cards.Standard, Decks: table.decks}, table.seats))
		g = must(g.Deal(cards.Standard.Cards(table.decks)))
		view := g.SeatView(0)

		held := Count(view.Hand)[Figure]
		unseen := deckSize*table.decks - handSize
		unseenFigures := figuresPerDeck*table.decks - held
		inOtherHands := handSize * (table.seats - 1)
		atLeast := exactChances(unseen, unseenFigures, inOtherHands)

		for count := 1; count <= handSize*table.seats; count++ {
			needed := max(0, count-held)
			want := 0.0
			if needed <= inOtherHands {
				want = atLeast[needed]
			}

			got := view.Chance(Bid{count, Figure})
			if math.Abs(got-want) > 1e-13 {
				t.Errorf("%+v, %d Figure: got %v, want %v", table, count, got, want)
			}
		}
	}
}
