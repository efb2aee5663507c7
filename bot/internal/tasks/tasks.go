// Package tasks runs work in the background. A panic in a task is logged, and ends
// only that task instead of the whole bot.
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

// Group keeps track of the tasks that are running. A Group has a context of its own, which
// outlives the connection to Discord, so that stopping the bot does not cut an answer short.
type Group struct {
	log *slog.Logger
	// ctx is passed to every task. Only Stop cancels it.
	ctx    context.Context
	cancel context.CancelFunc

	// mu guards the fields below.
	mu sync.Mutex
	// idle is signalled whenever running falls to 0.
	idle sync.Cond
	// running is the number of tasks that have started and have yet to end.
	running int
	// stopped is true once the group takes no new tasks.
	stopped bool
}

// New returns a group with no tasks, which reports panics to log.
func New(log *slog.Logger) *Group {
	g := &Group{log: log}
	g.idle.L = &g.mu
	g.ctx, g.cancel = context.WithCancel(context.Background())
	return g
}

// Go runs work as a task, on a goroutine of its own. If the group has stopped, Go drops the work.
func (g *Group) Go(work func(context.Context)) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.stopped {
		return
	}

	g.running++
	go func() {
		defer g.taskEnded()
		defer Recover(g.log)
		work(g.ctx)
	}()
}

func (g *Group) taskEnded() {
	g.mu.Lock()
	defer g.mu.Unlock()

	g.running--
	if g.running == 0 {
		g.idle.Broadcast()
	}
}

// Wait blocks until no task is running, including any task that starts during the wait.
// If thenStop is true, the group takes no new tasks from that moment on.
func (g *Group) Wait(thenStop bool) {
	g.mu.Lock()
	defer g.mu.Unlock()

	for g.running > 0 {
		g.idle.Wait()
	}
	if thenStop {
		g.stopped = true
	}
}

// Stop waits for every task to end, and then makes the group take no new tasks. If tasks
// are still running when the grace period is over, Stop cancels their context and waits on.
func (g *Group) Stop(grace time.Duration) {
	timer := time.AfterFunc(grace, g.cancel)
	g.Wait(true)

	timer.Stop()
	g.cancel()
}

// Recover stops a panic and logs it. Recover works only when a defer statement calls it directly.
func Recover(log *slog.Logger) {
	if p := recover(); p != nil {
		log.Error("a task failed", "error", PanicError(p))
	}
}

// PanicError turns a value from recover into an error that lists the functions and lines
// that led to the panic. It must be called by the deferred function that recovered. A full
// stack trace is avoided because it prints the functions' arguments, which can be secret cards.
func PanicError(p any) error {
	const (
		mostFrames = 16
		// The skipped frames are runtime.Callers, PanicError and the deferred function.
		skippedFrames = 3
	)

	callers := make([]uintptr, mostFrames)
	count := runtime.Callers(skippedFrames, callers)
	frames := runtime.CallersFrames(callers[:count])

	var trail []string
	for {
		frame, more := frames.Next()
		trail = append(trail, fmt.Sprintf("%s:%d", frame.Function, frame.Line))
		if !more {
			break
		}
	}
	return fmt.Errorf("panic: %v, in %s", p, strings.Join(trail, " < "))
}
