package computer

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"liarsbot/rules/cards"
	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/arena"
	"liarsbot/rules/liarscard/computer/internal/duel"
	"liarsbot/rules/liarscard/computer/internal/play"
)

var round = liarscard.Variant{Deck: cards.Standard}

func TestTheShippedStrategyCanHardlyBeExploited(t *testing.T) {
	var total int64
	for opener := 1; opener <= duel.MaxHand; opener++ {
		for second := 1; second <= duel.MaxHand; second++ {
			g, limit := duel.New(opener, second), 0.0002
			file, err := os.Stat(filepath.Join("internal", "play", "books", duel.FileName(opener, second)))
			if err != nil {
				t.Fatal(err)
			}
			if opener+second == 2*duel.MaxHand {
				limit = 0.00001
			}
			// Solved is what Hard samples from. A gap in it would leave Hard to
			// search, and the measure would not be of Hard.
			e := g.Exploitability(arena.Policy(g, func(v liarscard.SeatView) []duel.Choice {
				choices, sum := play.Solved(v), 0.0
				for _, c := range choices {
					sum += c.Chance
				}
				if sum != 1 {
					t.Fatalf("%v after %v: the chances add up to %v", v.Hand, v.Bids, sum)
				}
				return choices
			}))
			if total += file.Size(); e > limit || e < 0 || file.Size() > 64_000 {
				t.Errorf("%v: exploitability %.7f in %d bytes", g.Sizes, e, file.Size())
			}
		}
	}
	if total > 512_000 {
		t.Errorf("the files are %d bytes in all", total)
	}
}

// The values were worked out apart from this code.
func TestTheBestResponseAgreesWithKnownValues(t *testing.T) {
	g := duel.New(5, 5)
	counter, hard := arena.Policy(g, arena.Counter), arena.Policy(g, play.Solved)
	for name, c := range map[string]struct{ got, want, within float64 }{
		"counter's exploitability":    {g.Exploitability(counter), 0.594939, 1e-6},
		"counter against counter":     {g.Value(0, counter, counter), -0.180917, 1e-6},
		"the opener's value":          {g.Value(0, hard, hard), -0.00068, 2e-5},
		"hard's wins against counter": {arena.WinRate(g, hard, counter), 0.5444, 1e-3},
	} {
		if math.Abs(c.got-c.want) > c.within {
			t.Errorf("%s is %.7f, want %v", name, c.got, c.want)
		}
	}
}

func dealt(t testing.TB, v liarscard.Variant, seats int, rng *rand.Rand) liarscard.Game {
	t.Helper()
	g, err := liarscard.New(v, seats)
	deck := v.Deck.Cards(g.Variant.Decks)
	rng.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	if err == nil {
		g, err = g.Deal(deck)
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestHardMixesAsTheStrategySays(t *testing.T) {
	const draws = 4000
	rng, mixed := rand.New(rand.NewPCG(1, 1)), 0
	for range 10 {
		v, made := dealt(t, round, 2, rng).SeatView(1), map[liarscard.Bid]float64{}
		for range draws {
			made[Hard.Move(v, rng)] += 1.0 / draws
		}
		for _, c := range play.Solved(v) {
			if math.Abs(made[c.Move]-c.Chance) > 0.03 {
				t.Errorf("with %v, %v is made %.3f of the time, want %.3f", v.Hand, c.Move, made[c.Move], c.Chance)
			}
		}
		mixed += len(made) - 1
	}
	if mixed == 0 {
		t.Error("no hand mixed its moves")
	}
}

func TestEveryLevelPlaysEveryVariantLegally(t *testing.T) {
	for options := range 8 {
		v := liarscard.Variant{Deck: []cards.Deck{cards.Standard, cards.Spanish}[options&1], Pick: options&2 != 0, Match: options&4 != 0}
		for _, level := range []Level{Easy, Normal, Hard} {
			// Ten seats and one deck leave almost no card undealt.
			for _, seats := range []int{2, 3, 10} {
				if v.Decks = 0; seats == 10 && options == 0 {
					v.Decks = 1
				}
				if _, err := (arena.Table{Variant: v, Seats: seats, Hero: level.Move, Others: play.Random}).Net(2, 1); err != nil {
					t.Errorf("%s at %d seats of %+v: %v", level, seats, v, err)
				}
			}
			if g := dealt(t, v, 2, rand.New(rand.NewPCG(2, 2))); v.Pick {
				if _, err := g.Discard(0, level.Discard(g.SeatView(0), rand.New(rand.NewPCG(3, 3)))); err != nil {
					t.Errorf("%s's discard: %v", level, err)
				}
			}
		}
	}
}

// The full table takes minutes; this catches a search that has gone wrong.
func TestTheLevelsAreInOrder(t *testing.T) {
	for name, table := range map[string]arena.Table{
		"hard among counters": {Variant: round, Seats: 4, Hero: play.Hard, Others: play.Counter},
		"hard among normal":   {Variant: round, Seats: 3, Hero: play.Hard, Others: play.Normal},
		"normal against easy": {Variant: round, Seats: 2, Hero: play.Normal, Others: play.Easy},
	} {
		if score, err := table.Net(300, 1); err != nil || score.Mean < 0.1 {
			t.Errorf("%s nets %v, %v", name, score, err)
		}
	}
}

func TestReview(t *testing.T) {
	g, _ := liarscard.New(round, 2)
	var deck cards.Pile
	if err := deck.UnmarshalText([]byte("2♣ 5♣ 2♦ 5♦ K♣ 5♥ K♦ 9♣ K♥ 9♦")); err != nil {
		t.Fatal(err)
	}
	g, _ = g.Deal(deck)
	g, _ = g.Bid(1, liarscard.Bid{Count: 2})
	g, _ = g.Bid(0, liarscard.Bid{Count: 5})
	if Review(g) != nil {
		t.Error("a game still open was reviewed")
	}
	g, _ = g.Call(1)
	var got []string
	for _, v := range Review(g) {
		got = append(got, fmt.Sprintf("%d %v %v %v %.6f %v", v.Seat, v.Call, v.Bid, v.Right, v.Chance, v.Bluff))
	}
	// C(12,5)/C(47,5), and 1 - (C(10,3)C(37,2) + C(10,4)37 + C(10,5))/C(47,5).
	want := []string{"1 false 2 Low true 1.000000 false", "0 false 5 Low false 0.000516 true", "1 true 5 Low true 0.942669 false"}
	if !reflect.DeepEqual(got, want) || Review(g)[0].Solved == nil {
		t.Errorf("got %q", got)
	}
}

// BenchmarkHardMove is the opening bid, the slowest since the most play follows it.
func BenchmarkHardMove(b *testing.B) {
	for _, c := range []struct {
		deck  cards.Deck
		seats int
	}{{cards.Standard, 3}, {cards.Standard, 8}, {cards.Standard, 20}, {cards.Spanish, 20}} {
		b.Run(fmt.Sprint(c.deck, c.seats), func(b *testing.B) {
			rng := rand.New(rand.NewPCG(1, 1))
			v := dealt(b, liarscard.Variant{Deck: c.deck}, c.seats, rng).SeatView(1)
			for b.Loop() {
				Hard.Move(v, rng)
			}
		})
	}
}
