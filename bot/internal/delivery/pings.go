package delivery

import (
	"cmp"
	"slices"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/posts"
)

// Apart from real turns, one person can cause so many pings of another in pingWindow.
const (
	maxPings   = 3
	pingWindow = 10 * time.Minute
)

type pingLimit struct {
	mu     sync.Mutex
	recent *lru.Cache[[2]chat.ID, [maxPings]time.Time] // oldest first
}

func newPingLimit() *pingLimit {
	recent, _ := lru.New[[2]chat.ID, [maxPings]time.Time](remembered) // the size is a valid one
	return &pingLimit{recent: recent}
}

func (l *pingLimit) allow(from, to chat.ID, now time.Time) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	times, _ := l.recent.Get([2]chat.ID{from, to})
	if now.Sub(times[0]) < pingWindow {
		return false
	}
	l.recent.Add([2]chat.ID{from, to}, [maxPings]time.Time(append(times[1:], now)))
	return true
}

// allowedPings leaves out whoever has been pinged enough. They are still named.
func (b *batch) allowedPings(p posts.Post) []chat.ID {
	return slices.DeleteFunc(slices.Clone(p.Ping), func(user chat.ID) bool {
		from := b.change.CausedBy
		if !b.table.IsSeated(user) {
			from = cmp.Or(from, b.table.Host) // even a reminder is the challenger's doing
		} else if p.NewTurn && b.table.Dealt() {
			return false
		}
		return from != 0 && from != user && !b.pings.allow(from, user, b.Now())
	})
}
