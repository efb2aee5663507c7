package bot

import (
	"context"
	"sync/atomic"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/legacy/table"
	"liarsbot/storage"
)

const (
	sweepEvery = 6 * time.Hour
	// wakers bounds the games woken at once, since a ritual hour can wake thousands.
	wakers = 64
)

// A shard joins one gateway connection to the hall of its servers.
type shard struct {
	*bot
	storage.Shard
	tables *table.Manager
	up     atomic.Bool
}

// Connected implements discord.Listener.
func (s *shard) Connected(app chat.ID) {
	s.tables.Connected()
	s.up.Store(true)
	select {
	case s.app <- app:
	default:
	}
}

// Disconnected implements discord.Listener.
func (s *shard) Disconnected(silentFor time.Duration) {
	s.up.Store(false)
	s.tables.Disconnected(silentFor)
}

// Interaction implements discord.Listener.
func (s *shard) Interaction(in *chat.Interaction) {
	s.tasks.start(func(ctx context.Context) { s.serve(ctx, in) })
}

// ChannelGone implements discord.Listener.
func (s *shard) ChannelGone(guild, channel chat.ID) {
	s.tasks.start(func(context.Context) { s.tables.ChannelGone(guild, channel) })
}

// closeLost closes a player's idle games whose channels were deleted while the
// bot was down, and reports whether there were any. Nothing else would, since an
// idle game posts nothing.
func (s *shard) closeLost(ctx context.Context, r table.Request) (found bool) {
	for _, t := range s.tables.Games(r) {
		if t.Now.Sub(t.Since) > time.Hour && s.client.IsGone(ctx, t.Channel) {
			s.tables.ChannelGone(t.Guild, t.Channel)
			found = true
		}
	}
	return found
}

func (s *shard) keepTime(ctx context.Context) {
	ticker := time.NewTicker(s.tick)
	defer ticker.Stop()
	turns, sweep := make(chan struct{}, wakers), s.now().Add(time.Minute)
	for {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
		s.ring(ctx, turns)
		if s.now().After(sweep) {
			sweep = s.now().Add(sweepEvery)
			s.tasks.start(s.tables.Sweep)
		}
	}
}

// ring wakes the games that are due.
func (s *shard) ring(ctx context.Context, turns chan struct{}) {
	for _, due := range s.tables.Due() {
		select {
		case turns <- struct{}{}:
		case <-ctx.Done():
			return
		}
		s.tasks.start(func(ctx context.Context) {
			defer func() { <-turns }()
			if c, news := s.tables.Wake(due); news {
				s.deliver(ctx, c, nil)
			}
		})
	}
}
