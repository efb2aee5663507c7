package discord

import (
	"cmp"
	"log/slog"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/bot/internal/leaktest"
	"liarsbot/storage"
)

const patience = 30 * time.Second

func TestMain(m *testing.M) { os.Exit(leaktest.Run(m)) }

// A rig is a client at a local Discord, and the listener of its shards.
type rig struct {
	*testing.T
	*Client
	discord *fakediscord.Server
	channel *fakediscord.Channel
	ana     *fakediscord.User
	locks   string

	up, down     chan bool
	interactions chan *chat.Interaction
	failed       chan error
}

func newRig(t *testing.T, opts fakediscord.Options, adjust func(*Config)) *rig {
	t.Helper()
	t.Parallel()
	opts.LimitWindow = cmp.Or(opts.LimitWindow, time.Millisecond)
	discord, err := fakediscord.Start(opts)
	if err != nil {
		t.Fatal(err)
	}
	cfg := Config{
		Token: fakediscord.Token, APIURL: discord.APIURL(), Dial: discord.Dial, Log: slog.New(slog.DiscardHandler), Observe: func(int) {}, Now: time.Now,
		Pace: Pace{
			PerSecond: 1e6, Retry: 20 * time.Millisecond, Attempt: time.Second, Identify: 100 * time.Millisecond,
			Backoff: 5 * time.Millisecond, MostBackoff: time.Second, Stable: time.Minute, Rest: time.Minute,
		},
	}
	if adjust != nil {
		adjust(&cfg)
	}
	r := &rig{
		T: t, Client: New(cfg), discord: discord, channel: discord.AddChannel(discord.AddGuild(), "games"), ana: discord.AddUser("Ana"), locks: t.TempDir(),
		up: make(chan bool, 99), down: make(chan bool, 99), interactions: make(chan *chat.Interaction, 99), failed: make(chan error, 9),
	}
	t.Cleanup(func() {
		r.Close()
		discord.Close()
	})
	return r
}

func (r *rig) Connected(Connection)             { r.up <- true }
func (r *rig) Disconnected(time.Duration)       { r.down <- true }
func (r *rig) Interaction(in *chat.Interaction) { r.interactions <- in }
func (r *rig) ChannelGone(_, _ chat.ID)         {}

func (r *rig) Membership(chat.ID, bool) {}

func (r *rig) listen(shards int) {
	var running sync.WaitGroup
	for id := range shards {
		running.Go(func() { r.failed <- r.Listen(r.Context(), storage.Shard{ID: id, Count: shards}, r.locks, r) })
	}
	r.Cleanup(running.Wait)
}

func next[T any](r *rig, c chan T) (v T) {
	r.Helper()
	select {
	case v = <-c:
	case <-time.After(patience):
		r.Fatalf("gave up waiting; the handshakes were %s", r.handshakes())
	}
	return v
}

func (r *rig) handshakes() string {
	var words []string
	for _, h := range r.discord.Handshakes() {
		words = append(words, map[bool]string{true: "resume", false: "identify"}[h.Resume])
	}
	return strings.Join(words, " ")
}

// ask registers a command, and has Ana use it.
func (r *rig) ask() {
	r.Helper()
	var app chat.ID
	_ = app.UnmarshalText([]byte(fakediscord.BotID))
	err := r.Register(r.Context(), app, 0, Installs{Servers: true}, []chat.Command{{Name: "a", About: chat.Words{English: "a"}, Subcommands: []chat.Command{{Name: "b", About: chat.Words{English: "b"}}}}})
	if err == nil {
		_, err = r.discord.Run(r.ana, r.channel, "/a b")
	}
	if err != nil {
		r.Fatal(err)
	}
}
