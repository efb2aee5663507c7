package table

import (
	"sync"
	"sync/atomic"
	"time"

	"liarsbot/bot/internal/game"
)

// flushDelay is how long bookkeeping, such as what has been sent, may wait for
// the next move's save. Meanwhile the checkpoint has it.
const flushDelay = 30 * time.Second

// maxAppends bounds the length of a game's file.
const maxAppends = 20

// An entry is where one open game lives. Its methods need busy to be held.
type entry struct {
	*Manager
	table atomic.Pointer[Table]

	busy    sync.Mutex
	flush   game.Instant // when bookkeeping that is not yet on disk is due there
	retry   game.Instant // when to offer the outbox again
	appends uint8        // that the file may take before it is written afresh
	tries   uint8
	retired bool
	sending []sendingDM
}

// Change says that a game has events to send, up to and including that serial.
type Change struct {
	Scope, Game ID
	Serial      int
	Lobby       bool    // the game is still waiting for its deal
	CausedBy    ID      // whoever made the change, unless time did
	TimeOut     bool    // it is due to put someone out, once the Clock has Heard
	Resumes     bool    // it follows a pause, and so the last interaction
	Next        *Change // the next game of its series, which it has dealt
	Repeat      bool    // the events have been tried before, or may have been sent before a crash
}

// UpTo is the change as far as an event.
func (c Change) UpTo(serial int) Change {
	c.Serial = serial
	return c
}

func (t *Table) change() Change {
	return Change{Scope: t.Venue.Scope, Game: t.ID, Serial: t.Serial, Lobby: !t.Dealt() && !t.Over()}
}

func (e *entry) commit(tx *Tx) (Change, error) {
	tx.BlockedSince = 0
	if err := e.write(tx.Table, tx.Over() || tx.erases); err != nil {
		// The move may have reached the file even so. The player is about to
		// hear that it was not made, so put the old game back. Nobody can move
		// while the disk fails, so the turn starts afresh.
		if e.table.Load().timed() {
			e.saveLazily(func(t *Table) { t.Since, t.Warned = game.InstantOf(tx.now), 0 })
		}
		e.save()
		return Change{}, err
	}
	e.flush, e.retry, e.tries = 0, game.InstantOf(tx.now.Add(firstRetry)), 0
	e.publish(tx.Table)
	return tx.changed(), nil
}

// write appends, which takes one sync where replacing the file takes two.
func (e *entry) write(t *Table, afresh bool) (err error) {
	if afresh || e.appends == 0 {
		err, e.appends = e.files.Save(t.Venue.Scope, t.ID, t), maxAppends
	} else {
		err, e.appends = e.files.Append(t.Venue.Scope, t.ID, t), e.appends-1
	}
	if err != nil {
		e.appends = 0
	}
	return err
}

// save writes the game as it stands, or arranges to try again.
func (e *entry) save() {
	t := e.table.Load()
	err := e.write(t, true)
	if e.flush = 0; err != nil {
		e.cfg.Log.Error("cannot save a game; will try again", "error", err)
		e.flush = game.InstantOf(e.cfg.Now().Add(flushDelay))
	}
	e.publish(t)
}

// saveLazily does bookkeeping, and leaves the write for later.
func (e *entry) saveLazily(change func(*Table)) {
	t := e.table.Load().clone()
	change(t)
	e.flush = game.InstantOf(game.Sooner(e.flush.Time(), e.cfg.Now().Add(flushDelay)))
	e.publish(t)
}

// publish lets everyone see t, and sets the game's alarm.
func (e *entry) publish(t *Table) {
	e.table.Store(t)
	for _, dm := range e.sending {
		if t.DMs[dm.seat].Pending != dm.serial {
			dm.drop()
		}
	}
	at, _ := e.Clock.next(t)
	if e.tries > 0 && !at.IsZero() && at.Before(e.cfg.Now()) {
		at = e.retry.Time() // it is overdue and has failed, so it waits its turn
	}
	if at = game.Sooner(at, e.flush.Time()); t.unfinished() {
		at = game.Sooner(at, e.retry.Time())
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.flush == 0 {
		delete(e.unsaved, e)
	} else {
		e.unsaved[e], e.checkpointDue = t, true
	}
	if at.IsZero() {
		delete(e.alarms, e)
	} else {
		e.alarms[e] = game.InstantOf(at)
	}
}
