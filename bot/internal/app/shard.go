package app

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/delivery"
	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/night"
	"liarsbot/bot/internal/series"
	"liarsbot/bot/internal/table"
	"liarsbot/storage"
)

// A Shard joins one gateway connection to the games of its servers.
type Shard struct {
	*Bot
	storage.Shard
	Tables *table.Manager
	Sender *delivery.Sender
	Router *command.Router
	Nights *night.Director

	// waking limits how many games the timers wake at the same moment.
	waking *semaphore.Weighted
	// connection is nil while the shard is disconnected from the gateway.
	connection atomic.Pointer[discord.Connection]
}

// OpenShard loads one shard's saved games, and joins them to a router and a sender.
func (b *Bot) OpenShard(id storage.Shard) (*Shard, error) {
	nights := &night.Director{Games: b.Descriptions, Store: b.Store, Log: b.Log}
	tables, err := table.Load(table.Config{
		Games:      b.Descriptions,
		Organizers: []table.Organizer{series.Organizer{Store: b.Store}},
		Arranger:   nights,
		Languages:  b.Catalogue.Languages(),
		Store:      b.Store,
		Log:        b.Log,
		Now:        b.Now,
		Secret:     b.Secret,
		Shuffle:    b.Shuffle,
		Hurried:    b.Hurried,
	}, id)
	if err != nil {
		return nil, err
	}
	b.Log.Info("games loaded", "shard", id.String(), "games", tables.Count())

	sender := delivery.New(delivery.Config{
		Outbox: tables.Outbox(),
		Client: b.Client,
		Store:  b.Store,
		Text:   b.Catalogue,
		Tasks:  b.Tasks,
		Log:    b.Log,
		Now:    b.Now,
	})
	if err := nights.Load(id, tables, sender); err != nil {
		return nil, err
	}

	router := &command.Router{
		Routes:    command.NewRoutes(b.Groups()),
		Games:     b.Descriptions,
		Tables:    tables,
		Store:     b.Store,
		Catalogue: b.Catalogue,
		Sender:    sender,
		Budgets:   command.NewBudgets(b.Budget, b.Now),
		Taps:      command.NewTaps(b.DoubleTap),
		Log:       b.Log,
		Observe:   b.metrics.interaction,
	}
	return &Shard{
		Bot:    b,
		Shard:  id,
		Tables: tables,
		Sender: sender,
		Router: router,
		Nights: nights,
		waking: semaphore.NewWeighted(maxWaking),
	}, nil
}

// Connected implements discord.Listener.
func (s *Shard) Connected(c discord.Connection) {
	if c.Guilds != nil {
		s.Tables.SetMembers(c.Guilds)
	}
	s.Tables.Clock.Connected()
	s.connection.Store(&c)
	select {
	case s.applicationID <- c.App:
	default:
	}
}

// Membership implements discord.Listener.
func (s *Shard) Membership(guild chat.ID, member bool) { s.Tables.SetMember(guild, member) }

// Disconnected implements discord.Listener.
func (s *Shard) Disconnected(silentFor time.Duration) {
	s.connection.Store(nil)
	s.Tables.Clock.Disconnected(silentFor)
}

// Interaction implements discord.Listener.
func (s *Shard) Interaction(in *chat.Interaction) {
	s.Tasks.Go(func(ctx context.Context) { s.Router.Serve(ctx, in) })
}

// ChannelGone implements discord.Listener.
func (s *Shard) ChannelGone(guild, channel chat.ID) {
	s.Tasks.Go(func(context.Context) {
		s.Tables.Outbox().ChannelGone(guild, channel)
		s.Nights.ChannelLost(guild, channel)
	})
}

// ThreadLocked implements discord.Listener.
func (s *Shard) ThreadLocked(guild, thread chat.ID) {
	s.Tasks.Go(func(context.Context) { s.Nights.ChannelLost(guild, thread) })
}
