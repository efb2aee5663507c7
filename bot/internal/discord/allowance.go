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

// Priority decides the order of the calls that are waiting for Discord's global rate limit.
type Priority int

// The priorities are listed from the most urgent to the least.
const (
	// Play is for the messages of a game in progress.
	Play Priority = iota
	// DM is for sending a player their hand, which can wait because the channel can show them the same cards.
	DM
	// Background is for repeats and tidying, which wait until no server has anything more urgent to send.
	Background
	// Copy is for a DM whose player has seen the same thing elsewhere. Copies get only what all other calls leave.
	Copy
)

// Job says on whose behalf, and how urgently, a call is made with the bot's own token.
type Job struct {
	// Scope is the server or DM whose share of the global rate limit the call spends.
	Scope    chat.ID
	Priority Priority
	// Wanted is optional. If Wanted ends while the call is waiting, the call fails with ErrSuperseded.
	Wanted context.Context
	// AnswerOnly says that the bot cannot post in this place, so a call with its own token fails with ErrNoToken.
	AnswerOnly bool
}

// ErrSuperseded reports that a call was never sent, because its Job stopped being wanted.
var ErrSuperseded = errors.New("the call was superseded while it waited")

const (
	// sharesPerAllowance makes each scope's own share one twentieth of the global rate.
	sharesPerAllowance = 20
	// grantsPerSweep is how many calls are granted between two sweeps that forget the scopes that have gone idle.
	grantsPerSweep = 256
)

// An allowance divides Discord's global rate limit fairly among scopes (servers and DMs).
//
// Each scope has a small share of its own. A scope that has spent its share is heavy. A heavy scope may use all of the
// rate that the other scopes leave, but never the burst, so a quiet scope's calls go at once however long the queue is.
type allowance struct {
	mu          sync.Mutex
	global      *rate.Limiter
	pausedUntil time.Time
	// shares has an entry for each scope that has made a call lately.
	shares map[chat.ID]*share
	// queue holds the waiting calls in the order of their arrival, except that all the copies are at the back.
	queue []*waiter
	// grants counts the calls that have been allowed to go.
	grants int
	// timer runs grant when the first waiting call can go.
	timer *time.Timer
}

// A share is one scope's part of the global rate limit.
type share struct {
	*rate.Limiter
	// lastGrant is the serial number of the scope's latest granted call. Heavy scopes use the number to take turns.
	lastGrant int
}

// A waiter is a call in the queue for the global rate limit.
type waiter struct {
	Job
	// granted is closed when the call may go.
	granted chan struct{}
}

func newAllowance(perSecond float64) *allowance {
	return &allowance{
		global: rate.NewLimiter(rate.Limit(perSecond), burst(perSecond)),
		shares: map[chat.ID]*share{},
	}
}

// burst returns how many calls may go together. A fifth of the rate is enough to send one table's DMs at once, and
// small enough that no single second holds more than the 50 calls that Discord allows.
func burst(perSecond float64) int {
	return max(1, int(perSecond/5))
}

// LimitToShards cuts the client's global rate in proportion to the shards that this process runs, because Discord
// counts the calls of all of a bot's processes together.
func (c *Client) LimitToShards(own, all int) {
	perSecond := c.cfg.Pace.PerSecond * float64(own) / float64(all)
	c.allowance.global.SetLimit(rate.Limit(perSecond))
	c.allowance.global.SetBurst(burst(perSecond))
}

// pause stops all grants for the duration. A pause that is already running is never shortened.
func (a *allowance) pause(d time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()

	if until := time.Now().Add(d); until.After(a.pausedUntil) {
		a.pausedUntil = until
	}
}

// take waits until the global rate limit has room for one call of the job.
func (a *allowance) take(ctx context.Context, job Job) error {
	w := &waiter{Job: job, granted: make(chan struct{})}
	if err := a.enqueue(w); err != nil {
		return err
	}
	a.grant()

	select {
	case <-w.granted:
		return nil
	case <-ctx.Done():
		a.dequeue(w)
		return context.Cause(ctx)
	}
}

// isBackedUp reports whether the waiting calls need longer than d, as one scope sees them. Another scope's calls count
// only as far as its share goes, so that one server's flood does not make the queue look long to a quiet server.
func (a *allowance) isBackedUp(scope chat.ID, d time.Duration) bool {
	a.mu.Lock()
	defer a.mu.Unlock()

	unpaused := d - max(0, time.Until(a.pausedUntil))
	room := unpaused.Seconds() * float64(a.global.Limit())
	callsInShare := a.global.Burst()
	waitingByScope := map[chat.ID]int{}
	for _, w := range a.queue {
		waitingByScope[w.Scope]++
		if w.Scope == scope || waitingByScope[w.Scope] <= callsInShare {
			room--
		}
		if room < 0 {
			break
		}
	}
	return room < 0
}

// enqueue adds a waiter to the queue, unless the allowance is paused for longer than a call may wait.
func (a *allowance) enqueue(w *waiter) error {
	a.mu.Lock()
	defer a.mu.Unlock()

	if wait := time.Until(a.pausedUntil); wait > longestWait {
		return errPaused(wait)
	}
	place := len(a.queue)
	if w.Priority != Copy {
		place = a.firstCopy()
	}
	a.queue = slices.Insert(a.queue, place, w)
	return nil
}

// firstCopy returns the index at which the queue's copies begin.
func (a *allowance) firstCopy() int {
	index := slices.IndexFunc(a.queue, func(w *waiter) bool { return w.Priority == Copy })
	if index < 0 {
		return len(a.queue)
	}
	return index
}

func (a *allowance) dequeue(w *waiter) {
	a.mu.Lock()
	defer a.mu.Unlock()

	a.queue = slices.DeleteFunc(a.queue, func(other *waiter) bool { return other == w })
}

// grant releases every waiting call that the rate limit has room for, and sets a timer for the next waiting call.
func (a *allowance) grant() {
	a.mu.Lock()
	defer a.mu.Unlock()

	for len(a.queue) > 0 {
		now := time.Now()
		index, place := a.nextWaiter(now)
		if wait := a.timeUntilRoom(place.tier, now); wait > 0 {
			if a.timer != nil {
				a.timer.Stop()
			}
			a.timer = time.AfterFunc(wait, a.grant)
			return
		}

		a.charge(a.queue[index].Scope, now)
		close(a.queue[index].granted)
		a.queue = slices.Delete(a.queue, index, index+1)
	}
}

// A tier is a class of waiting calls. Every call in a lower tier goes before any call in a higher tier.
type tier int

const (
	// tierQuiet holds the calls of scopes that still have some of their share. Only this tier may use the burst.
	tierQuiet tier = iota
	// tierHeavy holds the calls of scopes that have spent their share.
	tierHeavy
	// tierBackground holds the Background calls of every scope.
	tierBackground
	// tierCopy holds the copies of every scope. They go in the order of their arrival, so when there are more than can
	// ever be sent, the ones that go are those that stayed wanted for longest: the hands of the slowest games.
	tierCopy
)

// A rank is a waiting call's claim to go next. Ranks are compared field by field, and the lowest rank goes first.
type rank struct {
	tier tier
	// lastGrant puts first the scope that was served longest ago. Quiet scopes take no turns, and leave it zero.
	lastGrant int
	priority  Priority
}

func (r rank) isBefore(other rank) bool {
	if r.tier != other.tier {
		return r.tier < other.tier
	}
	if r.lastGrant != other.lastGrant {
		return r.lastGrant < other.lastGrant
	}
	return r.priority < other.priority
}

func (a *allowance) rankOf(w *waiter, now time.Time) rank {
	if w.Priority == Copy {
		return rank{tier: tierCopy}
	}
	own := a.shares[w.Scope]
	if w.Priority == Background {
		if own == nil {
			return rank{tier: tierBackground}
		}
		return rank{tier: tierBackground, lastGrant: own.lastGrant}
	}
	if own != nil && own.TokensAt(now) < 1 {
		return rank{tier: tierHeavy, lastGrant: own.lastGrant, priority: w.Priority}
	}
	return rank{tier: tierQuiet, priority: w.Priority}
}

// nextWaiter returns the index in the queue, and the rank, of the call that should go next. Calls of equal rank go in
// the order of their arrival.
func (a *allowance) nextWaiter(now time.Time) (int, rank) {
	index := 0
	best := a.rankOf(a.queue[0], now)
	// A peak has thousands of copies waiting, and none of them can go before the call at the front.
	for i, w := range a.queue[:a.firstCopy()] {
		if candidate := a.rankOf(w, now); candidate.isBefore(best) {
			index = i
			best = candidate
		}
	}
	return index, best
}

// timeUntilRoom returns how long a call of the given tier must still wait. Zero or less means that the call can go.
func (a *allowance) timeUntilRoom(t tier, now time.Time) time.Duration {
	// Any call but a quiet scope's waits until the limiter is almost full, which saves the burst for quiet scopes.
	needed := 1.0
	if t != tierQuiet {
		needed = max(1, float64(a.global.Burst()-1))
	}

	missing := needed - a.global.TokensAt(now)
	refill := time.Duration(missing / float64(a.global.Limit()) * float64(time.Second))
	return max(refill, a.pausedUntil.Sub(now))
}

// charge counts one call against the global rate limit and against the scope's share.
func (a *allowance) charge(scope chat.ID, now time.Time) {
	a.global.ReserveN(now, 1)
	a.grants++
	if a.grants%grantsPerSweep == 0 {
		a.forgetIdleScopes(now)
	}

	own := a.shares[scope]
	if own == nil {
		own = &share{Limiter: rate.NewLimiter(a.global.Limit()/sharesPerAllowance, a.global.Burst())}
		a.shares[scope] = own
	}
	// AllowN takes nothing from an empty share, so a heavy scope runs up no debt.
	own.AllowN(now, 1)
	own.lastGrant = a.grants
}

// forgetIdleScopes drops the shares that have filled up again, since a scope with no entry starts with a full share.
func (a *allowance) forgetIdleScopes(now time.Time) {
	maps.DeleteFunc(a.shares, func(_ chat.ID, s *share) bool {
		return s.TokensAt(now) >= float64(s.Burst())
	})
}
