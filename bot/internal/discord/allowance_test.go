package discord

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/fakediscord"
)

// grantOrder queues the jobs while the allowance is paused, and returns their
// places in the order in which they are let go.
func grantOrder(t *testing.T, a *allowance, jobs []Job) (order []int, at []time.Duration) {
	a.pause(time.Second)
	began, done := time.Now().Add(time.Second), make(chan int)
	times := make([]time.Duration, len(jobs))
	for i, job := range jobs {
		go func() {
			if err := a.take(t.Context(), job); err != nil {
				t.Error(err)
			}
			times[i] = time.Since(began)
			done <- i
		}()
		synctest.Wait()
	}
	for range jobs {
		order = append(order, <-done)
	}
	return order, times
}

func TestPlayGoesBeforeDMsAndDMsBeforeRepeats(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		order, _ := grantOrder(t, newAllowance(1), []Job{{Scope: 1, Priority: Background}, {Scope: 2, Priority: DM}, {Scope: 3, Priority: Play}, {Scope: 4, Priority: DM}})
		if !slices.Equal(order, []int{2, 1, 3, 0}) {
			t.Errorf("the order was %v", order)
		}
	})
}

func TestHeavyScopesTakeTurnsAndUseTheWholeRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, at := grantOrder(t, newAllowance(40), slices.Concat(slices.Repeat([]Job{{Scope: 1}}, 300), slices.Repeat([]Job{{Scope: 2, Priority: DM}}, 100)))
		if small, all := at[399], at[299]; small > 5500*time.Millisecond || all > 10100*time.Millisecond || all < 9700*time.Millisecond {
			t.Errorf("the smaller flood took %v, and both %v", small, all)
		}
	})
}

func TestAQuietScopeDoesNotWaitForAFlood(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAllowance(40)
		for range 500 {
			go a.take(t.Context(), Job{Scope: 1}) //nolint:errcheck // the test's end cancels it
		}
		time.Sleep(3 * time.Second)
		began := time.Now()
		for range 5 {
			_ = a.take(t.Context(), Job{Scope: 2, Priority: DM})
		}
		if waited := time.Since(began); waited > 0 {
			t.Errorf("five DMs waited %v", waited)
		}
	})
}

func TestAChannelsLimitIsKeptAndWaitingSpendsNothing(t *testing.T) {
	r := newRig(t, fakediscord.Options{LimitWindow: 20 * time.Second}, nil)
	var channel chat.ID
	_ = channel.UnmarshalText([]byte(r.channel.ID))
	wanted, drop := context.WithCancel(t.Context())
	defer drop()
	results := make(chan error, 20)
	for i := range cap(results) {
		go func() {
			_, err := r.Post(t.Context(), Job{Wanted: wanted}, channel, chat.Message{Content: "ahoy"}, strconv.Itoa(i))
			results <- err
		}()
	}
	for i := range cap(results) {
		if i == 5 {
			drop()
		}
		if err := next(r, results); errors.Is(err, ErrSuperseded) != (i >= 5) {
			t.Errorf("call %d: %v", i, err)
		}
	}
	if r.allowance.grants != 5 || r.discord.Refusals() != nil {
		t.Errorf("%d calls were spent, with refusals %v", r.allowance.grants, r.discord.Refusals())
	}
}
