package bot

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/delivery"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/tasks"
	"liarsbot/storage"
)

const (
	sweepEvery = 6 * time.Hour
	// wakers bounds the games being saved by alarms at once, since a ritual hour can wake thousands.
	wakers = 64
)

// A shard joins one gateway connection to the games of its servers.
type shard struct {
	*bot
	storage.Shard
	tables *table.Manager
	sender *delivery.Sender
	waking *semaphore.Weighted
	router *command.Router
	up     atomic.Bool
}

func (b *bot) openShard(sh storage.Shard) (*shard, error) {
	tables, err := table.Load(table.Config{Games: b.rules, Store: b.store, Log: b.Log, Now: b.now, Secret: b.secret, Shuffle: b.shuffle}, sh)
	if err != nil {
		return nil, err
	}
	b.Log.Info("games loaded", "shard", sh.String(), "games", tables.Count())
	sender := delivery.New(delivery.Config{Outbox: tables.Outbox(), Client: b.client, Store: b.store, Text: b.catalogue.In(""), Tasks: b.tasks, Log: b.Log, Now: b.now})
	return &shard{bot: b, Shard: sh, tables: tables, sender: sender, waking: semaphore.NewWeighted(wakers), router: &command.Router{
		Routes: command.NewRoutes(b.groups), Games: b.rules, Tables: tables, Store: b.store, Catalogue: b.catalogue,
		Sender: sender, Budgets: command.NewBudgets(b.budget, b.now), Log: b.Log, Observe: b.metrics.interaction,
	}}, nil
}

// Connected implements discord.Listener.
func (s *shard) Connected(app chat.ID) {
	s.tables.Clock.Connected()
	s.up.Store(true)
	select {
	case s.app <- app:
	default:
	}
}

// Disconnected implements discord.Listener.
func (s *shard) Disconnected(silentFor time.Duration) {
	s.up.Store(false)
	s.tables.Clock.Disconnected(silentFor)
}

// Interaction implements discord.Listener.
func (s *shard) Interaction(in *chat.Interaction) {
	s.tasks.Go(func(ctx context.Context) { s.router.Serve(ctx, in) })
}

// ChannelGone implements discord.Listener.
func (s *shard) ChannelGone(guild, channel chat.ID) {
	s.tasks.Go(func(context.Context) { s.tables.Outbox().ChannelGone(guild, channel) })
}

func (s *shard) keepTime(ctx context.Context) {
	ticker := time.NewTicker(s.tick)
	defer ticker.Stop()
	sweep := s.now().Add(time.Minute)
	for {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
		s.ring()
		s.tables.Checkpoint()
		if s.now().After(sweep) {
			sweep = s.now().Add(sweepEvery)
			s.tasks.Go(s.tables.Sweep)
		}
	}
}

// ring wakes the games that are due. Each scope's take turns, so one with many
// keeps only one waker busy, and none is kept waiting on Discord.
func (s *shard) ring() {
	byScope := map[chat.ID][]table.Change{}
	for _, due := range s.tables.Due() {
		byScope[due.Scope] = append(byScope[due.Scope], due)
	}
	for _, games := range byScope {
		s.tasks.Go(func(ctx context.Context) {
			for _, due := range games {
				s.wake(ctx, due)
			}
		})
	}
}

func (s *shard) wake(ctx context.Context, due table.Change) {
	if ctx.Err() != nil || s.waking.Acquire(ctx, 1) != nil {
		return
	}
	defer s.waking.Release(1)
	defer tasks.Recover(s.Log) // so that the scope's other games still wake
	if c, send := s.tables.Wake(due); send {
		s.tasks.Go(func(ctx context.Context) { s.sender.Deliver(ctx, c, nil) })
	}
}
