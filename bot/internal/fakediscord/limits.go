package fakediscord

import (
	"cmp"
	"fmt"
	"net/http"
	"strconv"
	"time"
)

// channelCalls is how many posts, or edits, a channel takes in Options.LimitWindow.
const channelCalls = 5

type bucket struct {
	used  int
	reset time.Time
}

// limit counts a call against its channel, and writes Discord's headers.
func (s *Server) limit(call Call, w http.ResponseWriter, r *http.Request) (wait time.Duration) {
	channel := r.PathValue("channel_id")
	if channel == "" {
		return 0
	}
	defer s.lock()()
	key, now := call.Method+channel, time.Now()
	b := s.buckets[key]
	if !now.Before(b.reset) {
		b = bucket{reset: now.Add(cmp.Or(s.opts.LimitWindow, 5*time.Second))}
	}
	b.used++
	s.buckets[key] = b
	left := b.reset.Sub(now).Truncate(time.Millisecond) + time.Millisecond
	header := w.Header()
	header.Set("X-RateLimit-Limit", strconv.Itoa(channelCalls))
	header.Set("X-RateLimit-Remaining", strconv.Itoa(max(0, channelCalls-b.used)))
	header.Set("X-RateLimit-Reset", fmt.Sprintf("%.3f", float64(b.reset.UnixMilli())/1000))
	header.Set("X-RateLimit-Reset-After", fmt.Sprintf("%.3f", left.Seconds()))
	header.Set("X-RateLimit-Bucket", call.Method+"-messages")
	if b.used <= channelCalls {
		return 0
	}
	header.Set("X-RateLimit-Scope", "user")
	header.Set("Retry-After", strconv.Itoa(int(left.Seconds())+1))
	return left
}
