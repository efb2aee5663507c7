// Package bot is liarsbot itself. It joins the list of games to the router, the
// tables, the sender and Discord; docs/architecture.md follows a move through them.
package bot

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/community"
	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/locales"
	"liarsbot/bot/internal/tasks"
	"liarsbot/bot/internal/text"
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

	Contact, PrivacyURL string // for the help, if set
}

// grace is how long a stopping bot waits for what it is sending.
const grace = 5 * time.Second

// world is what tests replace.
type world struct {
	games       []command.Group
	locales     []fs.FS
	store       *storage.Store
	now         func() time.Time
	discordNow  func() time.Time // the same, but where a test hurries the games and not Discord
	secret      func() proof.Secret
	shuffle     func(cards.Pile, proof.Seed) cards.Pile
	dial        func(ctx context.Context, network, addr string) (net.Conn, error)
	pace        discord.Pace
	budget      command.Budget
	tick        time.Duration
	hurried     bool          // games make no pauses
	longestTick time.Duration // a longer one is a freeze, or a jump of the clock
}

func realWorld(cfg Config) world {
	return world{
		games: games, locales: []fs.FS{locales.Files},
		store: storage.Open(cfg.DataDir), now: time.Now, secret: proof.NewSecret, shuffle: proof.Shuffle,
		pace: discord.DiscordPace, budget: command.HumanBudget, tick: time.Second, longestTick: 5 * time.Second, discordNow: time.Now,
	}
}

type bot struct {
	Config
	world
	client    *discord.Client
	metrics   *metrics
	tasks     *tasks.Group
	catalogue *text.Catalogue
	rules     []*game.Description
	app       chan chat.ID  // has the application's id once a shard is up
	ready     chan struct{} // closed once the commands are registered
	loaded    atomic.Pointer[[]*shard]
}

func (b *bot) shards() []*shard { return *cmp.Or(b.loaded.Load(), new([]*shard)) }

// groups lists every command. It needs the catalogue to be loaded.
func (b *bot) groups() []command.Group {
	return append(slices.Clip(b.games), community.Commands(b.Contact, b.PrivacyURL), community.Admin(b.catalogue.Languages()))
}

// Run connects to Discord and plays until ctx ends, when it finishes what it
// is sending and returns nil. An error says what the operator must mend.
func Run(ctx context.Context, cfg Config) error { return newBot(cfg, realWorld(cfg)).run(ctx) }

func newBot(cfg Config, w world) *bot {
	cfg.Log = cmp.Or(cfg.Log, slog.Default())
	b := &bot{Config: cfg, world: w, app: make(chan chat.ID, 1), ready: make(chan struct{})}
	b.metrics, b.tasks = newMetrics(b), tasks.New(cfg.Log)
	for _, g := range w.games {
		b.rules = append(b.rules, g.Description)
	}
	b.client = discord.New(discord.Config{
		Token: cfg.Token, APIURL: cfg.APIURL, Pace: w.pace, Log: cfg.Log, Now: w.discordNow, Dial: w.dial, Observe: b.metrics.request,
	})
	return b
}

func (b *bot) run(ctx context.Context) (err error) {
	defer b.client.Close()
	if b.catalogue, err = text.Load(b.Log, b.locales...); err != nil {
		return err
	}
	if err := b.checkFolder(); err != nil {
		return err
	}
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
	var shards []*shard
	for _, sh := range own {
		unlock, err := storage.Lock(b.DataDir, sh)
		if err != nil {
			return err
		}
		defer unlock() //nolint:errcheck // the lock ends with the process anyway
		s, err := b.openShard(sh)
		if err != nil {
			return err
		}
		shards = append(shards, s)
	}
	b.loaded.Store(&shards)

	group, ctx := errgroup.WithContext(ctx)
	for _, s := range shards {
		group.Go(func() error { return b.client.Listen(ctx, s.Shard, filepath.Join(b.DataDir, "locks"), s) })
		group.Go(func() error { s.keepTime(ctx); return nil })
	}
	group.Go(func() error { b.register(ctx); return nil })
	err = group.Wait()
	b.tasks.Stop(grace)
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
	b.client.LimitToShards(len(own), count)
	return own, nil
}

// checkFolder names the data folder, since a mistyped one looks like lost data.
func (b *bot) checkFolder() error {
	folder, err := filepath.Abs(b.DataDir)
	if err != nil {
		return err
	}
	scopes, _ := b.store.Scopes() // loading the games reports what cannot be read
	if len(scopes) == 0 {
		b.Log.Info("the data folder is new, or has no games yet", "folder", folder)
	} else {
		b.Log.Info("using the data folder", "folder", folder)
	}
	if err := b.store.CheckWritable(); err != nil {
		return fmt.Errorf("DATA_DIR is %s: %w", folder, err)
	}
	return nil
}
