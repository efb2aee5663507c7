package discord

import (
	"strings"
	"sync/atomic"
	"time"
)

// A callKind is a group of routes that the bot stops using together, when Discord bans its address from one of them.
// Discord can ban an address from one route for hours while the other routes still work.
type callKind string

const (
	// firstAnswers are the first answers to interactions.
	firstAnswers callKind = "answers"
	// webhookCalls are the follow-ups and edits that are made with an interaction's token.
	webhookCalls callKind = "follow-ups"
	// ownCalls are the calls that are made with the bot's own token.
	ownCalls callKind = "the bot's own calls"
)

func (call call) kind() callKind {
	switch {
	case !call.exempt:
		return ownCalls
	case strings.HasPrefix(call.path, "/webhooks/"):
		return webhookCalls
	default:
		return firstAnswers
	}
}

// bans holds when Discord's ban on this IP address ends for each kind of call, in Unix nanoseconds.
type bans map[callKind]*atomic.Int64

func newBans() bans {
	return bans{firstAnswers: {}, webhookCalls: {}, ownCalls: {}}
}

func (b bans) begin(kind callKind, length time.Duration) {
	b[kind].Store(time.Now().Add(length).UnixNano())
}

// left returns how long a ban has yet to run. It is not positive if there is no ban.
func (b bans) left(kind callKind) time.Duration {
	return time.Until(time.Unix(0, b[kind].Load()))
}

// AreAnswersBanned reports whether Discord is refusing this IP address's answers to interactions. Nobody can then move.
func (c *Client) AreAnswersBanned() bool {
	return c.bans.left(firstAnswers) > 0
}
