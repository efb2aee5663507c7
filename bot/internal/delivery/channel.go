package delivery

import (
	"context"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/discord"
)

// PostInChannel posts, in the background, a message that an interaction caused and that belongs to no game.
// Nobody's play depends on such a message, so one that Discord refuses is logged and dropped.
func (s *Sender) PostInChannel(cause *chat.Interaction, channel chat.ID, m chat.Message) {
	job := discord.Job{Scope: cause.Venue.Scope, Priority: discord.Background}
	s.Tasks.Go(func(ctx context.Context) {
		if _, err := s.Client.Post(ctx, job, channel, m, shortID(cause.ID)); err != nil {
			s.Log.Warn("cannot post in a channel", "guild", job.Scope, "channel", channel, "error", err)
		}
	})
}
