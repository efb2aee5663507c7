package forecast

import (
	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/duel"
	"liarsbot/rules/liarscard/computer/internal/play"
)

// A Mix is the ways in which an opponent may play. The opponent keeps to one of them for a whole round.
type Mix struct {
	ways []way
	// solvedShare is the share of the solved strategy, which is left out of a round that has not been solved.
	solvedShare float64
	// strayChance is how often a player who follows a habit makes any legal move instead.
	strayChance float64
}

// A way is how one of the simple players plays.
type way struct {
	habit play.Habit
	// share is the relative number of opponents who are taken to play this way, before any bid is seen.
	share float64
	// discardsAtRandom is false for a player who discards as play.Discard does.
	discardsAtRandom bool
}

var (
	// Easy is exactly how play.Easy plays.
	Easy = &Mix{ways: []way{{habit: play.EasyHabit, share: 1, discardsAtRandom: true}}}

	// Normal is exactly how play.Normal plays.
	Normal = &Mix{ways: []way{{habit: play.NormalHabit, share: 1}}}

	// Anyone is for an opponent whose way of playing is not known. It leaves out
	// play.Bluffer, and must never be tuned against it, so that the bluffer stays a fair test.
	Anyone = &Mix{
		ways: []way{
			{habit: play.NormalHabit, share: 1},
			{habit: play.EasyHabit, share: 1.25, discardsAtRandom: true},
			{habit: play.CounterHabit, share: 1.5},
			{habit: play.JumperHabit, share: 1},
		},
		solvedShare: 1,
		strayChance: 0.15,
	}
)

// strayWeight returns how likely a stray move is, compared with a call. People
// seldom lift the count far, so the weight falls with the square of the lift.
func strayWeight(standing, move liarscard.Bid) float64 {
	if move == duel.Call {
		return 1
	}
	lift := float64(max(move.Count-standing.Count, 1))
	return 1 / (lift * lift)
}
