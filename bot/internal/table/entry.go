package table

import (
	"sync"
	"sync/atomic"
	"time"

	"liarsbot/bot/internal/game"
)

const (
	// flushDelay is how long a game's file may lack its bookkeeping, such as which
	// messages have been sent. Usually the next move's save comes first, and
	// meanwhile the bookkeeping is in the checkpoint.
	flushDelay = 30 * time.Second

	// maxAppends is how many states are appended to a game's file before the file is written afresh.
	maxAppends = 20

	// After a failure, a game waits firstRetry before it tries again. The wait
	// doubles with each further failure, up to longestRetry.
	firstRetry   = 10 * time.Second
	longestRetry = 10 * time.Minute
	maxDoublings = 8
)

// An entry holds one game that is in play, and the lock on that game.
type entry struct {
	*Manager
	// table is the game's current state. It may be read without the lock.
	table atomic.Pointer[Table]

	// lock must be held to replace the table, to use the fields below, or to call the entry's methods.
	lock sync.Mutex
	// flushAt is when unsaved bookkeeping must be written to the game's file. It is 0 if there is none.
	flushAt game.Instant
	// retryAt is when to try again to send whatever is still unsent.
	retryAt game.Instant
	// appendsLeft is how many more states may be appended to the game's file.
	appendsLeft uint8
	// failures counts the retries since the last move, up to maxDoublings.
	failures uint8
	// retired is true once the game has left play.
	retired bool
	sending []sendingDM
}

// commit saves a changed game, and only then makes it the current one.
func (e *entry) commit(tx *Tx) (Change, error) {
	tx.BlockedSince = 0
	if err := e.write(tx.Table, tx.Over() || tx.erasesPlayer); err != nil {
		e.rollBack(tx.now)
		return Change{}, err
	}
	e.flushAt = 0
	e.retryAt = game.InstantOf(tx.now.Add(firstRetry))
	e.failures = 0
	e.publish(tx.Table)
	return tx.changeByAsker(), nil
}

// rollBack follows a failed write. The move may have reached the file even so, and
// the player is about to hear that it was not made, so the old state is written back.
func (e *entry) rollBack(now time.Time) {
	// Nobody can move while the disk fails, so the turn's time starts afresh.
	if e.table.Load().isTimed() {
		e.saveLazily(func(t *Table) { t.restartTurnTimer(now) })
	}
	e.save()
}

// write puts a state into the game's file. It appends unless it must replace the
// file, because appending takes one sync and replacing takes two.
func (e *entry) write(t *Table, mustReplace bool) error {
	var err error
	if mustReplace || e.appendsLeft == 0 {
		err = e.files.Save(t.Venue.Scope, t.ID, t)
		e.appendsLeft = maxAppends
	} else {
		err = e.files.Append(t.Venue.Scope, t.ID, t)
		e.appendsLeft--
	}
	if err != nil {
		// The file may now end in half a line, which nothing must be appended to.
		e.appendsLeft = 0
	}
	return err
}

// save writes the current state to the game's file. If that fails, it is tried again after flushDelay.
func (e *entry) save() {
	t := e.table.Load()
	e.flushAt = 0
	if err := e.write(t, true); err != nil {
		e.cfg.Log.Error("cannot save a game; will try again", "error", err)
		e.flushAt = game.InstantOf(e.cfg.Now().Add(flushDelay))
	}
	e.publish(t)
}

// saveLazily changes the game in memory at once, and in its file within flushDelay.
// It is only for bookkeeping, whose loss in a crash would undo no move.
func (e *entry) saveLazily(change func(*Table)) {
	t := e.table.Load().clone()
	change(t)
	e.flushAt = game.InstantOf(game.Sooner(e.flushAt.Time(), e.cfg.Now().Add(flushDelay)))
	e.publish(t)
}

// backOff puts off the next retry, for longer each time.
func (e *entry) backOff(now time.Time) {
	wait := min(firstRetry<<e.failures, longestRetry)
	e.retryAt = game.InstantOf(now.Add(wait))
	e.failures = min(e.failures+1, maxDoublings)
}

// publish makes t the game's current state, and sets when the game is next to be woken.
func (e *entry) publish(t *Table) {
	e.table.Store(t)
	for _, dm := range e.sending {
		if t.DMs[dm.seat].Pending != dm.serial {
			dm.cancel()
		}
	}
	wakeAt := e.nextWake(t)

	e.mu.Lock()
	defer e.mu.Unlock()
	if e.flushAt == 0 {
		delete(e.unsaved, e)
	} else {
		e.unsaved[e] = t
		e.checkpointDue = true
	}
	if wakeAt.IsZero() {
		delete(e.wakeTimes, e)
	} else {
		e.wakeTimes[e] = game.InstantOf(wakeAt)
	}
}

// nextWake returns the soonest of the game's alarm, its flush and its retry, or zero if it has none.
func (e *entry) nextWake(t *Table) time.Time {
	at := e.Clock.nextAlarm(t).at
	isOverdue := !at.IsZero() && at.Before(e.cfg.Now())
	if isOverdue && e.failures > 0 {
		// The alarm has failed already, and would otherwise be tried on every tick.
		at = e.retryAt.Time()
	}
	at = game.Sooner(at, e.flushAt.Time())
	if t.hasWorkLeft() {
		at = game.Sooner(at, e.retryAt.Time())
	}
	return at
}

// leavePlay drops the game from memory.
func (e *entry) leavePlay() {
	t := e.table.Load()
	e.retired = true

	e.mu.Lock()
	defer e.mu.Unlock()
	delete(e.wakeTimes, e)
	delete(e.unsaved, e)
	delete(e.scopes[t.Venue.Scope].entries, t.ID)
}
