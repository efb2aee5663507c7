package storage

import (
	"testing"

	"liarsbot/internal/disk/disktest"
)

func TestRatingsMoveByPlaces(t *testing.T) {
	t.Parallel()
	s := On(disktest.New())

	settle(t, s, Result{Kind: testKind, Stake: 1, Players: []Finisher{
		{User: ana, Outcome: Lost, Place: 2},
		{User: ben, Outcome: Won, Place: 1},
		{User: cleo, Outcome: Lost, Place: 3},
	}})

	got := savedTallies(t, s)
	wantEqual(t, "Ana's rating", got.Players[0].Rating, 1000)
	wantEqual(t, "Ben's rating", got.Players[1].Rating, 1016)
	wantEqual(t, "Cleo's rating", got.Players[2].Rating, 984)
	wantEqual(t, "Ana's wins against Cleo", got.Players[0].Versus[cleo].Wins, 1)
	wantEqual(t, "the number of debts", len(got.Debts), 2)
}

func TestAnUnearnedWinGainsNoRating(t *testing.T) {
	t.Parallel()
	s := On(disktest.New())
	walkover := beats(1, ana, ben)
	walkover.Players[0].Unearned = true
	settle(t, s, walkover)

	tallies := savedTallies(t, s)
	wantEqual(t, "Ana's rating", tallies.Find(testKind, ana).Rating, 1000)
	wantEqual(t, "Ben's rating", tallies.Find(testKind, ben).Rating, 984)
}
