package table_test

import (
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestACrashRepeatsOnlyWhatFollowedTheLastCheckpoint(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	h.Pass(time.Second)
	h.Run(ana, "/shuffle draw")
	h.Want(h.Crash(), "Card 1 of 52", "!opens", "!Your hand")
	h.Press(ben, "1 Low")
	h.Pass(time.Second)
	if again := h.Crash() + h.Crash(); again != "" {
		t.Errorf("the bot repeated:\n%s", again)
	}
}

func TestAStopOnASlowDiskSavesOnlyWhatItHasTimeFor(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.Crowd(h.Guild, 500)

	before := h.Disk.Steps()
	h.Disk.FailWhen(func(int) bool {
		time.Sleep(5 * time.Millisecond)
		return false
	})
	h.Stop()
	h.Disk.FailWhen(nil)
	if steps := h.Disk.Steps() - before; steps > 300 {
		t.Errorf("stopping took %d disk steps", steps)
	}

	h.Start()
	h.Discord.TakeCalls()
	h.WakeDue("after the restart")
	if h.GlobalCalls() > 0 {
		t.Error("messages were repeated")
	}
}

func TestAFailedCheckpointIsTriedAgain(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.Run(h.User("Ana"), "/shuffle draw")
	h.Disk.FailWhen(func(int) bool { return true })
	h.Pass(time.Second)
	h.Disk.FailWhen(nil)
	h.Pass(time.Second)

	if again := h.Crash(); again != "" {
		t.Errorf("the bot repeated:\n%s", again)
	}
}
