package discord

import (
	"context"
	"maps"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
)

// longestWait is the most that a call waits out a rate limit. Past that it
// fails, and whoever owes the message tries again later.
const longestWait = 30 * time.Second

func errPaused(wait time.Duration) error {
	return &Error{Status: http.StatusTooManyRequests, Message: "paused by an earlier rate limit", wait: wait}
}

// routes lets one call at a time onto each of Discord's routes, so that each
// knows what the last has left of the route's limit.
type routes struct {
	mu  sync.Mutex
	all map[string]*route
}

type route struct {
	turn   *semaphore.Weighted
	paused atomic.Int64 // until when
	users  int
}

// route is what Discord scopes a limit to: the method, and the path up to its
// channel or other first id.
func (call call) route() string {
	parts := strings.SplitN(call.path, "/", 4)
	return call.method + strings.Join(parts[:min(len(parts), 3)], "/")
}

func (rs *routes) join(name string) (r *route, leave func()) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if rs.all[name] == nil {
		rs.all[name] = &route{turn: semaphore.NewWeighted(1)}
	}
	r = rs.all[name]
	r.users++
	return r, func() {
		rs.mu.Lock()
		defer rs.mu.Unlock()
		r.users--
		maps.DeleteFunc(rs.all, func(_ string, r *route) bool { return r.users == 0 && r.resting() <= 0 })
	}
}

// withinLimits runs send once the call's route and then the global allowance
// let it, so a call that is waiting for its channel spends nothing. Send returns
// how long the route must rest.
func (c *Client) withinLimits(ctx context.Context, call call, send func() time.Duration) error {
	if wanted := call.job.Wanted; wanted != nil {
		if wanted.Err() != nil {
			return ErrSuperseded
		}
		var cancel context.CancelCauseFunc
		ctx, cancel = context.WithCancelCause(ctx)
		defer cancel(nil)
		defer context.AfterFunc(wanted, func() { cancel(ErrSuperseded) })()
	}
	r, leave := c.routes.join(call.route())
	defer leave()
	if !call.shared {
		if r.turn.Acquire(ctx, 1) != nil {
			return context.Cause(ctx)
		}
		defer r.turn.Release(1)
	}
	switch wait := r.resting(); {
	case wait > longestWait:
		return errPaused(wait)
	case wait > 0 && sleep(ctx, wait) != nil:
		return context.Cause(ctx)
	}
	if err := c.allowance.take(ctx, call.job); err != nil {
		return err
	}
	if rest := send(); rest > 0 {
		r.paused.Store(time.Now().Add(rest).UnixNano())
	}
	return nil
}

func (r *route) resting() time.Duration { return time.Until(time.Unix(0, r.paused.Load())) }
