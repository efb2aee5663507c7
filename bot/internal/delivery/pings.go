package delivery

import (
	"slices"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/posts"
)

// One user can make the bot ping another at most maxPings times in pingWindow, so that
// nobody can use the bot to pester. A ping that tells a player of their turn is not counted.
const (
	maxPings   = 3
	pingWindow = 10 * time.Minute
)

// pingLimit counts the pings that each user has lately caused each other user.
type pingLimit struct {
	mu sync.Mutex
	// recent holds the times of the latest pings, oldest first.
	recent *lru.Cache[pingPair, [maxPings]time.Time]
}

// A pingPair is the user who caused a ping, and the user who was pinged.
type pingPair struct {
	from chat.ID
	to   chat.ID
}

func newPingLimit() *pingLimit {
	return &pingLimit{recent: newCache[pingPair, [maxPings]time.Time](cacheSize)}
}

// allow reports whether one more ping is within the limit, and counts the ping if it is.
func (l *pingLimit) allow(pair pingPair, now time.Time) bool {
	l.mu.Lock()
	defer l.mu.Unlock()

	times, _ := l.recent.Get(pair)
	if now.Sub(times[0]) < pingWindow {
		return false
	}

	copy(times[:], times[1:])
	times[maxPings-1] = now
	l.recent.Add(pair, times)
	return true
}

// allowedPings returns the users whom a post may notify. The post still names anyone who is left out.
func (b *batch) allowedPings(post posts.Post) []chat.ID {
	return slices.DeleteFunc(slices.Clone(post.Ping), func(user chat.ID) bool { return !b.mayPing(user, post) })
}

// mayPing reports whether a post may notify a user, and counts the ping against whoever caused it.
func (b *batch) mayPing(user chat.ID, post posts.Post) bool {
	t := b.pending.Table
	announcesTurn := post.NewTurn && t.Dealt()
	if announcesTurn && t.IsSeated(user) {
		return true
	}

	from := b.change.CausedBy
	if from == 0 && !t.IsSeated(user) {
		// The user has not agreed to play, so even a timer's reminder counts against the host who challenged them.
		from = t.Host
	}
	if from == 0 || from == user {
		return true
	}
	return b.pings.allow(pingPair{from: from, to: user}, b.Now())
}
