package storage

import (
	"fmt"
	"testing"

	"liarsbot/internal/disk/disktest"
)

func TestRatingsMoveByPlaces(t *testing.T) {
	got := settled(t, On(disktest.New()), Result{Kind: "k", Stake: 1, Players: []Finisher{
		{User: ana, Outcome: Lost, Place: 2}, {User: ben, Outcome: Won, Place: 1}, {User: cleo, Outcome: Lost, Place: 3},
	}})
	if text := fmt.Sprint(got.Players[0].Rating, got.Players[1].Rating, got.Players[2].Rating, got.Players[0].Versus[cleo].Wins, len(got.Debts)); text != "1000 1016 984 1 2" {
		t.Error(text)
	}
}
