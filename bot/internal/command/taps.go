package command

import (
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"liarsbot/bot/internal/chat"
)

// HumanDoubleTap is the longest gap between the two halves of a double tap.
const HumanDoubleTap = 500 * time.Millisecond

// Taps recognises the second half of a double tap. The first half usually changes
// the screen, so the second lands on a button that the player has had no time to see.
type Taps struct {
	doubleTap time.Duration

	mu sync.Mutex
	// latest holds the time of each person's latest tap that counted.
	latest *lru.Cache[chat.ID, time.Time]
}

// NewTaps returns a Taps that takes two taps within that time for a double tap. With 0, every tap counts.
func NewTaps(doubleTap time.Duration) *Taps {
	// New fails only for a size below 1.
	latest, _ := lru.New[chat.ID, time.Time](peopleRemembered)
	return &Taps{doubleTap: doubleTap, latest: latest}
}

// isSecond records a tap, and reports whether it came too soon after the same person's last one to be meant.
func (t *Taps) isSecond(in *chat.Interaction) bool {
	if in.Kind != chat.Control {
		return false
	}
	t.mu.Lock()
	defer t.mu.Unlock()

	// The two taps are handled at the same time, so the later one may get here first.
	latest, _ := t.latest.Get(in.User.ID)
	if in.Made.Sub(latest).Abs() < t.doubleTap {
		return true
	}
	t.latest.Add(in.User.ID, in.Made)
	return false
}
