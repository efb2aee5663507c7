package computer

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"testing"

	"liarsbot/rules/cards"
	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/arena"
	"liarsbot/rules/liarscard/computer/internal/duel"
	"liarsbot/rules/liarscard/computer/internal/play"
)

// The opponent bid 1 Low and then 3 Low, which the solved strategy does only as a bluff.
func TestOnlyHardIsTakenToPlayTheSolvedStrategy(t *testing.T) {
	t.Parallel()
	view := arena.View(fullDuel, []liarscard.Bid{low(1), low(2), low(3)}, liarscard.Counts{1, 1, 1, 2})

	for level, wantExact := range map[Level]bool{Easy: false, Normal: false, "": false, Hard: true} {
		grade := facing(level, view).Grade(view, duel.Call)
		if isLikely := grade.Made.Chance > 0.6; grade.Exact != wantExact || isLikely != wantExact {
			t.Errorf("against %q: %+v", level, grade)
		}
	}
}

func TestAPersonWhoIsOutOfAMatchLeavesTheGradesAgainstHardExact(t *testing.T) {
	t.Parallel()
	view := arena.View(fullDuel, []liarscard.Bid{low(1), low(2), low(3)}, liarscard.Counts{1, 1, 1, 2})
	coach := facing(Hard, view)
	view.Seats = append(view.Seats, liarscard.PublicSeat{Out: true})

	if grade := coach.Grade(view, duel.Call); !grade.Exact {
		t.Errorf("got %+v", grade)
	}
}

func TestEachSeatIsTakenForWhoeverSitsThere(t *testing.T) {
	t.Parallel()
	g := readyToBid(t, singleRound, 3, rand.New(rand.NewPCG(1, 1)))
	g, _ = g.Bid(1, low(3))
	g, _ = g.Bid(2, low(4))
	view := g.SeatView(0)

	calls := map[float64]bool{}
	for _, computers := range []map[int]Level{nil, {1: Easy}, {2: Easy}, {2: Normal}, {1: Easy, 2: Easy}} {
		calls[Coach{Computers: computers}.Grade(view, duel.Call).Made.Chance] = true
	}
	if len(calls) != 5 {
		t.Errorf("five tables give only the chances %v", calls)
	}
}

func TestOnlyThePlayersOwnCardsMakeAChanceCertain(t *testing.T) {
	t.Parallel()
	tests := []struct {
		standing liarscard.Bid
		value    Value
		want     int
	}{
		{low(2), Value{Move: duel.Call, Chance: 0}, 0},
		{low(3), Value{Move: duel.Call, Chance: 0}, 1},
		{low(7), Value{Move: duel.Call, Chance: 1}, 99},
		{low(8), Value{Move: duel.Call, Chance: 1}, 100},
		{low(2), Value{Move: low(3), Chance: 0.999}, 99},
		{low(2), Value{Move: low(3), Chance: 0.486}, 49},
	}
	for _, test := range tests {
		view := arena.View(fullDuel, []liarscard.Bid{test.standing}, liarscard.Counts{2, 1, 1, 1})
		if got := test.value.Percent(view); got != test.want {
			t.Errorf("%+v after %v is shown as %d%%, want %d%%", test.value, test.standing, got, test.want)
		}
	}
}

func TestAGradeAgreesWithTheHintAtEveryKindOfTable(t *testing.T) {
	t.Parallel()
	for _, level := range []Level{Easy, Normal, ""} {
		playAndGrade := func(v liarscard.SeatView, rng *rand.Rand) liarscard.Bid {
			coach := facing(level, v)
			values, _ := coach.Values(v)
			if followed := coach.Grade(v, values[0].Move); followed.Cost() != 0 {
				t.Errorf("following the hint is graded %+v", followed)
			}
			for _, value := range values {
				isLegal := v.Auction().Check(value.Move) == nil || value.Move == duel.Call && len(v.Bids) > 0
				if inRange := value.Chance > -1e-9 && value.Chance < 1+1e-9; !isLegal || !inRange {
					t.Errorf("%+v is offered after %v", value, v.Bids)
				}
			}
			return play.Easy(v, rng)
		}

		for _, table := range []arena.Table{
			{Variant: liarscard.Variant{Deck: cards.Standard, Match: true, Lives: 2}, Seats: 3},
			{Variant: liarscard.Variant{Deck: cards.Spanish, Pick: true}, Seats: 2},
			{Variant: liarscard.Variant{Deck: cards.Standard, Decks: 1}, Seats: 10},
		} {
			table.Hero = playAndGrade
			table.Others = play.Normal
			if _, err := table.Net(2, 3); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// BenchmarkCoach times the grade of an opening bid, which has the longest search, and reports the slowest one.
func BenchmarkCoach(b *testing.B) {
	spanish := liarscard.Variant{Deck: cards.Spanish, Pick: true}
	tables := []struct {
		variant liarscard.Variant
		seats   int
	}{{singleRound, 2}, {spanish, 2}, {singleRound, 3}, {singleRound, 5}, {singleRound, 20}}

	for _, table := range tables {
		for _, level := range []Level{Easy, Normal, ""} {
			name := fmt.Sprintf("%s/%d/%s", table.variant.Deck, table.seats, cmp.Or(level, "person"))
			b.Run(name, func(b *testing.B) {
				rng := rand.New(rand.NewPCG(1, 1))
				slowest := 0.0
				for b.Loop() {
					view := readyToBid(b, table.variant, table.seats, rng).SeatView(1)
					start := b.Elapsed()
					facing(level, view).Grade(view, low(1))
					slowest = max(slowest, (b.Elapsed() - start).Seconds())
				}
				b.ReportMetric(slowest*1000, "slowest-ms")
			})
		}
	}
}

// facing returns the coach for a table at which every opponent has one level, or is a person if the level is empty.
func facing(level Level, v liarscard.SeatView) Coach {
	coach := Coach{Computers: map[int]Level{}}
	for seat := range v.Seats {
		coach.Computers[seat] = level
	}
	return coach
}

// readyToBid returns a game that has been dealt, and in which any discards have been made.
func readyToBid(t testing.TB, v liarscard.Variant, seats int, rng *rand.Rand) liarscard.Game {
	t.Helper()
	g := dealt(t, v, seats, rng)
	for seat := 0; g.Phase == liarscard.Picking; seat++ {
		var err error
		g, err = g.Discard(seat, Normal.Discard(g.SeatView(seat), rng))
		if err != nil {
			t.Fatal(err)
		}
	}
	return g
}
