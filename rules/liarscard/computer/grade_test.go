package computer

import (
	"flag"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"liarsbot/rules/cards"
	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/arena"
	"liarsbot/rules/liarscard/computer/internal/duel"
	"liarsbot/rules/liarscard/computer/internal/play"
	"liarsbot/rules/liarscard/internal/odds"
)

var gradedRounds = flag.Int("rounds", 6, "rounds of each table for TestEstimatesFlagRandomPlayAndNotHard")

var fiveEach = duel.New(5, 5)

func position(hand liarscard.Counts, bids ...liarscard.Bid) (v liarscard.SeatView) {
	arena.Policy(fiveEach, func(view liarscard.SeatView) []duel.Choice { v = view; return nil })(bids, hand)
	return v
}

// The values were worked out apart from this code.
func TestValuesAgreeWithKnownOnes(t *testing.T) {
	low := func(n int) liarscard.Bid { return liarscard.Bid{Count: n} }
	mid := func(n int) liarscard.Bid { return liarscard.Bid{Count: n, Category: liarscard.Mid} }
	for _, c := range []struct {
		view liarscard.SeatView
		want map[liarscard.Bid]float64
	}{
		{position(liarscard.Counts{1, 1, 1, 2}), map[liarscard.Bid]float64{low(1): 35.90, low(3): 35.72, low(4): 33.76, low(5): 26.35}},
		{position(liarscard.Counts{3, 1, 0, 1}), map[liarscard.Bid]float64{low(1): 58.89, low(3): 62.06, low(5): 43.16}},
		{position(liarscard.Counts{3, 1, 0, 1}, low(2)), map[liarscard.Bid]float64{duel.Call: 0, low(3): 85.88, mid(2): 40.09}},
		{position(liarscard.Counts{0, 0, 2, 3}, low(3)), map[liarscard.Bid]float64{duel.Call: 58.64, low(4): 43.36, mid(3): 30.23}},
	} {
		for move, want := range c.want {
			if g := GradeMove(c.view, move); !g.Exact || math.Abs(100*g.Made.Chance-want) > 0.01 {
				t.Errorf("%v after %v, %v: got %+v, want %v", c.view.Hand, c.view.Bids, move, g, want)
			}
		}
	}
}

// meanCost is exactly what a policy gives away in a round against Hard, over both seats.
func meanCost(g *duel.Game, own duel.Policy) (cost float64) {
	hard := arena.Policy(g, play.Solved)
	var walk func(me int, hand liarscard.Counts, bids []liarscard.Bid, reach []float64)
	walk = func(me int, hand liarscard.Counts, bids []liarscard.Bid, reach []float64) {
		total, next := 0.0, map[liarscard.Bid][]float64{}
		for i, r := range reach {
			if total += r; r == 0 {
				continue
			}
			choices := own(bids, hand)
			if len(bids)%2 != me {
				choices = hard(bids, g.Hands[1-me][i])
			}
			for _, c := range choices {
				if next[c.Move] == nil {
					next[c.Move] = make([]float64, len(reach))
				}
				next[c.Move][i] = r * c.Chance
			}
		}
		if len(bids)%2 == me {
			values, _ := Values(position(hand, bids...))
			for _, c := range own(bids, hand) {
				cost += total * c.Chance * (values[0].Chance - values[slices.IndexFunc(values, func(v Value) bool { return v.Move == c.Move })].Chance) / 2
			}
		}
		for move, reach := range next {
			if move != duel.Call {
				walk(me, hand, append(slices.Clip(bids), move), reach)
			}
		}
	}
	for me := range 2 {
		for _, hand := range g.Hands[me] {
			reach := make([]float64, len(g.Hands[1-me]))
			for i, other := range g.Hands[1-me] {
				reach[i] = 1 / (odds.Choose(52, 5) * odds.Choose(47, 5))
				for c, supply := range []int{12, 12, 12, 16} {
					reach[i] *= odds.Choose(supply, hand[c]) * odds.Choose(supply-hand[c], other[c])
				}
			}
			walk(me, hand, nil, reach)
		}
	}
	return cost
}

func TestMeanCostIsWhatIsGivenAway(t *testing.T) {
	g := duel.New(5, 5)
	counter, hard := arena.Policy(g, arena.Counter), arena.Policy(g, play.Solved)
	hards, counters, lost := 100*meanCost(g, hard), 100*meanCost(g, counter), 50-100*arena.WinRate(g, counter, hard)
	t.Logf("hard costs %.5f points a round; the counter %.5f, and it wins %.5f less than half", hards, counters, lost)
	if hards >= 0.01 || math.Abs(counters-lost) > 0.001 {
		t.Fail()
	}
}

func TestEstimatesFlagRandomPlayAndNotHard(t *testing.T) {
	spanish := liarscard.Variant{Deck: cards.Spanish, Pick: true}
	for name, hero := range map[string]play.Player{"hard": play.Hard, "random": play.Random} {
		moves, mistakes := 0.0, 0.0
		graded := func(v liarscard.SeatView, rng *rand.Rand) liarscard.Bid {
			move := hero(v, rng)
			if g := GradeMove(v, move); g.Cost() < 0 || g.Made.Chance < 0 || g.Best.Chance > 1+1e-9 {
				t.Errorf("got %+v", g)
			} else if !g.Exact {
				if moves++; g.Quality == Mistake {
					mistakes++
				}
			}
			return move
		}
		for _, table := range []arena.Table{
			{Variant: round, Seats: 2}, {Variant: round, Seats: 3}, {Variant: round, Seats: 6}, {Variant: spanish, Seats: 2}, {Variant: spanish, Seats: 4},
			{Variant: liarscard.Variant{Deck: cards.Standard, Match: true, Lives: 2}, Seats: 4},
		} {
			table.Hero, table.Others = graded, play.Normal
			if _, err := table.Net(*gradedRounds, 7); err != nil {
				t.Fatal(err)
			}
		}
		t.Logf("%s: %.1f%% of %.0f estimated moves are called mistakes", name, 100*mistakes/moves, moves)
		if share := mistakes / moves; name == "hard" && share > 0.02 || name == "random" && share < 0.5 {
			t.Fail()
		}
	}
}

// BenchmarkGrade times exact grades of openings, which are the slowest, turn about with Hard's move at three seats.
func BenchmarkGrade(b *testing.B) {
	heap := func() float64 {
		runtime.GC()
		var m runtime.MemStats
		runtime.ReadMemStats(&m)
		return float64(m.HeapAlloc) / 1e6
	}
	rng, before := rand.New(rand.NewPCG(1, 1)), heap()
	for sizes := range duel.MaxHand * duel.MaxHand {
		v := dealt(b, round, 2, rng).SeatView(1)
		v.Seats[0].Cards, v.Seats[1].Cards, v.Hand = 1+sizes/5, 1+sizes%5, v.Hand[:1+sizes%5]
		Values(v)
	}
	memory := heap() - before
	var grading, moving float64
	for b.Loop() {
		duelist, third := dealt(b, round, 2, rng).SeatView(1), dealt(b, round, 3, rng).SeatView(1)
		began := b.Elapsed()
		GradeMove(duelist, liarscard.Bid{Count: 1})
		grading += (b.Elapsed() - began).Seconds()
		began = b.Elapsed()
		Hard.Move(third, rng)
		moving += (b.Elapsed() - began).Seconds()
	}
	b.ReportMetric(grading/moving, "hard-moves")
	b.ReportMetric(memory, "MB")
}
