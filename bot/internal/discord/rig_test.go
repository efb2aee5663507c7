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

// patience is how long a test waits for something that should happen, before the test fails.
const patience = 30 * time.Second

func TestMain(m *testing.M) { os.Exit(leaktest.Run(m)) }

// A rig is a client that is connected to a local Discord. The rig is also the listener of the client's shards, and
// passes on what it hears through its channels.
type rig struct {
	*testing.T
	*Client
	discord *fakediscord.Server
	channel *fakediscord.Channel
	ana     *fakediscord.User
	lockDir string

	up, down     chan bool
	interactions chan *chat.Interaction
	// failed receives the result of each call to Listen.
	failed chan error
}

// newRig starts a local Discord and a client with short waits. If adjust is not nil, it can change the client's
// configuration first.
func newRig(t *testing.T, opts fakediscord.Options, adjust func(*Config)) *rig {
	t.Helper()
	opts.LimitWindow = cmp.Or(opts.LimitWindow, time.Millisecond)
	discord, err := fakediscord.Start(opts)
	if err != nil {
		t.Fatal(err)
	}

	cfg := Config{
		Token:   fakediscord.Token,
		APIURL:  discord.APIURL(),
		Dial:    discord.Dial,
		Log:     slog.New(slog.DiscardHandler),
		Observe: func(int) {},
		Now:     time.Now,
		Pace: Pace{
			PerSecond:   1e6,
			Retry:       20 * time.Millisecond,
			Attempt:     time.Second,
			Identify:    100 * time.Millisecond,
			Backoff:     5 * time.Millisecond,
			MostBackoff: time.Second,
			Stable:      time.Minute,
			Rest:        time.Minute,
		},
	}
	if adjust != nil {
		adjust(&cfg)
	}

	r := &rig{
		T:            t,
		Client:       New(cfg),
		discord:      discord,
		channel:      discord.AddChannel(discord.AddGuild(), "games"),
		ana:          discord.AddUser("Ana"),
		lockDir:      t.TempDir(),
		up:           make(chan bool, 99),
		down:         make(chan bool, 99),
		interactions: make(chan *chat.Interaction, 99),
		failed:       make(chan error, 9),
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
func (r *rig) ThreadLocked(_, _ chat.ID)        {}
func (r *rig) ChannelGone(_, _ chat.ID)         {}
func (r *rig) Membership(chat.ID, bool)         {}

// listen runs the given number of shards until the test ends.
func (r *rig) listen(shards int) {
	var running sync.WaitGroup
	for id := range shards {
		shard := storage.Shard{ID: id, Count: shards}
		running.Go(func() { r.failed <- r.Listen(r.Context(), shard, r.lockDir, r) })
	}
	r.Cleanup(running.Wait)
}

// connect runs one shard, and waits until the shard is connected.
func (r *rig) connect() {
	r.Helper()
	r.listen(1)
	next(r, r.up)
}

// next returns the channel's next value. It fails the test if no value comes.
func next[T any](r *rig, c chan T) (v T) {
	r.Helper()
	select {
	case v = <-c:
	case <-time.After(patience):
		r.Fatalf("gave up waiting; the handshakes were %s", r.handshakes())
	}
	return v
}

// handshakes lists how each gateway connection has begun, such as "identify resume".
func (r *rig) handshakes() string {
	var words []string
	for _, h := range r.discord.Handshakes() {
		if h.Resume {
			words = append(words, "resume")
		} else {
			words = append(words, "identify")
		}
	}
	return strings.Join(words, " ")
}

// parseID converts one of the local Discord's ids, which are strings, to the bot's type.
func (r *rig) parseID(text string) chat.ID {
	r.Helper()
	var id chat.ID
	if err := id.UnmarshalText([]byte(text)); err != nil {
		r.Fatal(err)
	}
	return id
}

// ask registers the command "/a b", and has Ana use it.
func (r *rig) ask() {
	r.Helper()
	commands := []chat.Command{{
		Name:        "a",
		About:       chat.Words{English: "a"},
		Subcommands: []chat.Command{{Name: "b", About: chat.Words{English: "b"}}},
	}}
	_, err := r.Register(r.Context(), r.parseID(fakediscord.BotID), 0, Installs{Servers: true}, commands)
	if err != nil {
		r.Fatal(err)
	}
	if _, err := r.discord.Run(r.ana, r.channel, "/a b"); err != nil {
		r.Fatal(err)
	}
}

// newReply has Ana use a command, and returns its Reply.
func (r *rig) newReply() *Reply {
	r.Helper()
	r.ask()
	return r.Reply(r.Context(), next(r, r.interactions))
}
