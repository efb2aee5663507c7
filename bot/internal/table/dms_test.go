package table_test

import (
	"testing"

	"liarsbot/bot/internal/table"
	"liarsbot/bot/testdata/highcard"
)

// replaceHandInFlight has Ben swap his card while the DM with his first card is on its way, and returns that DM.
func replaceHandInFlight(r *rig) (first table.PendingDM) {
	r.MarkSent(r.last, 0)
	for _, dm := range r.PendingDMs(r.last) {
		if dm.User == ben {
			first = dm
		}
	}
	r.did(r.Act(r.as(ben), highcard.Choose(true)))
	return first
}

func TestANewerHandWaitsUntilItsMoveHasBeenPosted(t *testing.T) {
	t.Parallel()
	posts := map[string]struct {
		try       func(*rig)
		wantHands int
	}{
		"is on its way": {try: func(*rig) {}, wantHands: 0},
		"has been sent": {try: func(r *rig) { r.MarkSent(r.last, 0) }, wantHands: 1},
		"has failed":    {try: func(r *rig) { r.MarkDelayed(r.last) }, wantHands: 1},
	}
	for name, post := range posts {
		r := newRig(t, 0)
		first := replaceHandInFlight(r)
		post.try(r)
		c, _ := r.MarkDM(first, table.DMDelayed)
		if dms := r.PendingDMs(c); len(dms) != post.wantHands {
			t.Errorf("when the post %s, %d hands are handed over", name, len(dms))
		}
	}
}

func TestTheRefusalOfAnOldHandKeepsTheNewerOne(t *testing.T) {
	t.Parallel()
	r := newRig(t, 0)
	c, _ := r.MarkDM(replaceHandInFlight(r), table.DMRefused)
	if dms := r.PendingDMs(c); len(dms) != 1 || dms[0].User != ben || !dms[0].Closed {
		t.Errorf("the hands left to send are %+v", dms)
	}
}
