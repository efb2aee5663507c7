package discord

import (
	"sync"
	"time"

	"liarsbot/bot/internal/chat"
)

const (
	discordEpoch = 1420070400000 // in Unix milliseconds
	// doubtAfter leaves an interaction a second in which to be played and answered.
	doubtAfter = answerWithin - time.Second
	// A repeat of anything older is doubted, and Discord refuses its second answer.
	rememberFor = time.Minute
)

// arrivals keeps repeated interactions out, and marks those that may be too old to answer.
type arrivals struct {
	mu        sync.Mutex
	seen, old map[chat.ID]bool
	turned    time.Time
	// skew is how far our clock is ahead of Discord's. No interaction can take less than no time
	// to arrive, nor be answered after three seconds, and either corrects it.
	skew time.Duration
}

func (a *arrivals) admit(in *chat.Interaction, replayed bool, now time.Time) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.seen[in.ID] || a.old[in.ID] {
		return false
	}
	if a.seen == nil || in.Arrived.Sub(a.turned) > rememberFor/2 {
		a.seen, a.old, a.turned = map[chat.ID]bool{}, a.seen, in.Arrived
	}
	a.seen[in.ID] = true
	a.skew = min(a.skew, lag(in, now))
	age := lag(in, now) - a.skew
	if in.MayBeStale = replayed || age > doubtAfter; !in.MayBeStale {
		in.Arrived = in.Arrived.Add(-age)
	}
	return true
}

func lag(in *chat.Interaction, now time.Time) time.Duration {
	return now.Sub(time.UnixMilli(int64(in.ID>>22) + discordEpoch))
}

// answered learns from a doubtful interaction that Discord still took an answer to.
func (a *arrivals) answered(in *chat.Interaction, now time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if lag(in, now)-a.skew > answerWithin {
		a.skew = lag(in, now)
	}
}
