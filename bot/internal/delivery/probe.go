package delivery

import (
	"context"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/discord"
)

// probeInterval is the least time between two questions to Discord about the same channel.
const probeInterval = 24 * time.Hour

// Probe asks Discord whether the channels of idle games still exist, and closes the games in any
// that do not. The bot misses a channel's deletion if it is down at the time, and an idle game
// sends no post that could fail, so nothing else would close those games.
func (s *Sender) Probe(ctx context.Context, idle []chat.Venue) {
	for _, venue := range idle {
		if ctx.Err() != nil {
			return
		}

		now := s.Now()
		last, wasProbed := s.lastProbed.Get(venue.Channel)
		if wasProbed && now.Sub(last) < probeInterval {
			continue
		}
		s.lastProbed.Add(venue.Channel, now)

		job := discord.Job{Scope: venue.Scope, Priority: discord.Background}
		if s.Client.IsGone(ctx, job, venue.Channel) {
			s.Outbox.ChannelGone(venue.Scope, venue.Channel)
		}
	}
}
