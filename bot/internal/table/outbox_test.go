package table_test

import (
	"testing"
	"time"

	"liarsbot/bot/internal/table"
)

func TestWhatIsNotSentIsOfferedAgainLessAndLessOften(t *testing.T) {
	r := newRig(t, time.Minute)
	for _, wait := range []time.Duration{10, 10, 20, 40, 80, 160, 320, 600, 600} {
		if r.pass((wait-1)*time.Second) || !r.pass(time.Second) {
			t.Fatalf("it was not offered after just %d seconds", wait)
		}
	}
	if got := r.send(); got != "lobby lobby lobby dealt" {
		t.Fatal(got)
	}
	r.wantAfter(40*time.Second, "warning")
}

func TestAnEarlierMoveIsSentWithoutTheLater(t *testing.T) {
	r := newRig(t, 0)
	r.send()
	r.did(r.move(ben))
	first := r.last
	r.did(r.move(cleo))
	if pending := r.Pending(first); len(pending.Events) != 1 || pending.Latest {
		t.Errorf("got %+v", pending)
	}
	r.MarkSent(first, 5)
	if pending := r.Pending(r.last); len(pending.Events) != 1 || pending.Events[0].Seat != 2 || !pending.Latest || pending.Table.ControlsMessage != 5 {
		t.Errorf("got %+v", pending)
	}
}

func TestAnUnsentWarningIsDroppedByTheNextMove(t *testing.T) {
	r := newRig(t, time.Minute)
	r.send()
	r.pass(40 * time.Second)
	r.did(r.move(ben))
	if got := r.send(); got != "chose" {
		t.Error(got)
	}
}

func TestADMIsWithOneSenderUntilItIsReported(t *testing.T) {
	r := newRig(t, 0)
	dms := r.PendingDMs(r.last)
	if len(dms) != 3 || r.PendingDMs(r.last) != nil {
		t.Fatalf("%d DMs were handed over, or some twice", len(dms))
	}
	r.MarkDM(dms[0], table.DMDelivered)
	r.MarkDM(dms[1], table.DMDelayed)
	r.last, _ = r.MarkDM(dms[2], table.DMRefused)
	if again := r.PendingDMs(r.last); len(again) != 1 || again[0].User != ben || r.unsent() != "lobby lobby lobby dealt dm_closed" {
		t.Errorf("got %+v and %s", again, r.unsent())
	}
}

func TestTheProofIsPublicOnlyAtTheEnd(t *testing.T) {
	r := newRig(t, 0)
	for _, user := range []table.ID{ana, ben} {
		if proof := r.view().Proof; proof != "" {
			t.Errorf("an open game shows %s", proof)
		}
		r.did(r.leave(user))
	}
	if r.view().Proof == "" {
		t.Error("a finished game shows no proof")
	}
}

// The last steps of a save can fail after the new file is in place.
func TestARefusedMoveIsNotOnTheDisk(t *testing.T) {
	for failing := 1; ; failing++ {
		r := newRig(t, 0)
		turn, before := r.view().Turn, r.disk.Steps()
		r.disk.FailWhen(func(step int) bool { return step == before+failing })
		if _, err := r.move(ben); err == nil {
			return
		}
		if r.restart(); r.view().Turn != turn {
			t.Errorf("a move refused at step %d was kept", failing)
		}
	}
}
