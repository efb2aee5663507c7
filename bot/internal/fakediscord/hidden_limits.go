package fakediscord

import (
	"net/http"
	"time"
)

// This file holds the rate limits that Discord's headers give no warning of. Their figures come from users' reports.
// They follow Options.Now, because no test could wait for them on the real clock.

const (
	// threadWindow is the time in which a channel accepts Options.ThreadsPerWindow new threads.
	threadWindow = 5 * time.Minute

	// A channel accepts oldEditsPerWindow edits in each oldEditWindow to its messages older than oldMessageAge.
	oldMessageAge     = time.Hour
	oldEditsPerWindow = 3
	oldEditWindow     = 6 * time.Second
)

// checkThreadLimit refuses a request for a thread in a channel that has had all the threads of its present window.
func (s *Server) checkThreadLimit(parent *Channel) *Refusal {
	if s.opts.ThreadsPerWindow == 0 {
		return nil
	}

	left := parent.threadsMade.resetsAt.Sub(s.opts.Now())
	if left <= 0 || parent.threadsMade.used < s.opts.ThreadsPerWindow {
		return nil
	}
	return &Refusal{
		Status:     http.StatusTooManyRequests,
		Code:       http.StatusTooManyRequests,
		Why:        "The resource is being rate limited.",
		RetryAfter: left,
	}
}

// countOldEdit counts an edit that uses the bot's own token, if the message is old, and refuses an edit too many.
func (s *Server) countOldEdit(c *Channel, m *Message) *Refusal {
	now := s.opts.Now()
	if now.Sub(m.At) <= oldMessageAge {
		return nil
	}

	left := c.oldEdits.count(now, oldEditWindow)
	if c.oldEdits.used <= oldEditsPerWindow {
		return nil
	}
	return &Refusal{
		Status:     http.StatusTooManyRequests,
		Code:       codeTooManyOldEdits,
		Why:        "Maximum number of edits to messages older than 1 hour reached.",
		RetryAfter: left,
	}
}
