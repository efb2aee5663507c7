package computer

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"liarsbot/rules/cards"
	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/arena"
	"liarsbot/rules/liarscard/computer/internal/duel"
	"liarsbot/rules/liarscard/computer/internal/play"
)

var singleRound = liarscard.Variant{Deck: cards.Standard}

// The tests share the duel with full hands, so that its payoffs are worked out only once.
var (
	fullDuel      = duel.New(duel.MaxHand, duel.MaxHand)
	hardPolicy    = arena.Policy(fullDuel, play.Solved)
	counterPolicy = arena.Policy(fullDuel, arena.Counter)
)

// dealt returns a game whose first round has just been dealt. Seat 1 is to open.
func dealt(t testing.TB, v liarscard.Variant, seats int, rng *rand.Rand) liarscard.Game {
	t.Helper()
	g, err := liarscard.New(v, seats)
	if err != nil {
		t.Fatal(err)
	}

	deck := v.Deck.Cards(g.Variant.Decks)
	rng.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	g, err = g.Deal(deck)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestTheShippedStrategyCanHardlyBeExploited(t *testing.T) {
	t.Parallel()

	// Hard searches wherever the solved strategy has a gap. The figure would then not be
	// Hard's exploitability, so the strategy must be complete in every position that it reaches.
	solvedWithNoGaps := func(v liarscard.SeatView) []duel.Choice {
		choices := play.Solved(v)
		sum := 0.0
		for _, choice := range choices {
			sum += choice.Chance
		}
		if sum != 1 {
			t.Fatalf("%v after %v: the chances add up to %v", v.Hand, v.Bids, sum)
		}
		return choices
	}

	for opener := 1; opener <= duel.MaxHand; opener++ {
		for second := 1; second <= duel.MaxHand; second++ {
			g := duel.New(opener, second)
			limit := 0.0002
			if g.Sizes == fullDuel.Sizes {
				g = fullDuel
				limit = 0.00001
			}

			exploitability := g.Exploitability(arena.Policy(g, solvedWithNoGaps))
			if exploitability < 0 || exploitability > limit {
				t.Errorf("hands %v: the exploitability is %.7f", g.Sizes, exploitability)
			}
		}
	}
}

func TestTheShippedStrategyIsSmall(t *testing.T) {
	t.Parallel()
	const (
		mostBytesEach  = 64_000
		mostBytesInAll = 512_000
	)

	var total int64
	for opener := 1; opener <= duel.MaxHand; opener++ {
		for second := 1; second <= duel.MaxHand; second++ {
			file, err := os.Stat(filepath.Join("internal", "play", "books", duel.FileName(opener, second)))
			if err != nil {
				t.Fatal(err)
			}
			if file.Size() > mostBytesEach {
				t.Errorf("%s is %d bytes", file.Name(), file.Size())
			}
			total += file.Size()
		}
	}

	if total > mostBytesInAll {
		t.Errorf("the files are %d bytes in all", total)
	}
}

// The wanted values were worked out independently of this code.
func TestTheBestResponseAgreesWithKnownValues(t *testing.T) {
	t.Parallel()
	tests := []struct {
		name              string
		got, want, within float64
	}{
		{"the counter's exploitability", fullDuel.Exploitability(counterPolicy), 0.594939, 1e-6},
		{"the opener's value between counters", fullDuel.Value(0, counterPolicy, counterPolicy), -0.180917, 1e-6},
		{"the opener's value in perfect play", fullDuel.Value(0, hardPolicy, hardPolicy), -0.00068, 2e-5},
		{"Hard's win rate against the counter", arena.WinRate(fullDuel, hardPolicy, counterPolicy), 0.5444, 1e-3},
	}
	for _, test := range tests {
		if math.Abs(test.got-test.want) > test.within {
			t.Errorf("%s is %.7f, want %v", test.name, test.got, test.want)
		}
	}
}

func TestHardMixesAsTheStrategySays(t *testing.T) {
	t.Parallel()
	const (
		hands = 10
		draws = 4000
	)

	rng := rand.New(rand.NewPCG(1, 1))
	mixed := false
	for range hands {
		view := dealt(t, singleRound, 2, rng).SeatView(1)
		shares := map[liarscard.Bid]float64{}
		for range draws {
			shares[Hard.Move(view, rng)] += 1.0 / draws
		}
		if len(shares) > 1 {
			mixed = true
		}

		for _, choice := range play.Solved(view) {
			share := shares[choice.Move]
			if math.Abs(share-choice.Chance) > 0.03 {
				t.Errorf("with %v, %v is made %.3f of the time, want %.3f",
					view.Hand, choice.Move, share, choice.Chance)
			}
		}
	}

	if !mixed {
		t.Error("no hand mixed its moves")
	}
}

func TestEveryLevelPlaysEveryVariantLegally(t *testing.T) {
	t.Parallel()
	for _, deck := range []cards.Deck{cards.Standard, cards.Spanish} {
		for _, pick := range []bool{false, true} {
			for _, match := range []bool{false, true} {
				for _, level := range []Level{Easy, Normal, Hard} {
					checkPlaysLegally(t, level, liarscard.Variant{Deck: deck, Pick: pick, Match: match})
				}
			}
		}
	}
}

func checkPlaysLegally(t *testing.T, level Level, v liarscard.Variant) {
	t.Helper()
	for _, seats := range []int{2, 3, 10} {
		table := arena.Table{Variant: v, Seats: seats, Hero: level.Move, Others: play.Random}
		if v == singleRound && seats == 10 {
			// Ten seats and one deck leave almost no card undealt, which makes the hidden hands hard to sample.
			table.Variant.Decks = 1
		}
		if _, err := table.Net(2, 1); err != nil {
			t.Errorf("%s at %d seats of %+v: %v", level, seats, table.Variant, err)
		}
	}

	// An arena.Table discards for its players, so the level's own discard is tried here.
	if v.Pick {
		g := dealt(t, v, 2, rand.New(rand.NewPCG(2, 2)))
		discard := level.Discard(g.SeatView(0), rand.New(rand.NewPCG(3, 3)))
		if _, err := g.Discard(0, discard); err != nil {
			t.Errorf("%s's discard: %v", level, err)
		}
	}
}

// Measuring the levels properly takes minutes. This small sample catches a search that has gone badly wrong.
func TestTheLevelsAreInOrder(t *testing.T) {
	t.Parallel()
	tables := map[string]arena.Table{
		"hard among counters": {Variant: singleRound, Seats: 4, Hero: play.Hard, Others: play.Counter},
		"hard among normal":   {Variant: singleRound, Seats: 3, Hero: play.Hard, Others: play.Normal},
		"normal against easy": {Variant: singleRound, Seats: 2, Hero: play.Normal, Others: play.Easy},
	}
	for name, table := range tables {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			score, err := table.Net(300, 1)
			if err != nil {
				t.Fatal(err)
			}
			if score.Mean < 0.1 {
				t.Errorf("the stronger player nets only %v", score)
			}
		})
	}
}

// BenchmarkHardMove times the opening bid, which is the slowest move because the most play follows it.
func BenchmarkHardMove(b *testing.B) {
	tables := []struct {
		deck  cards.Deck
		seats int
	}{
		{cards.Standard, 3},
		{cards.Standard, 8},
		{cards.Standard, 20},
		{cards.Spanish, 20},
	}
	for _, table := range tables {
		b.Run(fmt.Sprint(table.deck, table.seats), func(b *testing.B) {
			rng := rand.New(rand.NewPCG(1, 1))
			view := dealt(b, liarscard.Variant{Deck: table.deck}, table.seats, rng).SeatView(1)
			for b.Loop() {
				Hard.Move(view, rng)
			}
		})
	}
}
