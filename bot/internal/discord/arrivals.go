package discord

import (
	"sync"
	"time"

	"liarsbot/bot/internal/chat"
)

// A Discord id holds the time of its making: the bits above idTimeShift count the milliseconds since discordEpoch,
// which is itself in Unix milliseconds.
const (
	discordEpoch = 1420070400000
	idTimeShift  = 22
)

const (
	// staleAfter is the age at which an arriving interaction is marked MayBeStale. A younger interaction leaves the bot
	// at least a second in which to play the move and answer.
	staleAfter = answerWithin - time.Second
	// rememberFor is about how long an interaction's id is kept, to recognise a repeat. A later repeat does no harm,
	// because its age marks it MayBeStale and Discord then refuses to take a second answer.
	rememberFor = time.Minute
	// doubtsToLearn is how many interactions must look stale, and yet be answered in time, before our clock is blamed.
	doubtsToLearn = 3
)

// arrivals drops interactions that Discord delivers twice, and marks the interactions that may be too old to answer.
type arrivals struct {
	mu sync.Mutex
	// recent and older are two generations of the ids that have arrived. Old ids are forgotten a generation at a time.
	recent, older map[chat.ID]bool
	// recentSince is when the recent generation of ids was started.
	recentSince time.Time
	// skew is an estimate of how far our clock is ahead of Discord's. The estimate falls when an interaction seems to
	// arrive before it was made, and rises when Discord accepts answers to interactions that looked stale.
	skew time.Duration
	// doubts counts such answers since the skew last rose, and leastLag is the least apparent age of any interaction
	// since the first of those answers.
	doubts   int
	leastLag time.Duration
}

// admit reports whether an interaction is new, and should be handled. It also judges how long ago the player acted.
// If that was a moment ago, it moves Arrived back to that moment, since Discord's three seconds for an answer run from
// then. Otherwise it sets MayBeStale, because the time for an answer may be over. Replayed is true for an interaction
// that Discord kept while the bot was disconnected, and sent on reconnecting.
func (a *arrivals) admit(in *chat.Interaction, replayed bool, now time.Time) bool {
	a.mu.Lock()
	defer a.mu.Unlock()

	if a.recent[in.ID] || a.older[in.ID] {
		return false
	}
	a.remember(in)

	in.Made = timeOf(in.ID)
	lag := apparentAge(in, now)
	a.skew = min(a.skew, lag)
	a.leastLag = min(a.leastLag, lag)
	age := lag - a.skew

	in.MayBeStale = replayed || age > staleAfter
	if !in.MayBeStale {
		in.Arrived = in.Arrived.Add(-age)
	}
	return true
}

func (a *arrivals) remember(in *chat.Interaction) {
	if a.recent == nil || in.Arrived.Sub(a.recentSince) > rememberFor/2 {
		a.older = a.recent
		a.recent = map[chat.ID]bool{}
		a.recentSince = in.Arrived
	}
	a.recent[in.ID] = true
}

// noteAnswered records that Discord accepted an answer to an interaction that was marked MayBeStale, and raises the
// estimate of the skew if that shows our clock to be ahead of Discord's.
func (a *arrivals) noteAnswered(in *chat.Interaction, now time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()

	lag := apparentAge(in, now)
	if a.doubts == 0 {
		a.leastLag = lag
	}
	a.doubts++

	switch {
	case lag-a.skew > answerWithin:
		// Discord would have refused an answer that was really this late.
		a.skew = lag
		a.doubts = 0
	case a.doubts == doubtsToLearn:
		// Each of these may really have been slow. But a slow spell has some prompt interactions, or ends with one,
		// while a fast clock ages them all.
		a.skew = max(a.skew, a.leastLag)
		a.doubts = 0
	}
}

// apparentAge returns the time since Discord made the interaction, plus any error in our own clock.
func apparentAge(in *chat.Interaction, now time.Time) time.Duration {
	return now.Sub(timeOf(in.ID))
}

// timeOf returns when Discord made an id.
func timeOf(id chat.ID) time.Time { return time.UnixMilli(int64(id>>idTimeShift) + discordEpoch) }
