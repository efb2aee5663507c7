package tasks

import (
	"context"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

const grace = 5 * time.Second

func newQuietGroup() *Group { return New(slog.New(slog.DiscardHandler)) }

func TestWaitCoversTasksThatOtherTasksStart(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		group := newQuietGroup()
		finished := false
		group.Go(func(context.Context) {
			time.Sleep(time.Second)
			group.Go(func(context.Context) {
				time.Sleep(time.Second)
				finished = true
			})
		})

		group.Wait(true)
		if !finished {
			t.Error("Wait returned before the second task had finished")
		}
	})
}

func TestOnlyAStoppedGroupDropsWork(t *testing.T) {
	t.Parallel()
	group := newQuietGroup()
	runs := func() bool {
		ran := false
		group.Go(func(context.Context) { ran = true })
		group.Wait(false)
		return ran
	}

	group.Wait(false)
	if !runs() {
		t.Error("a task was dropped after a plain wait")
	}

	group.Stop(grace)
	if runs() {
		t.Error("a task ran after Stop")
	}
}

func TestStopCancelsATaskOnlyAfterTheGracePeriod(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		group := newQuietGroup()
		start := time.Now()
		var cancelledAfter time.Duration
		group.Go(func(ctx context.Context) {
			<-ctx.Done()
			cancelledAfter = time.Since(start)
		})

		group.Stop(grace)
		if cancelledAfter != grace {
			t.Errorf("the task was cancelled after %v, want %v", cancelledAfter, grace)
		}
	})
}

func panickingTask(context.Context) { panic("out of cards") }

func TestAPanicIsLoggedWithItsPlaceAndNoArguments(t *testing.T) {
	t.Parallel()
	var log strings.Builder
	group := New(slog.New(slog.NewTextHandler(&log, nil)))
	group.Go(panickingTask)
	group.Wait(false)

	logged := log.String()
	for _, want := range []string{"panic: out of cards", "tasks.panickingTask:"} {
		if !strings.Contains(logged, want) {
			t.Errorf("the log lacks %q: %s", want, logged)
		}
	}

	// A full stack trace prints each function's arguments in hexadecimal.
	if strings.Contains(logged, "0x") {
		t.Errorf("the log has a function's arguments: %s", logged)
	}
}
