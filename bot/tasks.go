package bot

import (
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"strings"
	"sync"
	"time"
)

// tasks is the work under way. It outlives the gateway by a few seconds, so that
// a stop does not cut an answer short.
type tasks struct {
	log    *slog.Logger
	ctx    context.Context
	cancel context.CancelFunc

	mu      sync.Mutex
	idle    sync.Cond
	running int
	stopped bool
}

func (t *tasks) init(log *slog.Logger) {
	t.log, t.idle.L = log, &t.mu
	t.ctx, t.cancel = context.WithCancel(context.Background())
}

// start runs work on a goroutine of its own. A panic there costs only that work.
func (t *tasks) start(work func(context.Context)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.stopped {
		return
	}
	t.running++
	go func() {
		defer func() {
			if p := recover(); p != nil {
				t.log.Error("a task failed", "error", panicError(p))
			}
			t.mu.Lock()
			defer t.mu.Unlock()
			if t.running--; t.running == 0 {
				t.idle.Broadcast()
			}
		}()
		work(t.ctx)
	}()
}

// wait returns when nothing is running. With last, nothing runs afterwards.
func (t *tasks) wait(last bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for t.running > 0 {
		t.idle.Wait()
	}
	t.stopped = t.stopped || last
}

func (t *tasks) stop(grace time.Duration) {
	defer t.cancel()
	defer time.AfterFunc(grace, t.cancel).Stop()
	t.wait(true)
}

// panicError says where a panic happened. A full stack trace would also print
// the functions' arguments, which can be cards.
func panicError(p any) error {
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
