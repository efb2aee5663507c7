package heavy

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
)

func TestHeavyWorkTakesHalfOfTheCoresAtMost(t *testing.T) {
	t.Parallel()
	most := int64(max(1, runtime.GOMAXPROCS(0)/2))

	var running atomic.Int64
	var workers sync.WaitGroup
	for range 100 * most {
		workers.Go(func() {
			Do(func() {
				defer running.Add(-1)
				if n := running.Add(1); n > most {
					t.Errorf("%d pieces of work ran at once, want at most %d", n, most)
				}
				runtime.Gosched()
			})
		})
	}
	workers.Wait()
}

func TestAPanicGivesItsTurnUp(t *testing.T) {
	func() {
		defer func() { _ = recover() }()
		Do(func() { panic("a fault") })
	}()

	if len(slots) > 0 {
		t.Error("the work still has its slot")
	}
}
