package fakediscord

import (
	"cmp"
	"fmt"
	"net/http"
	"strconv"
	"time"
)

const (
	// callsPerWindow is how many calls of one HTTP method a channel accepts in each Options.LimitWindow.
	callsPerWindow     = 5
	defaultLimitWindow = 5 * time.Second
)

// A bucket counts the calls that have been made in the present window of one rate limit.
type bucket struct {
	used     int
	resetsAt time.Time
}

// countAgainstLimit counts a call against its channel's rate limit, and sets Discord's rate limit headers. If the call
// is over the limit, the result is how long the bot must wait. The result is otherwise zero.
func (s *Server) countAgainstLimit(call Call, channelID string, header http.Header) time.Duration {
	if channelID == "" {
		return 0
	}

	s.mu.Lock()
	defer s.mu.Unlock()

	key := call.Method + channelID
	now := time.Now()
	b := s.buckets[key]
	if !now.Before(b.resetsAt) {
		window := cmp.Or(s.opts.LimitWindow, defaultLimitWindow)
		b = bucket{resetsAt: now.Add(window)}
	}
	b.used++
	s.buckets[key] = b

	// The headers state whole milliseconds. Rounding up ensures that a bot that waits so long finds the window over.
	left := b.resetsAt.Sub(now).Truncate(time.Millisecond) + time.Millisecond
	header.Set("X-RateLimit-Limit", strconv.Itoa(callsPerWindow))
	header.Set("X-RateLimit-Remaining", strconv.Itoa(max(0, callsPerWindow-b.used)))
	header.Set("X-RateLimit-Reset", fmt.Sprintf("%.3f", float64(b.resetsAt.UnixMilli())/1000))
	header.Set("X-RateLimit-Reset-After", fmt.Sprintf("%.3f", left.Seconds()))
	header.Set("X-RateLimit-Bucket", call.Method+"-messages")
	if b.used <= callsPerWindow {
		return 0
	}

	header.Set("X-RateLimit-Scope", "user")
	header.Set("Retry-After", strconv.Itoa(int(left.Seconds())+1))
	return left
}
