package computer

import (
	"math"
	"reflect"
	"testing"

	"liarsbot/rules/cards"
	"liarsbot/rules/liarscard"
)

func TestReview(t *testing.T) {
	t.Parallel()
	must := func(g liarscard.Game, err error) liarscard.Game {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return g
	}

	// Seat 1 is dealt two Low cards, and seat 0 none.
	var deck cards.Pile
	if err := deck.UnmarshalText([]byte("2♣ 5♣ 2♦ 5♦ K♣ 5♥ K♦ 9♣ K♥ 9♦")); err != nil {
		t.Fatal(err)
	}
	g := must(liarscard.New(singleRound, 2))
	g = must(g.Deal(deck))
	g = must(g.Bid(1, low(2)))
	g = must(g.Bid(0, low(5)))
	if Review(g) != nil {
		t.Error("a game was reviewed before it was over")
	}

	want := []Verdict{
		{Seat: 1, Bid: low(2), Right: true, Chance: 1},
		// The chance is C(12,5) / C(47,5).
		{Seat: 0, Bid: low(5), Bluff: true, Chance: 0.000516},
		// The chance is 1 - (C(10,3)·C(37,2) + C(10,4)·37 + C(10,5)) / C(47,5).
		{Seat: 1, Call: true, Bid: low(5), Right: true, Chance: 0.942669},
	}
	got := Review(must(g.Call(1)))
	if got[0].Solved == nil {
		t.Error("the opening bid has no advice from the solved strategy")
	}

	for i := range got {
		got[i].Chance = math.Round(got[i].Chance*1e6) / 1e6
		got[i].Solved = nil
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
