// Package app joins the list of games to the router, the
// tables, the sender and Discord; docs/architecture.md follows a move through them.
package app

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

// World is what tests replace.
type World struct {
	Games       []command.Group
	Locales     []fs.FS
	Store       *storage.Store
	Now         func() time.Time
	DiscordNow  func() time.Time // the same, but where a test hurries the games and not Discord
	Secret      func() proof.Secret
	Shuffle     func(cards.Pile, proof.Seed) cards.Pile
	Dial        func(ctx context.Context, network, addr string) (net.Conn, error)
	Pace        discord.Pace
	Budget      command.Budget
	Tick        time.Duration
	Hurried     bool          // games make no pauses
	LongestTick time.Duration // a longer one is a freeze, or a jump of the clock
}

func RealWorld(cfg Config) World {
	return World{
		Games: Games, Locales: []fs.FS{locales.Files},
		Store: storage.Open(cfg.DataDir), Now: time.Now, Secret: proof.NewSecret, Shuffle: proof.Shuffle,
		Pace: discord.DiscordPace, Budget: command.HumanBudget, Tick: time.Second, LongestTick: 5 * time.Second, DiscordNow: time.Now,
	}
}

type Bot struct {
	Config
	World
	Client       *discord.Client
	metrics      *metrics
	Tasks        *tasks.Group
	Catalogue    *text.Catalogue
	Descriptions []*game.Description
	app          chan chat.ID  // has the application's id once a shard is up
	Ready        chan struct{} // closed once the commands are registered
	loaded       atomic.Pointer[[]*Shard]
}

func (b *Bot) Shards() []*Shard { return *cmp.Or(b.loaded.Load(), new([]*Shard)) }

// Groups lists every command. It needs the catalogue to be loaded.
func (b *Bot) Groups() []command.Group {
	return append(slices.Clip(b.Games), community.Commands(b.Contact, b.PrivacyURL), community.Admin(b.Catalogue.Languages()))
}

// Healthy reports whether every shard is connected.
func (b *Bot) Healthy() bool { return b.metrics.healthy() }

func New(cfg Config, w World) *Bot {
	cfg.Log = cmp.Or(cfg.Log, slog.Default())
	b := &Bot{Config: cfg, World: w, app: make(chan chat.ID, 1), Ready: make(chan struct{})}
	b.metrics, b.Tasks = newMetrics(b), tasks.New(cfg.Log)
	for _, g := range w.Games {
		b.Descriptions = append(b.Descriptions, g.Description)
	}
	b.Client = discord.New(discord.Config{
		Token: cfg.Token, APIURL: cfg.APIURL, Pace: w.Pace, Log: cfg.Log, Now: w.DiscordNow, Dial: w.Dial, Observe: b.metrics.request,
	})
	return b
}

func (b *Bot) Run(ctx context.Context) (err error) {
	defer b.Client.Close()
	if b.Catalogue, err = text.Load(b.Log, b.Locales...); err != nil {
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
	var shards []*Shard
	for _, sh := range own {
		unlock, err := storage.Lock(b.DataDir, sh)
		if err != nil {
			return err
		}
		defer unlock() //nolint:errcheck // the lock ends with the process anyway
		s, err := b.OpenShard(sh)
		if err != nil {
			return err
		}
		shards = append(shards, s)
	}
	b.loaded.Store(&shards)

	group, ctx := errgroup.WithContext(ctx)
	for _, s := range shards {
		group.Go(func() error { return b.Client.Listen(ctx, s.Shard, filepath.Join(b.DataDir, "locks"), s) })
		group.Go(func() error { s.keepTime(ctx); return nil })
	}
	group.Go(func() error { b.register(ctx); return nil })
	err = group.Wait()
	b.Tasks.Stop(grace)
	for _, s := range shards {
		s.Tables.Close()
	}
	b.Log.Info("stopped")
	return err
}

func (b *Bot) ownShards(ctx context.Context) ([]storage.Shard, error) {
	count := b.ShardCount
	if count == 0 {
		var err error
		if count, err = b.Client.Shards(ctx); err != nil {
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
	b.Client.LimitToShards(len(own), count)
	return own, nil
}

// checkFolder names the data folder, since a mistyped one looks like lost data.
func (b *Bot) checkFolder() error {
	folder, err := filepath.Abs(b.DataDir)
	if err != nil {
		return err
	}
	scopes, _ := b.Store.Scopes() // loading the games reports what cannot be read
	if len(scopes) == 0 {
		b.Log.Info("the data folder is new, or has no games yet", "folder", folder)
	} else {
		b.Log.Info("using the data folder", "folder", folder)
	}
	if err := b.Store.CheckWritable(); err != nil {
		return fmt.Errorf("DATA_DIR is %s: %w", folder, err)
	}
	return nil
}
