package table_test

import (
	"testing"
	"time"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/testdata/highcard"
)

// A wakingState is a game that asks to be woken once, and then announces that a player has chosen.
type wakingState struct {
	game.State
	wakeAt time.Time
	// onWake, if it is set, is called first at each try.
	onWake func()
}

func (s *wakingState) Clone() game.State {
	return &wakingState{State: s.State.Clone(), wakeAt: s.wakeAt, onWake: s.onWake}
}

func (s *wakingState) Status() game.Status {
	status := s.State.Status()
	status.WakeAt = s.wakeAt
	status.Wake = func(tx game.Tx) error {
		if s.onWake != nil {
			s.onWake()
		}
		s.wakeAt = time.Time{}
		tx.Emit(game.Event{Type: "chose"})
		return nil
	}
	return status
}

func TestAGameWithATurnTimerIsWokenWhenItAsks(t *testing.T) {
	t.Parallel()
	r := newRigWith(t, time.Minute, &wakingState{State: highcard.New(), wakeAt: rigStart.Add(10 * time.Second)})
	r.send()

	r.wantAfter(10*time.Second, "chose")
	r.wantAfter(30*time.Second, "warning")
}

func TestAGameThatAsksToBeWokenLaterStillRunsItsTurnTimer(t *testing.T) {
	t.Parallel()
	r := newRigWith(t, time.Minute, &wakingState{State: highcard.New(), wakeAt: rigStart.Add(50 * time.Second)})
	r.send()

	r.wantAfter(40*time.Second, "warning")
	r.wantAfter(10*time.Second, "chose")
}

func TestAWakeUpThatPanicsIsTriedAgain(t *testing.T) {
	t.Parallel()
	tries := 0
	panicTwice := func() {
		tries++
		if tries <= 2 {
			panic("a fault in the game")
		}
	}
	state := &wakingState{State: highcard.New(), wakeAt: rigStart.Add(time.Second), onWake: panicTwice}
	r := newRigWith(t, time.Hour, state)
	r.send()

	for _, wait := range []time.Duration{time.Second, 10 * time.Second} {
		func() {
			defer func() { _ = recover() }()
			r.pass(wait)
			t.Errorf("the game was not woken after %v", wait)
		}()
	}

	r.wantAfter(20*time.Second, "chose")
}
