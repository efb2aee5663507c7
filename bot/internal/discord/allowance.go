package discord

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"liarsbot/bot/internal/chat"
)

// Priority orders the calls that wait for the global allowance.
type Priority int

// The priorities, highest first.
const (
	Play       Priority = iota
	DM                  // a hand, which My hand also shows
	Background          // repeats and tidying, which wait for all else in every server
)

// Job says on whose behalf a call is made with the bot's own token.
type Job struct {
	Scope    chat.ID
	Priority Priority
	// Wanted, if set, ends when the call is no longer worth waiting for.
	Wanted     context.Context
	AnswerOnly bool // nothing may go by the bot's own token
}

// ErrSuperseded is a call that was not made, because its Job was no longer wanted.
var ErrSuperseded = errors.New("the call was superseded while it waited")

// An allowance shares the global rate limit among scopes.
//
// Each scope has a small share of its own. One that has spent it is heavy: it
// may use all that the others leave, but never the burst, so that a quiet
// scope's calls go at once however long the queue is.
type allowance struct {
	mu     sync.Mutex
	global *rate.Limiter
	paused time.Time
	scopes map[chat.ID]*share // those that have called lately
	queue  []*waiter
	grants int
	timer  *time.Timer
}

type share struct {
	*rate.Limiter
	lastGrant int
}

type waiter struct {
	Job
	granted chan struct{}
}

func newAllowance(perSecond float64) *allowance {
	return &allowance{global: rate.NewLimiter(rate.Limit(perSecond), burst(perSecond)), scopes: map[chat.ID]*share{}}
}

// burst lets a table's DMs go at once, and keeps any one second under Discord's 50.
func burst(perSecond float64) int { return max(1, int(perSecond/5)) }

// LimitToShards cuts the global rate to this process's part of the shards, since
// Discord counts every process's calls together.
func (c *Client) LimitToShards(own, all int) {
	perSecond := c.cfg.Pace.PerSecond * float64(own) / float64(all)
	c.allowance.global.SetLimit(rate.Limit(perSecond))
	c.allowance.global.SetBurst(burst(perSecond))
}

func (a *allowance) pause(d time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if until := time.Now().Add(d); until.After(a.paused) {
		a.paused = until
	}
}

func (a *allowance) take(ctx context.Context, job Job) error {
	w := &waiter{job, make(chan struct{})}
	a.mu.Lock()
	if wait := time.Until(a.paused); wait > longestWait {
		a.mu.Unlock()
		return errPaused(wait)
	}
	a.queue = append(a.queue, w)
	a.mu.Unlock()
	a.grant()
	select {
	case <-w.granted:
		return nil
	case <-ctx.Done():
		a.mu.Lock()
		defer a.mu.Unlock()
		a.queue = slices.DeleteFunc(a.queue, func(other *waiter) bool { return other == w })
		return context.Cause(ctx)
	}
}

// rank is lowest for the waiter to go next. Above 0 in its first place, it may not use the burst.
func (a *allowance) rank(w *waiter, now time.Time) [3]int {
	s := a.scopes[w.Scope]
	switch {
	case w.Priority == Background && s == nil:
		return [3]int{2}
	case w.Priority == Background:
		return [3]int{2, s.lastGrant}
	case s != nil && s.TokensAt(now) < 1:
		return [3]int{1, s.lastGrant, int(w.Priority)}
	}
	return [3]int{0, 0, int(w.Priority)}
}

// grant lets go as many waiters as may, and sets a timer for the next.
func (a *allowance) grant() {
	a.mu.Lock()
	defer a.mu.Unlock()
	for len(a.queue) > 0 {
		now, next := time.Now(), 0
		best := a.rank(a.queue[0], now)
		for i, w := range a.queue {
			if r := a.rank(w, now); slices.Compare(r[:], best[:]) < 0 {
				next, best = i, r
			}
		}
		needed := 1.0
		if best[0] > 0 {
			needed = max(1, float64(a.global.Burst()-1))
		}
		short := time.Duration((needed - a.global.TokensAt(now)) / float64(a.global.Limit()) * float64(time.Second))
		if wait := max(short, a.paused.Sub(now)); wait > 0 {
			if a.timer != nil {
				a.timer.Stop()
			}
			a.timer = time.AfterFunc(wait, a.grant)
			return
		}
		a.charge(a.queue[next].Scope, now)
		close(a.queue[next].granted)
		a.queue = slices.Delete(a.queue, next, next+1)
	}
}

func (a *allowance) charge(scope chat.ID, now time.Time) {
	a.global.ReserveN(now, 1)
	if a.grants++; a.grants%256 == 0 {
		maps.DeleteFunc(a.scopes, func(_ chat.ID, s *share) bool { return s.TokensAt(now) >= float64(s.Burst()) })
	}
	if a.scopes[scope] == nil {
		a.scopes[scope] = &share{Limiter: rate.NewLimiter(a.global.Limit()/20, a.global.Burst())}
	}
	a.scopes[scope].AllowN(now, 1)
	a.scopes[scope].lastGrant = a.grants
}
