package bottest

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"io/fs"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/time/rate"

	"liarsbot/bot/internal/app"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/bot/internal/fakediscord/spec"
	"liarsbot/bot/internal/locales"
	"liarsbot/internal/disk/disktest"
	"liarsbot/internal/proof"
	"liarsbot/storage"
)

// Patience bounds a wait for something that should take milliseconds.
const Patience = 30 * time.Second

var quick = discord.Pace{
	PerSecond: 1e6, Retry: time.Millisecond, Attempt: Patience, Identify: 20 * time.Millisecond,
	Backoff: time.Millisecond, MostBackoff: 10 * time.Millisecond, Stable: time.Second, Confirm: Patience, Rest: time.Hour,
}

// A Harness is the real bot, through discordgo, at a local Discord. Its clock
// stands still until the test moves it, and each action returns once the bot
// has done all that follows.
type Harness struct {
	T       testing.TB
	Discord *fakediscord.Server
	Guild   string
	Channel *fakediscord.Channel // where the next action happens
	Names   map[string]string

	Disk             *disktest.Disk
	Config           app.Config
	World            app.World
	Bot              *app.Bot
	Stop             func()
	elapsed          atomic.Int64
	Log              LogBuffer
	ExpectedRefusals []int // the Discord error codes that this test expects

	Transcript strings.Builder
	shown      map[string]string // the content of each message, as last transcribed
}

var Epoch = time.Date(2027, time.March, 1, 12, 0, 0, 0, time.UTC)

// New starts a bot, after letting each option adjust the harness.
func New(t testing.TB, options ...func(*Harness, *fakediscord.Options)) *Harness {
	t.Helper()
	h := &Harness{T: t, Disk: disktest.New(), Names: map[string]string{}, shown: map[string]string{}}
	validate, err := spec.Load()
	h.Must(err)
	var secrets atomic.Uint64
	h.World = app.World{
		Budget: command.Budget{Rate: rate.Inf}, Hurried: true, Games: app.Games, Locales: []fs.FS{locales.Files},
		Now: func() time.Time { return Epoch.Add(time.Duration(h.elapsed.Load())) }, Shuffle: proof.Shuffle, Pace: quick, Tick: time.Hour, LongestTick: 2 * time.Minute,
		Secret: func() (s proof.Secret) {
			binary.BigEndian.PutUint64(s[24:], secrets.Add(1))
			return s
		},
	}
	h.Config = app.Config{Token: fakediscord.Token, DataDir: t.TempDir(), Log: slog.New(slog.NewTextHandler(&h.Log, &slog.HandlerOptions{Level: slog.LevelDebug}))}
	opts := fakediscord.Options{Now: h.World.Now, Validate: validate, LimitWindow: time.Millisecond}
	for _, option := range options {
		option(h, &opts)
	}
	h.World.DiscordNow = opts.Now
	h.Discord, err = fakediscord.Start(opts)
	h.Must(err)
	h.Config.APIURL, h.World.Dial, h.Guild = h.Discord.APIURL(), h.Discord.Dial, h.Discord.AddGuild()
	h.Channel = h.AddChannel("games")
	t.Cleanup(h.finish)
	h.Start()
	return h
}

func (h *Harness) Start() {
	h.T.Helper()
	w := h.World
	if w.Store = storage.Open(h.Config.DataDir); h.Disk != nil {
		w.Store = storage.On(h.Disk)
	}
	b := app.New(h.Config, w)
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error, 1)
	go func() { done <- b.Run(ctx) }()
	h.Bot, h.Stop = b, sync.OnceFunc(func() {
		cancel()
		if err := <-done; err != nil {
			h.T.Error(err)
		}
	})
	h.Await("the commands to be registered", func() bool {
		select {
		case <-b.Ready:
			return b.Healthy()
		default:
			return false
		}
	})
}

// Restart stops the bot cleanly, and starts it again after a while.
func (h *Harness) Restart(down time.Duration) string {
	h.T.Helper()
	h.Stop()
	h.elapsed.Add(int64(down))
	h.Start()
	return h.WakeDue(fmt.Sprintf("(the bot restarts, after %v)", down))
}

// Crash cuts the power, and starts the bot again on what is left.
func (h *Harness) Crash() string {
	h.T.Helper()
	h.Disk.FailWhen(func(int) bool { return true })
	h.Stop()
	h.Disk = h.Disk.Crash()
	h.Start()
	return h.WakeDue("(the power is cut, and comes back)")
}

var secretPattern = regexp.MustCompile(`[♣♦♥♠🪙🍷🗡🪵]|interaction-secret|[0-9a-f]{64}|` + regexp.QuoteMeta(fakediscord.Token))

// finish checks what must hold of every test.
func (h *Harness) finish() {
	h.Stop()
	h.Discord.Close()
	for _, r := range h.Discord.Refusals() {
		if !slices.Contains(h.ExpectedRefusals, r.Code) {
			h.T.Errorf("Discord refused a request: %+v", r)
		}
	}
	h.Want(h.Log.String(), "!catalogue is faulty")
	if leak := secretPattern.FindString(h.Log.String()); leak != "" {
		h.T.Errorf("the log holds %q", leak)
	}
}

type LogBuffer struct {
	mu sync.Mutex
	b  bytes.Buffer
}

func (l *LogBuffer) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.b.Write(p)
}

func (l *LogBuffer) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.b.String()
}
