package play_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"liarsbot/rules/cards"
	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/arena"
	"liarsbot/rules/liarscard/computer/internal/play"
)

// The coach is true of a computer only for as long as that computer's Habit says what it really does.
func TestEachHabitIsWhatItsPlayerDoes(t *testing.T) {
	t.Parallel()
	players := map[string]struct {
		player play.Player
		habit  play.Habit
	}{
		"easy":    {play.Easy, play.EasyHabit},
		"normal":  {play.Normal, play.NormalHabit},
		"counter": {play.Counter, play.CounterHabit},
		"jumper":  {play.Jumper, play.JumperHabit},
	}
	views := someViews(t)

	for name, p := range players {
		rng := rand.New(rand.NewPCG(1, 2))
		for _, v := range views {
			const samples = 500
			misses := map[liarscard.Bid]float64{}
			for range samples {
				misses[p.player(v, rng)] += 1.0 / samples
			}

			held := liarscard.Count(v.Hand)
			sum := 0.0
			for _, choice := range p.habit(play.NewTurn(v, len(v.Hand)).After(v.Auction().Standing), &held) {
				misses[choice.Move] -= choice.Chance
				sum += choice.Chance
			}

			if math.Abs(sum-1) > 1e-9 {
				t.Errorf("%s with %v after %v: the chances add up to %v", name, v.Hand, v.Bids, sum)
			}
			for move, miss := range misses {
				// This is four standard errors of an even chance.
				if math.Abs(miss) > 0.09 {
					t.Errorf("%s with %v after %v: %v is out by %.2f", name, v.Hand, v.Bids, move, miss)
				}
			}
		}
	}
}

// someViews returns positions from several kinds of table.
func someViews(t *testing.T) []liarscard.SeatView {
	var views []liarscard.SeatView
	collect := func(v liarscard.SeatView, rng *rand.Rand) liarscard.Bid {
		views = append(views, v)
		return play.Easy(v, rng)
	}

	for _, table := range []arena.Table{
		{Variant: liarscard.Variant{Deck: cards.Standard, Match: true}, Seats: 2},
		{Variant: liarscard.Variant{Deck: cards.Spanish}, Seats: 4},
	} {
		table.Hero = collect
		table.Others = play.Easy
		if _, err := table.Net(8, 1); err != nil {
			t.Fatal(err)
		}
	}
	return views
}

func TestKeptIsWhatDiscardLeaves(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 1))
	variant := liarscard.Variant{Deck: cards.Spanish, Decks: 2, Pick: true}
	deck := variant.Deck.Cards(variant.Decks)

	for range 200 {
		rng.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		drawn := deck[:3+rng.IntN(6)]
		thrown := play.Discard(liarscard.SeatView{Public: liarscard.Public{Variant: variant}, Hand: drawn})

		var left cards.Pile
		for i, card := range drawn {
			if !slices.Contains(thrown, i) {
				left = append(left, card)
			}
		}
		if got := play.Kept(liarscard.Count(drawn), variant.Discards()); got != liarscard.Count(left) {
			t.Errorf("of %v, Kept gives %v, and Discard leaves %v", drawn, got, left)
		}
	}
}
