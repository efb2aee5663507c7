package table_test

import (
	"testing"
	"time"

	"liarsbot/bot/internal/table"
)

func TestWhatIsNotSentIsOfferedAgainLessAndLessOften(t *testing.T) {
	t.Parallel()
	r := newRig(t, time.Minute)
	for _, seconds := range []int{10, 10, 20, 40, 80, 160, 320, 600, 600} {
		wait := time.Duration(seconds) * time.Second
		if r.pass(wait - time.Second) {
			t.Fatalf("the outbox was offered sooner than after %v", wait)
		}
		if !r.pass(time.Second) {
			t.Fatalf("the outbox was not offered after %v", wait)
		}
	}
	if got := r.send(); got != "lobby lobby lobby dealt" {
		t.Fatal(got)
	}
	r.wantAfter(40*time.Second, "warning")
}

func TestAnEarlierMoveIsSentWithoutTheLater(t *testing.T) {
	t.Parallel()
	r := newRig(t, 0)
	r.send()
	r.did(r.move(ben))
	first := r.last
	r.did(r.move(cleo))
	if pending := r.Pending(first); len(pending.Events) != 1 || pending.Latest {
		t.Errorf("got %+v", pending)
	}

	const messageID, cleosSeat = 5, 2
	r.MarkSent(first, messageID)
	pending := r.Pending(r.last)
	if len(pending.Events) != 1 || pending.Events[0].Seat != cleosSeat {
		t.Errorf("the events left are %+v", pending.Events)
	}
	if !pending.Latest || pending.Table.ControlsMessage != messageID {
		t.Errorf("got %+v", pending)
	}
}

func TestAnUnsentWarningIsDroppedByTheNextMove(t *testing.T) {
	t.Parallel()
	r := newRig(t, time.Minute)
	r.send()
	r.pass(40 * time.Second)
	r.did(r.move(ben))
	if got := r.send(); got != "chose" {
		t.Error(got)
	}
}

func TestADMIsWithOneSenderUntilItIsReported(t *testing.T) {
	t.Parallel()
	r := newRig(t, 0)
	dms := r.PendingDMs(r.last)
	if len(dms) != 3 || r.PendingDMs(r.last) != nil {
		t.Fatalf("%d DMs were handed over, or some twice", len(dms))
	}
	r.MarkDM(dms[0], table.DMDelivered)
	r.MarkDM(dms[1], table.DMDelayed)
	r.last, _ = r.MarkDM(dms[2], table.DMRefused)

	again := r.PendingDMs(r.last)
	if len(again) != 1 || again[0].User != ben {
		t.Errorf("got %+v, want only the delayed DM", again)
	}
	if got := r.unsent(); got != "lobby lobby lobby dealt dm_closed" {
		t.Errorf("the outbox has %s", got)
	}
}

func TestTheProofIsPublicOnlyAtTheEnd(t *testing.T) {
	t.Parallel()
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

// A save can fail in its last steps, when the move is already in the file. The move must then be taken out again.
func TestARefusedMoveIsNotOnTheDisk(t *testing.T) {
	t.Parallel()
	for failing := 1; ; failing++ {
		r := newRig(t, 0)
		turn, before := r.view().Turn, r.disk.Steps()
		r.disk.FailWhen(func(step int) bool { return step == before+failing })
		if _, err := r.move(ben); err == nil {
			return
		}
		r.restart()
		if r.view().Turn != turn {
			t.Errorf("a move refused at step %d was kept", failing)
		}
	}
}
