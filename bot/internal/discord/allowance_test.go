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

// grantOrder queues the jobs while the allowance is paused. It returns the jobs' indexes in the order in which the jobs
// were granted, and how long each job waited after the pause.
func grantOrder(t *testing.T, a *allowance, jobs []Job) (order []int, waits []time.Duration) {
	a.pause(time.Second)
	pauseEnds := time.Now().Add(time.Second)
	granted := make(chan int)
	waits = make([]time.Duration, len(jobs))
	for i, job := range jobs {
		go func() {
			if err := a.take(t.Context(), job); err != nil {
				t.Error(err)
			}
			waits[i] = time.Since(pauseEnds)
			granted <- i
		}()
		synctest.Wait()
	}

	for range jobs {
		order = append(order, <-granted)
	}
	return order, waits
}

func TestPlayGoesFirstThenDMsThenRepeatsThenCopies(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		order, _ := grantOrder(t, newAllowance(1), []Job{
			{Scope: 5, Priority: Copy},
			{Scope: 1, Priority: Background},
			{Scope: 2, Priority: DM},
			{Scope: 3, Priority: Play},
			{Scope: 4, Priority: DM},
			{Scope: 6, Priority: Copy},
		})
		if !slices.Equal(order, []int{3, 2, 4, 1, 0, 5}) {
			t.Errorf("the order was %v", order)
		}
	})
}

func TestHeavyScopesTakeTurnsAndUseTheWholeRate(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		large := slices.Repeat([]Job{{Scope: 1}}, 300)
		small := slices.Repeat([]Job{{Scope: 2, Priority: DM}}, 100)
		_, waits := grantOrder(t, newAllowance(40), slices.Concat(large, small))

		// At 40 calls a second, the small flood needs 5 seconds at half of the rate, and all 400 calls need 10.
		smallTook := waits[len(waits)-1]
		if smallTook > 5500*time.Millisecond {
			t.Errorf("the smaller flood took %v", smallTook)
		}
		bothTook := waits[len(large)-1]
		if bothTook < 9700*time.Millisecond || bothTook > 10100*time.Millisecond {
			t.Errorf("both floods took %v", bothTook)
		}
	})
}

func TestAQuietScopeDoesNotWaitForAFlood(t *testing.T) {
	t.Parallel()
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

func TestOneScopesFloodBacksUpTheQueueOnlyForThatScope(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		const quiet = 99
		a := newAllowance(40)
		flood := func(scope chat.ID) {
			for range 100 {
				go a.take(t.Context(), Job{Scope: scope, Priority: Copy}) //nolint:errcheck // the test's end cancels it
			}
			synctest.Wait()
		}

		flood(1)
		if !a.isBackedUp(1, time.Second) || a.isBackedUp(quiet, time.Second) {
			t.Error("the queue should be long for the flooded scope alone")
		}
		for scope := range chat.ID(5) {
			flood(2 + scope)
		}
		if !a.isBackedUp(quiet, time.Second) {
			t.Error("six scopes' shares take more than a second")
		}
	})
}

func TestAPostWouldWaitForItsOwnChannelOrAGlobalPause(t *testing.T) {
	t.Parallel()
	patient := func(cfg *Config) { cfg.Pace.Patience = time.Second }
	r := newRig(t, fakediscord.Options{LimitWindow: time.Hour}, patient)
	full := r.parseID(r.channel.ID)
	other := full + 1
	for i := range 5 {
		if _, err := r.Post(t.Context(), Job{}, full, chat.Message{Content: "ahoy"}, strconv.Itoa(i)); err != nil {
			t.Fatal(err)
		}
	}
	if !r.WouldWait(1, full) || r.WouldWait(1, other) {
		t.Error("only the channel that has had five posts should wait")
	}

	r.allowance.pause(time.Hour)
	if !r.WouldWait(1, other) {
		t.Error("a global pause should hold up every channel")
	}
}

func TestACallOverDiscordsGlobalLimitPausesEveryCall(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakediscord.Options{GlobalLimit: 1}, nil)
	for r.discord.Refusals() == nil {
		if _, err := r.OpenDM(t.Context(), Job{}, r.parseID(r.ana.ID)); err != nil || r.allowance.grants > 20 {
			t.Fatalf("no call was refused in %d: %v", r.allowance.grants, err)
		}
	}
	if r.allowance.pausedUntil.IsZero() {
		t.Error("the refusal was not taken for a global one")
	}
}

func TestAChannelsLimitIsKeptAndWaitingSpendsNothing(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakediscord.Options{LimitWindow: 20 * time.Second}, nil)
	channel := r.parseID(r.channel.ID)
	wanted, drop := context.WithCancel(t.Context())
	defer drop()
	results := make(chan error, 20)
	for i := range cap(results) {
		go func() {
			_, err := r.Post(t.Context(), Job{Wanted: wanted}, channel, chat.Message{Content: "ahoy"}, strconv.Itoa(i))
			results <- err
		}()
	}

	// The channel takes five posts. The others wait for its limit to end, until they are no longer wanted.
	const channelLimit = 5
	for i := range cap(results) {
		if i == channelLimit {
			drop()
		}
		err := next(r, results)
		wantSuperseded := i >= channelLimit
		if errors.Is(err, ErrSuperseded) != wantSuperseded {
			t.Errorf("call %d: %v", i, err)
		}
	}
	if r.allowance.grants != channelLimit || r.discord.Refusals() != nil {
		t.Errorf("%d calls were spent, with refusals %v", r.allowance.grants, r.discord.Refusals())
	}
}
