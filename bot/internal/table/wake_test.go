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
}

func (s *wakingState) Clone() game.State {
	return &wakingState{State: s.State.Clone(), wakeAt: s.wakeAt}
}

func (s *wakingState) Status() game.Status {
	status := s.State.Status()
	status.WakeAt = s.wakeAt
	status.Wake = func(tx game.Tx) error {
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
