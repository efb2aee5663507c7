package bot

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/delivery"
	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/table"
	"liarsbot/storage"
)

// A shard joins one gateway connection to the games of its servers.
type shard struct {
	*bot
	storage.Shard
	tables     *table.Manager
	sender     *delivery.Sender
	waking     *semaphore.Weighted
	router     *command.Router
	connection atomic.Pointer[discord.Connection] // nil while it is down
}

func (b *bot) openShard(sh storage.Shard) (*shard, error) {
	tables, err := table.Load(table.Config{Games: b.rules, Store: b.store, Log: b.Log, Now: b.now, Secret: b.secret, Shuffle: b.shuffle, Hurried: b.hurried}, sh)
	if err != nil {
		return nil, err
	}
	b.Log.Info("games loaded", "shard", sh.String(), "games", tables.Count())
	sender := delivery.New(delivery.Config{Outbox: tables.Outbox(), Client: b.client, Store: b.store, Text: b.catalogue, Tasks: b.tasks, Log: b.Log, Now: b.now})
	return &shard{bot: b, Shard: sh, tables: tables, sender: sender, waking: semaphore.NewWeighted(wakers), router: &command.Router{
		Routes: command.NewRoutes(b.groups()), Games: b.rules, Tables: tables, Store: b.store, Catalogue: b.catalogue,
		Sender: sender, Budgets: command.NewBudgets(b.budget, b.now), Log: b.Log, Observe: b.metrics.interaction, Hurried: b.hurried,
	}}, nil
}

// Connected implements discord.Listener.
func (s *shard) Connected(c discord.Connection) {
	if c.Guilds != nil {
		s.tables.SetMembers(c.Guilds)
	}
	s.tables.Clock.Connected()
	s.connection.Store(&c)
	select {
	case s.app <- c.App:
	default:
	}
}

// Membership implements discord.Listener.
func (s *shard) Membership(guild chat.ID, member bool) { s.tables.SetMember(guild, member) }

// Disconnected implements discord.Listener.
func (s *shard) Disconnected(silentFor time.Duration) {
	s.connection.Store(nil)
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
