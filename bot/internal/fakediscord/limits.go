package fakediscord

import (
	"cmp"
	"fmt"
	"net/http"
	"strconv"
	"time"
)

const (
	// callsPerWindow is how many calls of one method and route a channel accepts in each Options.LimitWindow.
	callsPerWindow     = 5
	defaultLimitWindow = 5 * time.Second
)

// DiscordGlobalLimit is the value of Options.GlobalLimit that Discord documents.
const DiscordGlobalLimit = 50

// A bucket counts the calls that have been made in the present window of one rate limit.
type bucket struct {
	used     int
	resetsAt time.Time
}

// count adds one call to the bucket, which starts a new window if its last has ended. It returns the time that is left
// of the window.
func (b *bucket) count(now time.Time, window time.Duration) time.Duration {
	if !now.Before(b.resetsAt) {
		*b = bucket{resetsAt: now.Add(window)}
	}
	b.used++

	// The headers state whole milliseconds. Rounding up ensures that a bot that waits so long finds the window over.
	return b.resetsAt.Sub(now).Truncate(time.Millisecond) + time.Millisecond
}

// countAgainstGlobalLimit counts a call against the limit on all that the bot does with its own token. If the call is
// over the limit, the result is how long the bot must wait. The result is otherwise zero.
func (s *Server) countAgainstGlobalLimit(call Call, header http.Header) time.Duration {
	if !call.Global || s.opts.GlobalLimit == 0 {
		return 0
	}

	s.mu.Lock()
	defer s.mu.Unlock()

	left := s.globalBucket.count(time.Now(), time.Second)
	if s.globalBucket.used <= s.opts.GlobalLimit {
		return 0
	}

	header.Set("X-RateLimit-Global", "true")
	header.Set("X-RateLimit-Scope", "global")
	header.Set("Retry-After", strconv.Itoa(int(left.Seconds())+1))
	return left
}

// countAgainstLimit counts a call against its channel's rate limit, and sets Discord's rate limit headers. If the call
// is over the limit, the result is how long the bot must wait. The result is otherwise zero.
func (s *Server) countAgainstLimit(call Call, channelID string, header http.Header) time.Duration {
	if channelID == "" {
		return 0
	}

	s.mu.Lock()
	defer s.mu.Unlock()

	key := call.Method + call.Route + channelID
	b := s.buckets[key]
	left := b.count(time.Now(), cmp.Or(s.opts.LimitWindow, defaultLimitWindow))
	s.buckets[key] = b

	header.Set("X-RateLimit-Limit", strconv.Itoa(callsPerWindow))
	header.Set("X-RateLimit-Remaining", strconv.Itoa(max(0, callsPerWindow-b.used)))
	header.Set("X-RateLimit-Reset", fmt.Sprintf("%.3f", float64(b.resetsAt.UnixMilli())/1000))
	header.Set("X-RateLimit-Reset-After", fmt.Sprintf("%.3f", left.Seconds()))
	header.Set("X-RateLimit-Bucket", call.Method+call.Route)
	if b.used <= callsPerWindow {
		return 0
	}

	header.Set("X-RateLimit-Scope", "user")
	header.Set("Retry-After", strconv.Itoa(int(left.Seconds())+1))
	return left
}
