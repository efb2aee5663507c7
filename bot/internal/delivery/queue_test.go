package delivery

import (
	"testing"
	"testing/synctest"
)

func TestABatchWithATriggerSupersedesEveryBatchAheadAndWaitsItsTurn(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		const game = 1
		q := newSendQueue()

		// outcomes gets the state of each later batch's wanted context, as that batch's turn comes.
		outcomes := make(chan error, 2)
		enterBehind := func(hasTrigger bool) {
			go func() {
				wanted, leave := q.enter(game, hasTrigger)
				outcomes <- wanted.Err()
				leave()
			}()
			synctest.Wait()
		}

		firstWanted, leaveFirst := q.enter(game, false)
		enterBehind(false)
		if firstWanted.Err() != nil {
			t.Error("a batch with no trigger superseded the first batch")
		}
		enterBehind(true)
		if firstWanted.Err() == nil {
			t.Error("a batch with a trigger did not supersede the first batch")
		}
		if len(outcomes) > 0 {
			t.Error("a later batch began before the first had finished")
		}

		leaveFirst()
		synctest.Wait()
		second, third := <-outcomes, <-outcomes
		if second == nil || third != nil {
			t.Errorf("the later batches found %v and %v, want only the first of them cancelled", second, third)
		}
		if len(q.lastByGame) > 0 {
			t.Error("the queue still holds a game that has no batch")
		}
	})
}
