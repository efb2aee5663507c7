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

func low(count int) liarscard.Bid { return liarscard.Bid{Count: count, Category: liarscard.Low} }

func mid(count int) liarscard.Bid { return liarscard.Bid{Count: count, Category: liarscard.Mid} }

// The wanted values were worked out independently of this code.
func TestValuesAgreeWithKnownOnes(t *testing.T) {
	t.Parallel()
	tests := []struct {
		hand       liarscard.Counts
		bids       []liarscard.Bid
		percentWon map[liarscard.Bid]float64
	}{
		{
			hand:       liarscard.Counts{1, 1, 1, 2},
			percentWon: map[liarscard.Bid]float64{low(1): 35.90, low(3): 35.72, low(4): 33.76, low(5): 26.35},
		},
		{
			hand:       liarscard.Counts{3, 1, 0, 1},
			percentWon: map[liarscard.Bid]float64{low(1): 58.89, low(3): 62.06, low(5): 43.16},
		},
		{
			hand:       liarscard.Counts{3, 1, 0, 1},
			bids:       []liarscard.Bid{low(2)},
			percentWon: map[liarscard.Bid]float64{duel.Call: 0, low(3): 85.88, mid(2): 40.09},
		},
		{
			hand:       liarscard.Counts{0, 0, 2, 3},
			bids:       []liarscard.Bid{low(3)},
			percentWon: map[liarscard.Bid]float64{duel.Call: 58.64, low(4): 43.36, mid(3): 30.23},
		},
	}
	for _, test := range tests {
		view := arena.View(fullDuel, test.bids, test.hand)
		for move, want := range test.percentWon {
			grade := GradeMove(view, move)
			if !grade.Exact || math.Abs(100*grade.Made.Chance-want) > 0.01 {
				t.Errorf("%v after %v, %v: got %+v, want %v", view.Hand, test.bids, move, grade, want)
			}
		}
	}
}

// The costs of a player's moves must add up to the share of wins that the player gives away against perfect play.
func TestMeanCostIsWhatIsGivenAway(t *testing.T) {
	t.Parallel()
	hardsCost := 100 * meanCost(hardPolicy)
	countersCost := 100 * meanCost(counterPolicy)
	givenAway := 50 - 100*arena.WinRate(fullDuel, counterPolicy, hardPolicy)
	t.Logf("hard costs %.5f points a round; the counter %.5f, and it wins %.5f less than half",
		hardsCost, countersCost, givenAway)

	if hardsCost >= 0.01 {
		t.Error("Hard's moves are graded as costly")
	}
	if math.Abs(countersCost-givenAway) > 0.001 {
		t.Error("the counter's costs do not add up to the wins that it gives away")
	}
}

// meanCost returns the exact mean of the total cost of a policy's moves, in a round
// against Hard with full hands. The policy opens half the time.
func meanCost(policy duel.Policy) float64 {
	total := 0.0
	for player, hands := range fullDuel.Hands {
		for _, hand := range hands {
			var chances []float64
			for _, hardsHand := range fullDuel.Hands[1-player] {
				chances = append(chances, dealChance(hand, hardsHand))
			}

			graded := gradedPlayer{policy: policy, player: player, hand: hand}
			total += graded.costFrom(nil, chances)
		}
	}
	return total / 2
}

// dealChance returns the chance that two players are dealt these hands of five cards.
func dealChance(a, b liarscard.Counts) float64 {
	chance := 1 / (odds.Choose(52, 5) * odds.Choose(47, 5))
	for category, supply := range []int{12, 12, 12, 16} {
		chance *= odds.Choose(supply, a[category]) * odds.Choose(supply-a[category], b[category])
	}
	return chance
}

// A gradedPlayer follows a policy with one hand, in a duel against Hard.
type gradedPlayer struct {
	policy duel.Policy
	// player is 0 if the graded player opens, and 1 if Hard opens.
	player int
	hand   liarscard.Counts
}

// costFrom returns the expected cost of the player's moves from the position after bids onwards.
// For each hand that Hard could hold, chances gives the chance of that deal followed by those bids.
func (p gradedPlayer) costFrom(bids []liarscard.Bid, chances []float64) float64 {
	playerMoves := duel.PlayerToMove(len(bids)) == p.player

	var choices []duel.Choice
	costOfTurn := 0.0
	if playerMoves {
		choices = p.policy(bids, p.hand)
		costOfTurn = meanCostOfChoices(arena.View(fullDuel, bids, p.hand), choices)
	}

	cost := 0.0
	chancesAfter := map[liarscard.Bid][]float64{}
	for i, hardsHand := range fullDuel.Hands[1-p.player] {
		if chances[i] == 0 {
			continue
		}
		cost += chances[i] * costOfTurn

		if !playerMoves {
			choices = hardPolicy(bids, hardsHand)
		}
		for _, choice := range choices {
			if choice.Move == duel.Call {
				continue
			}
			if chancesAfter[choice.Move] == nil {
				chancesAfter[choice.Move] = make([]float64, len(chances))
			}
			chancesAfter[choice.Move][i] = chances[i] * choice.Chance
		}
	}

	for bid, after := range chancesAfter {
		cost += p.costFrom(append(slices.Clip(bids), bid), after)
	}
	return cost
}

// meanCostOfChoices returns the cost of the moves made in one position, weighted by how often each is made.
func meanCostOfChoices(view liarscard.SeatView, choices []duel.Choice) float64 {
	values, _ := Values(view)
	best := values[0]

	cost := 0.0
	for _, choice := range choices {
		made := slices.IndexFunc(values, func(value Value) bool { return value.Move == choice.Move })
		cost += choice.Chance * (best.Chance - values[made].Chance)
	}
	return cost
}

func TestEstimatesFlagRandomPlayAndNotHard(t *testing.T) {
	t.Parallel()
	t.Run("hard", func(t *testing.T) {
		t.Parallel()
		if shareOfMistakes(t, play.Hard) > 0.02 {
			t.Error("too many of Hard's moves are called mistakes")
		}
	})
	t.Run("random", func(t *testing.T) {
		t.Parallel()
		if shareOfMistakes(t, play.Random) < 0.5 {
			t.Error("too few random moves are called mistakes")
		}
	})
}

// shareOfMistakes grades a player's moves at several kinds of table. Of the moves whose
// grades are estimates, it returns the share that are called mistakes.
func shareOfMistakes(t *testing.T, player play.Player) float64 {
	var estimated, mistakes float64
	playAndGrade := func(v liarscard.SeatView, rng *rand.Rand) liarscard.Bid {
		move := player(v, rng)
		grade := GradeMove(v, move)

		chancesInRange := grade.Made.Chance >= 0 && grade.Best.Chance <= 1+1e-9
		if grade.Cost() < 0 || !chancesInRange {
			t.Errorf("the grade %+v is impossible", grade)
		}
		if !grade.Exact {
			estimated++
			if grade.Quality == Mistake {
				mistakes++
			}
		}
		return move
	}

	spanish := liarscard.Variant{Deck: cards.Spanish, Pick: true}
	match := liarscard.Variant{Deck: cards.Standard, Match: true, Lives: 2}
	tables := []arena.Table{
		{Variant: singleRound, Seats: 2},
		{Variant: singleRound, Seats: 3},
		{Variant: singleRound, Seats: 6},
		{Variant: spanish, Seats: 2},
		{Variant: spanish, Seats: 4},
		{Variant: match, Seats: 4},
	}
	for _, table := range tables {
		table.Hero = playAndGrade
		table.Others = play.Normal
		if _, err := table.Net(*gradedRounds, 7); err != nil {
			t.Fatal(err)
		}
	}

	t.Logf("%.1f%% of %.0f estimated moves are called mistakes", 100*mistakes/estimated, estimated)
	return mistakes / estimated
}

func heapMegabytes() float64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}

// BenchmarkGrade times the exact grade of an opening bid, which is the slowest exact grade. It
// reports that time as a multiple of Hard's move at three seats, and times the two in turn so
// that a busy machine slows both alike. It also reports the memory that the solved strategies take.
func BenchmarkGrade(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))

	// Valuing one position for each pair of hand sizes loads every strategy.
	heapBefore := heapMegabytes()
	for second := 1; second <= duel.MaxHand; second++ {
		for opener := 1; opener <= duel.MaxHand; opener++ {
			view := dealt(b, singleRound, 2, rng).SeatView(1)
			view.Seats[0].Cards = second
			view.Seats[1].Cards = opener
			view.Hand = view.Hand[:opener]
			Values(view)
		}
	}
	memory := heapMegabytes() - heapBefore

	var grading, moving float64
	for b.Loop() {
		atTwoSeats := dealt(b, singleRound, 2, rng).SeatView(1)
		atThreeSeats := dealt(b, singleRound, 3, rng).SeatView(1)

		start := b.Elapsed()
		GradeMove(atTwoSeats, low(1))
		grading += (b.Elapsed() - start).Seconds()

		start = b.Elapsed()
		Hard.Move(atThreeSeats, rng)
		moving += (b.Elapsed() - start).Seconds()
	}

	b.ReportMetric(grading/moving, "hard-moves")
	b.ReportMetric(memory, "MB")
}
