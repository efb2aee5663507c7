// Package bot is liarsbot itself: the slash commands, and the way from an
// interaction to a table and back to the channel.
//
// A move goes one way. route.go finds its handler; the handler asks the table,
// which checks the rules and saves; tell.go then has the view word what was
// saved, and sends it. Timers enter at tell.go too.
package bot

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"path/filepath"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/legacy/table"
	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
	"liarsbot/storage"
)

// Config is the operator's settings. docs/operating.md describes each.
type Config struct {
	Token       string
	APIURL      string
	DataDir     string
	GuildID     storage.ID // 0 registers the commands everywhere
	MetricsAddr string     // empty for none
	ShardCount  int        // 0 for as many as Discord advises
	ShardIDs    []int      // empty for all
	Log         *slog.Logger
}

// grace is how long a stopping bot waits for what it is sending.
const grace = 5 * time.Second

// world is what tests replace.
type world struct {
	store   *storage.Store
	now     func() time.Time
	secret  func() proof.Secret
	shuffle func(cards.Pile, proof.Seed) cards.Pile
	dial    func(ctx context.Context, network, addr string) (net.Conn, error)
	pace    discord.Pace
	tick    time.Duration
}

func realWorld(cfg Config) world {
	return world{
		store: storage.Open(cfg.DataDir), now: time.Now, secret: proof.NewSecret, shuffle: proof.Shuffle,
		pace: discord.DiscordPace, tick: time.Second,
	}
}

type bot struct {
	Config
	world
	client    *discord.Client
	metrics   *metrics
	tasks     tasks
	sendQueue sendQueue
	app       chan chat.ID  // has the application's id once a shard is up
	ready     chan struct{} // closed once the commands are registered

	mu     sync.Mutex
	shards []*shard
}

// Run connects to Discord and plays until ctx ends, when it finishes what it
// is sending and returns nil. An error says what the operator must mend.
func Run(ctx context.Context, cfg Config) error { return newBot(cfg, realWorld(cfg)).run(ctx) }

func newBot(cfg Config, w world) *bot {
	cfg.Log = cmp.Or(cfg.Log, slog.Default())
	b := &bot{Config: cfg, world: w, app: make(chan chat.ID, 1), ready: make(chan struct{})}
	b.metrics = newMetrics(b)
	b.tasks.init(cfg.Log)
	b.client = discord.New(discord.Config{
		Token: cfg.Token, APIURL: cfg.APIURL, Pace: w.pace, Log: cfg.Log, Dial: w.dial, Observe: b.metrics.request,
	})
	return b
}

func (b *bot) run(ctx context.Context) error {
	defer b.client.Close()
	stopMetrics, err := b.metrics.serve(b.MetricsAddr)
	if err != nil {
		return fmt.Errorf("METRICS_ADDR: %w", err)
	}
	defer stopMetrics()

	own, err := b.ownShards(ctx)
	if ctx.Err() != nil {
		return nil
	}
	if err != nil {
		return err
	}
	for _, sh := range own {
		unlock, err := storage.Lock(b.DataDir, sh)
		if err != nil {
			return err
		}
		defer unlock() //nolint:errcheck // the lock ends with the process anyway
	}
	shards, err := b.openShards(own)
	if err != nil {
		return err
	}

	group, ctx := errgroup.WithContext(ctx)
	for _, s := range shards {
		group.Go(func() error { return b.client.Listen(ctx, s.Shard, filepath.Join(b.DataDir, "locks"), s) })
		group.Go(func() error { s.keepTime(ctx); return nil })
	}
	group.Go(func() error { b.register(ctx); return nil })
	err = group.Wait()
	b.tasks.stop(grace)
	for _, s := range shards {
		s.tables.Close()
	}
	b.Log.Info("stopped")
	return err
}

func (b *bot) ownShards(ctx context.Context) ([]storage.Shard, error) {
	count := b.ShardCount
	if count == 0 {
		var err error
		if count, err = b.client.Shards(ctx); err != nil {
			return nil, err
		}
	}
	var own []storage.Shard
	for _, id := range b.ShardIDs {
		own = append(own, storage.Shard{ID: id, Count: count})
	}
	for id := 0; len(b.ShardIDs) == 0 && id < count; id++ {
		own = append(own, storage.Shard{ID: id, Count: count})
	}
	b.client.Share(len(own), count)
	return own, nil
}

func (b *bot) openShards(own []storage.Shard) ([]*shard, error) {
	var shards []*shard
	for _, sh := range own {
		tables, err := table.Open(table.Config{Store: b.store, Log: b.Log, Now: b.now, Secret: b.secret, Shuffle: b.shuffle}, sh)
		if err != nil {
			return nil, err
		}
		b.Log.Info("games loaded", "shard", sh.String(), "games", tables.Count())
		shards = append(shards, &shard{bot: b, Shard: sh, tables: tables})
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.shards = shards
	return shards, nil
}

// register keeps trying, since the usual cause of failure is that the bot has
// yet to be invited to the server in DISCORD_GUILD_ID.
func (b *bot) register(ctx context.Context) {
	var app chat.ID
	select {
	case app = <-b.app:
	case <-ctx.Done():
		return
	}
	b.Log.Info("invite the bot to a server with this link", "url", discord.InviteURL(app))
	for wait := 10 * b.pace.Backoff; ; wait = min(2*wait, 5*b.pace.MostBackoff) {
		err := b.client.Register(ctx, app, b.GuildID, definitions())
		if err == nil {
			b.Log.Info("commands registered; ready to play")
			close(b.ready)
			return
		}
		if ctx.Err() == nil {
			b.Log.Warn("cannot register the commands; if DISCORD_GUILD_ID is set, invite the bot to that server", "retry", wait, "error", err)
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return
		}
	}
}
