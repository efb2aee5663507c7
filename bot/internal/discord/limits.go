package discord

import (
	"context"
	"maps"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// longestWait is the most that a call waits out a rate limit. Past that it
// fails, and whoever owes the message tries again later.
const longestWait = 30 * time.Second

const everyRoute = ""

// limits keeps calls under the global rate, and off routes that Discord has paused.
type limits struct {
	global *rate.Limiter

	mu     sync.Mutex
	paused map[string]time.Time
}

func newLimits(perSecond float64) *limits {
	return &limits{global: rate.NewLimiter(rate.Limit(perSecond), burst(perSecond)), paused: map[string]time.Time{}}
}

// burst lets a table's DMs go at once, and keeps any one second under Discord's 50.
func burst(perSecond float64) int { return max(1, int(perSecond/5)) }

// route is what Discord scopes a limit to: the method, and the path up to its
// channel or other first id.
func (call call) route() string {
	parts := strings.SplitN(call.path, "/", 4)
	return call.method + strings.Join(parts[:min(len(parts), 3)], "/")
}

func (l *limits) pause(route string, d time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	maps.DeleteFunc(l.paused, func(_ string, until time.Time) bool { return until.Before(now) })
	if until := now.Add(d); until.After(l.paused[route]) {
		l.paused[route] = until
	}
}

func (l *limits) wait(ctx context.Context, route string) error {
	for paced := false; ; {
		l.mu.Lock()
		wait := max(time.Until(l.paused[route]), time.Until(l.paused[everyRoute]))
		l.mu.Unlock()
		var err error
		switch {
		case wait > longestWait:
			return &Error{Status: 429, Message: "paused by an earlier rate limit", wait: wait}
		case wait > 0:
			err, paced = sleep(ctx, wait), false
		case paced:
			return nil
		default:
			// A pause may begin while this waits its turn, so it looks again after.
			err, paced = l.global.Wait(ctx), true
		}
		if err != nil {
			return err
		}
	}
}

// Share cuts the global rate to this process's part of the shards, since
// Discord counts every process's calls together.
func (c *Client) Share(own, all int) {
	perSecond := c.cfg.Pace.PerSecond * float64(own) / float64(all)
	c.limits.global.SetLimit(rate.Limit(perSecond))
	c.limits.global.SetBurst(burst(perSecond))
}
