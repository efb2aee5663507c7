// Package tasks runs work in the background, where a panic costs only that work.
package tasks

import (
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"strings"
	"sync"
	"time"
)

// Group is the work under way. It outlives the gateway by a few seconds, so that
// a stop does not cut an answer short.
type Group struct {
	log    *slog.Logger
	ctx    context.Context
	cancel context.CancelFunc

	mu      sync.Mutex
	idle    sync.Cond
	running int
	stopped bool
}

// New returns an empty group.
func New(log *slog.Logger) *Group {
	t := &Group{log: log}
	t.idle.L = &t.mu
	t.ctx, t.cancel = context.WithCancel(context.Background())
	return t
}

// Go runs work on a goroutine of its own.
func (t *Group) Go(work func(context.Context)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.stopped {
		return
	}
	t.running++
	go func() {
		defer func() {
			t.mu.Lock()
			defer t.mu.Unlock()
			if t.running--; t.running == 0 {
				t.idle.Broadcast()
			}
		}()
		defer Recover(t.log)
		work(t.ctx)
	}()
}

// Wait returns when nothing is running. With last, nothing runs afterwards.
func (t *Group) Wait(last bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for t.running > 0 {
		t.idle.Wait()
	}
	t.stopped = t.stopped || last
}

// Stop waits for the work, and cancels what is left after grace.
func (t *Group) Stop(grace time.Duration) {
	defer t.cancel()
	defer time.AfterFunc(grace, t.cancel).Stop()
	t.Wait(true)
}

// Recover logs a panic and goes on. It must be deferred.
func Recover(log *slog.Logger) {
	if p := recover(); p != nil {
		log.Error("a task failed", "error", PanicError(p))
	}
}

// PanicError says where a panic happened. A full stack trace would also print
// the functions' arguments, which can be cards.
func PanicError(p any) error {
	callers := make([]uintptr, 16)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	var trail []string
	for more := true; more; {
		var f runtime.Frame
		f, more = frames.Next()
		trail = append(trail, fmt.Sprintf("%s:%d", f.Function, f.Line))
	}
	return fmt.Errorf("panic: %v, in %s", p, strings.Join(trail, " < "))
}
