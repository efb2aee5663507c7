package forecast

import (
	"math"
	"math/rand/v2"
	"testing"

	"liarsbot/rules/cards"
	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/arena"
	"liarsbot/rules/liarscard/computer/internal/duel"
	"liarsbot/rules/liarscard/computer/internal/play"
)

func all(mix *Mix) func(int) *Mix { return func(int) *Mix { return mix } }

// openingView returns the first position of a game, once any discards have been made.
func openingView(t *testing.T, variant liarscard.Variant, seats int) liarscard.SeatView {
	t.Helper()
	g, err := liarscard.New(variant, seats)
	rng := rand.New(rand.NewPCG(1, 1))
	for err == nil && g.Phase != liarscard.Bidding {
		g, err = arena.Table{}.Step(g, liarscard.Nobody, rng)
	}
	if err != nil {
		t.Fatal(err)
	}
	return g.SeatView(g.Turn)
}

// With five seats half of the deck is dealt, so hands that were taken to be independent would be well out.
func TestBeforeAnyBidTheChancesAreThePlainOdds(t *testing.T) {
	t.Parallel()
	for _, seats := range []int{2, 5, 20} {
		v := openingView(t, liarscard.Variant{Deck: cards.Standard}, seats)
		f := New(v, all(Anyone))
		for _, bid := range v.Auction().Raises() {
			if got, want := f.chanceOf(bid), v.Chance(bid); math.Abs(got-want) > 1e-9 {
				t.Errorf("%d seats, %v: got %v, want %v", seats, bid, got, want)
			}
		}
	}
}

func TestOnlyAPlayerWhoDiscardsAtRandomKeepsEveryCategory(t *testing.T) {
	t.Parallel()
	v := openingView(t, liarscard.Variant{Deck: cards.Standard, Pick: true}, 2)
	for mix, want := range map[*Mix]bool{Easy: true, Normal: false, Anyone: true} {
		m := newModel(v, mix, v.Variant.HandSize())
		keepsEvery := false
		for guess, weight := range m.prior {
			keepsEvery = keepsEvery || weight > 0 && m.hands[guess%len(m.hands)] == liarscard.Counts{1, 1, 1, 2}
		}
		if keepsEvery != want {
			t.Errorf("a mix of %d ways keeps every category: %v", len(mix.ways), keepsEvery)
		}
	}
}

// The best response is worked out over the whole game by package duel, which shares none of this package's search.
func TestTheValuesAgainstNormalAreThoseOfTheBestResponse(t *testing.T) {
	t.Parallel()
	g := duel.New(3, 3)
	normal := arena.Policy(g, func(v liarscard.SeatView) []duel.Choice {
		held := liarscard.Count(v.Hand)
		chances := map[liarscard.Bid]float64{}
		for _, choice := range play.NormalHabit(play.NewTurn(v, len(v.Hand)).After(v.Auction().Standing), &held) {
			chances[choice.Move] += choice.Chance
		}

		var choices []duel.Choice
		for move, chance := range chances {
			if chance > 0 {
				choices = append(choices, duel.Choice{Move: move, Chance: chance})
			}
		}
		return choices
	})
	follower := arena.Policy(g, func(v liarscard.SeatView) []duel.Choice {
		f := New(v, all(Normal))
		best := duel.Choice{Chance: -1}
		for _, move := range f.Moves() {
			if value := f.Value(move); value > best.Chance {
				best = duel.Choice{Move: move, Chance: value}
			}
		}
		return []duel.Choice{{Move: best.Move, Chance: 1}}
	})

	won := arena.WinRate(g, follower, normal)
	most := 0.5 + g.Exploitability(normal)/2
	if most-won > 0.005 {
		t.Errorf("following the values wins %.4f, and the best response %.4f", won, most)
	}
}

func TestABidThatAMixCannotExplainIsTakenForAnyones(t *testing.T) {
	t.Parallel()
	v := arena.View(duel.New(5, 5), []liarscard.Bid{{Count: 6}}, liarscard.Counts{2, 1, 1, 1})
	if got, want := New(v, all(Normal)).Value(duel.Call), New(v, all(Anyone)).Value(duel.Call); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

// An opening of 1 Low at a large table is nearly always settled by other players.
func TestARoundThatOthersSettleIsHalfAWinOrInAMatchAWholeOne(t *testing.T) {
	t.Parallel()
	for isMatch, want := range map[bool]float64{false: 0.5, true: 1} {
		v := openingView(t, liarscard.Variant{Deck: cards.Standard, Match: isMatch}, 20)
		if got := New(v, all(Anyone)).Value(liarscard.Bid{Count: 1}); math.Abs(got-want) > 0.05 {
			t.Errorf("match %v: got %v, want about %v", isMatch, got, want)
		}
	}
}
