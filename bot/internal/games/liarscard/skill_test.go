package liarscard

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"liarsbot/bot/internal/game"
	engine "liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
)

var simulatedPlayers = flag.Int("players", 0, "players of each kind who play 30 dailies, or 0 for a quick run")

// A simulatedPlayer chooses a move in a daily.
type simulatedPlayer func(engine.SeatView, *rand.Rand) engine.Bid

func legalMoves(v engine.SeatView) []engine.Bid {
	moves := v.Auction().Raises()
	if len(v.Bids) > 0 {
		moves = append(moves, engine.Bid{})
	}
	return moves
}

func playAtRandom(v engine.SeatView, rng *rand.Rand) engine.Bid {
	moves := legalMoves(v)
	return moves[rng.IntN(len(moves))]
}

// withWeakness returns a player who plays as hard does, except that one time in three
// they make a move of the given kind of loss if one is to hand.
func withWeakness(kind lossKind) simulatedPlayer {
	return func(v engine.SeatView, rng *rand.Rand) engine.Bid {
		sound := computer.Hard.Move(v, rng)
		raises := v.Auction().Raises()
		if rng.IntN(3) > 0 || len(raises) == 0 {
			return sound
		}

		smallRaise := raises[rng.IntN(min(3, len(raises)))]
		switch {
		case kind == calledTooSoon && len(v.Bids) > 0:
			return engine.Bid{}
		case kind == raisedTooLong && isCall(sound), kind == choseWrongRaise && !isCall(sound):
			return smallRaise
		}
		return sound
	}
}

var firstDay = time.Date(2027, time.March, 1, 0, 0, 0, 0, time.UTC)

// playDailies returns the record of a player who has played the daily on that many days, in a server of their own.
func playDailies(t *testing.T, player simulatedPlayer, server, days int) playerRecord {
	t.Helper()
	rng := rand.New(rand.NewPCG(uint64(server), 1))
	var record playerRecord
	for day := range days {
		attempt, err := newDailyAttempt(1, game.ID(server), firstDay.AddDate(0, 0, day))
		record.Attempt = attempt
		for err == nil && !attempt.isOver() {
			if attempt.isRoundOver() {
				err = attempt.next(&record)
			} else {
				err = attempt.move(&record, player(attempt.Game.SeatView(attempt.Seat), rng))
			}
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return record
}

// playMonths returns the dailies of several players of one kind, who have each played for dailiesKept days.
func playMonths(t *testing.T, player simulatedPlayer) [][]dailySummary {
	const quickRun = 2
	var months [][]dailySummary
	for server := range max(*simulatedPlayers, quickRun) {
		months = append(months, playDailies(t, player, server, dailiesKept).Dailies)
	}
	return months
}

func allPlay(dailies []dailySummary) playSummary {
	return playBetween(dailies, time.Time{}, dailies[len(dailies)-1].Day)
}

func TestOurOwnPlayersGetTheirLevelsAndAreNotToldThatTheyHaveChanged(t *testing.T) {
	t.Parallel()
	players := map[string]simulatedPlayer{
		"hard":   computer.Hard.Move,
		"normal": computer.Normal.Move,
		"easy":   computer.Easy.Move,
		"random": playAtRandom,
	}
	for _, want := range skillLevels {
		t.Run(want.name, func(t *testing.T) {
			t.Parallel()
			months := playMonths(t, players[want.name])

			var right, looks, changes int
			var rightAfterAWeek, wrongAfterAWeek int
			for _, month := range months {
				if got, isClear := allPlay(month).level(); isClear && got == want {
					right++
				}
				if got, isClear := allPlay(month[:7]).level(); isClear && got == want {
					rightAfterAWeek++
				} else if isClear {
					wrongAfterAWeek++
				}

				for day := 14; day <= len(month); day += 7 {
					change := trendOf(allPlay(month[day-14:day-7]), allPlay(month[day-7:day]))
					looks++
					if change == improved || change == worsened {
						changes++
					}
				}
			}

			all := allPlay(slices.Concat(months...))
			mean, standardError := all.meanCost()
			deviation := standardError * math.Sqrt(float64(all.Decisions))
			t.Logf("mean cost %.2f ± %.2f, deviation %.1f", mean, standardError, deviation)
			t.Logf("of %d players, %d get their level; after a week %d do, and %d get another",
				len(months), right, rightAfterAWeek, wrongAfterAWeek)
			t.Logf("%d of %d looks show a change", changes, looks)

			if math.Abs(mean-want.meanCost) > 3*standardError+0.05 || math.Abs(deviation-want.deviation) > 3 {
				t.Errorf("the level is given as %+v", want)
			}
			if 10*right < 9*len(months) || 20*changes > looks {
				t.Error("too many players are misjudged")
			}
		})
	}
}

func TestAPlantedWeaknessIsNamed(t *testing.T) {
	t.Parallel()
	for _, want := range lossKinds {
		t.Run(string(want), func(t *testing.T) {
			t.Parallel()
			months := playMonths(t, withWeakness(want))
			var right, wrong int
			for _, month := range months {
				if got, isClear := allPlay(month).weakness(); isClear && got == want {
					right++
				} else if isClear {
					wrong++
				}
			}

			t.Logf("of %d players, %d are told that weakness, and %d another", len(months), right, wrong)
			if 10*right < 9*len(months) || wrong > 0 {
				t.Error("too many players are misjudged")
			}
		})
	}
}

// summaryOf returns the summary of n decisions, of which one in every few has the given cost.
func summaryOf(n, every, cost int) playSummary {
	costly := n / every
	return playSummary{Decisions: n, Losses: map[lossKind]loss{calledTooSoon: {costly * cost, costly * cost * cost}}}
}

func TestNothingIsConcludedFromTooLittle(t *testing.T) {
	t.Parallel()
	few := summaryOf(leastDecisions-1, 1, 40)
	many := summaryOf(60, 10, 10)
	if _, isClear := few.level(); isClear {
		t.Error("a few decisions give a level")
	}
	if _, isClear := few.weakness(); isClear {
		t.Error("a few decisions give a weakness")
	}
	if trendOf(few, many) != tooFewToCompare || trendOf(many, few) != tooFewToCompare {
		t.Error("a few decisions give a trend")
	}

	// One blunder is all of this player's cost, and could be any player's.
	oneBlunder := summaryOf(30, 30, 90)
	if _, isClear := oneBlunder.level(); isClear {
		t.Error("one blunder gives a level")
	}
	if _, isClear := oneBlunder.weakness(); isClear {
		t.Error("one blunder gives a weakness")
	}
	if _, isClear := summaryOf(300, 10, 1).weakness(); isClear {
		t.Error("rounding gives a weakness")
	}
}

func TestARealChangeIsToldInItsDirection(t *testing.T) {
	t.Parallel()
	weak := summaryOf(60, 2, 20)
	strong := summaryOf(60, 10, 10)
	got := []trend{trendOf(weak, strong), trendOf(strong, weak), trendOf(weak, summaryOf(60, 3, 20))}
	if !slices.Equal(got, []trend{improved, worsened, noClearChange}) {
		t.Errorf("got %v", got)
	}
}

func TestAForcedMoveIsNoDecision(t *testing.T) {
	t.Parallel()
	attempt, err := newDailyAttempt(1, 1, firstDay)
	if err != nil {
		t.Fatal(err)
	}
	view := attempt.Game.SeatView(attempt.Seat)
	view.Bids = []engine.Claim{{Bid: engine.Bid{Count: 10, Category: engine.Figure}}}

	var s playSummary
	s.count(gradedMove{Decision: computer.Decision{View: view}, Grade: computer.Grade{Exact: true}})
	if s.Decisions != 0 {
		t.Errorf("got %+v", s)
	}
}

func TestWhatIsKeptOfAPlayerIsBounded(t *testing.T) {
	t.Parallel()
	record := playDailies(t, playAtRandom, 1, dailiesKept+3)
	if len(record.Dailies) != dailiesKept || len(record.CostlyMoves) != costlyMovesKept {
		t.Errorf("%d dailies and %d costly moves are kept", len(record.Dailies), len(record.CostlyMoves))
	}
	if newest := record.Dailies[dailiesKept-1]; !newest.Day.Equal(record.LastResult.Day) {
		t.Errorf("the newest daily that is kept is from %v", newest.Day)
	}
	// Random play throws away most of a round often enough to fill the list.
	if cheapest := record.CostlyMoves[costlyMovesKept-1]; cheapest.Cost < 60 {
		t.Errorf("a move that cost only %d is kept", cheapest.Cost)
	}
	if err := record.Check(); err != nil {
		t.Error(err)
	}
}
