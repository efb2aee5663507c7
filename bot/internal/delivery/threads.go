package delivery

import (
	"context"
	"time"

	"liarsbot/bot/internal/chat"
)

// membershipLife is how long the bot trusts Discord's answer to whether the bot is in a private thread.
const membershipLife = 10 * time.Minute

// threadMembership is Discord's answer to whether the bot is in one private thread.
type threadMembership struct {
	isMember bool
	asked    time.Time
}

// IsShutOut reports whether an interaction comes from a private thread that the bot is not in.
//
// If Discord cannot be asked, IsShutOut goes by the last answer, or else assumes that the bot
// is in the thread. A wrong guess is safe: the bot's post is refused, and the game then waits.
func (s *Sender) IsShutOut(ctx context.Context, in *chat.Interaction) bool {
	if !in.NeedsThreadMembership {
		return false
	}

	last, wasAsked := s.threads.Get(in.Venue.Channel)
	if wasAsked && s.Now().Sub(last.asked) <= membershipLife {
		return !last.isMember
	}

	isMember, err := s.Client.IsInThread(ctx, in)
	if err != nil {
		return wasAsked && !last.isMember
	}
	s.threads.Add(in.Venue.Channel, threadMembership{isMember: isMember, asked: s.Now()})
	return !isMember
}
