package main

import (
	"math"
	"testing"

	"liarsbot/rules/liarscard/computer/internal/play"
)

func TestTheScoresOfAKnownRecord(t *testing.T) {
	t.Parallel()
	// The first bin said 25% and won half. The second said 100% and won.
	r := record{{said: 0.25, happened: 1}, {said: 0.25}, {said: 1, happened: 1}, {said: 1, happened: 1}}
	gap, _ := r.gap()
	if math.Abs(gap-12.5) > 1e-9 || math.Abs(r.brier()-0.15625) > 1e-9 {
		t.Errorf("got %v", r)
	}
}

func TestChancesAreTrueOnlyOfTheOpponentWhoIsThere(t *testing.T) {
	t.Parallel()
	normalTakenForEasy := easy
	normalTakenForEasy.player = play.Normal

	tests := map[string]struct {
		trial  trial
		isTrue bool
	}{
		"easy":             {trial{seats: 2, opponent: easy, graded: play.Normal}, true},
		"normal":           {trial{seats: 2, opponent: normal, graded: beginner}, true},
		"two normals":      {trial{seats: 3, opponent: normal, graded: play.Normal}, true},
		"another computer": {trial{seats: 2, opponent: normalTakenForEasy, graded: beginner}, false},
	}
	for name, test := range tests {
		calls, bids, err := test.trial.run(1500, 300, 1)
		if err != nil {
			t.Fatal(err)
		}

		callGap, callNoise := calls.gap()
		bidGap, bidNoise := bids.gap()
		if isTrue := callGap < callNoise+2 && bidGap < bidNoise+4; isTrue != test.isTrue {
			t.Errorf("%s: calls %v; bids %v", name, calls, bids)
		}
	}
}
