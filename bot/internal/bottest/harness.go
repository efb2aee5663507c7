// Package bottest runs the whole bot for the tests of other packages.
//
// A Harness connects the bot to a local Discord, and acts as its users. An Offline bot has no Discord at all, and
// suits tests that need thousands of moves. Each test has its own bot, disk and clock, so tests can run in parallel.
package bottest

import (
	"context"
	"encoding/binary"
	"fmt"
	"io/fs"
	"log/slog"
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
	"liarsbot/bot/internal/locales"
	"liarsbot/internal/disk/disktest"
	"liarsbot/internal/proof"
	"liarsbot/storage"
)

// Patience is the longest that a test waits for something that should take milliseconds.
const Patience = 30 * time.Second

// Epoch is the time on the bot's clock when a test starts.
var Epoch = time.Date(2027, time.March, 1, 12, 0, 0, 0, time.UTC)

// quickPace makes the bot's Discord client retry almost at once, and never give up on a slow machine.
var quickPace = discord.Pace{
	PerSecond:   1e6,
	Patience:    Patience,
	Retry:       time.Millisecond,
	Attempt:     Patience,
	Identify:    20 * time.Millisecond,
	Backoff:     time.Millisecond,
	MostBackoff: 10 * time.Millisecond,
	Stable:      time.Second,
	Confirm:     Patience,
	Rest:        time.Hour,
}

// A Harness is the real bot, connected through discordgo to a local Discord. The bot's clock stands still until
// the test moves it. Each action, such as Run or Press, returns once the bot has finished all the work that the
// action caused, and returns the text that it added to the transcript.
type Harness struct {
	T testing.TB

	Discord *fakediscord.Server
	// Guild is the id of the server that every test starts with.
	Guild string
	// Channel is where the next action happens.
	Channel *fakediscord.Channel
	// Names gives the transcript a name for each user's id and each channel's id.
	Names map[string]string
	// ExpectedRefusals lists the error codes with which Discord may refuse a request. Any other code fails the test.
	ExpectedRefusals []int

	// Disk is the bot's disk, in memory. If Disk is nil, the bot uses the real folder in Config.DataDir.
	Disk *disktest.Disk
	// Config and World are what the bot is given the next time that it starts.
	Config app.Config
	World  app.World
	// Bot is the bot that was started last.
	Bot *app.Bot
	// Stop stops the bot cleanly. It does nothing if the bot has already stopped.
	Stop func()
	// Log holds everything that the bot has logged, across restarts.
	Log LogBuffer

	// Transcript records every action, and the messages that followed it.
	Transcript strings.Builder

	// elapsed is how many nanoseconds the bot's clock is past Epoch.
	elapsed atomic.Int64
	// shown holds each message's content as it was last transcribed, by the message's id.
	shown map[string]shownContent
}

// An Option adjusts a harness, or the options of its local Discord, before either has started.
type Option = func(*Harness, *fakediscord.Options)

// New starts a local Discord with one server and one channel, and connects a bot to it.
// Both are stopped and checked when the test ends.
func New(t testing.TB, options ...Option) *Harness {
	t.Helper()
	h := &Harness{T: t, Disk: disktest.New(), Names: map[string]string{}, shown: map[string]shownContent{}}
	h.World = h.defaultWorld()
	h.Config = app.Config{
		Token:   fakediscord.Token,
		DataDir: t.TempDir(),
		Log:     slog.New(slog.NewTextHandler(&h.Log, &slog.HandlerOptions{Level: slog.LevelDebug})),
	}

	validate, err := loadValidator()
	h.Must(err)
	discordOptions := fakediscord.Options{Now: h.World.Now, Validate: validate, LimitWindow: time.Millisecond}
	for _, option := range options {
		option(h, &discordOptions)
	}

	h.Discord, err = fakediscord.Start(discordOptions)
	h.Must(err)
	h.Config.APIURL = h.Discord.APIURL()
	h.World.Dial = h.Discord.Dial
	h.World.DiscordNow = discordOptions.Now
	h.Guild = h.Discord.AddGuild()
	h.Channel = h.AddChannel("games")

	t.Cleanup(h.finish)
	h.Start()
	return h
}

// defaultWorld returns a world in which every run of a test deals the same cards, and nothing happens by itself.
func (h *Harness) defaultWorld() app.World {
	var secrets atomic.Uint64
	nextSecret := func() (secret proof.Secret) {
		binary.BigEndian.PutUint64(secret[len(secret)-8:], secrets.Add(1))
		return secret
	}

	return app.World{
		Games:   app.Games,
		Locales: []fs.FS{locales.Files},
		Now:     func() time.Time { return Epoch.Add(time.Duration(h.elapsed.Load())) },
		// No test lasts an hour, so timers fire only when the test calls WakeDue.
		Tick:        time.Hour,
		LongestTick: 2 * time.Minute,
		Hurried:     true,
		Secret:      nextSecret,
		Shuffle:     proof.Shuffle,
		Pace:        quickPace,
		Budget:      command.Budget{Rate: rate.Inf},
	}
}

// Start starts a new bot on the harness's disk, and waits until the bot is ready to play.
func (h *Harness) Start() {
	h.T.Helper()
	world := h.World
	if h.Disk == nil {
		world.Store = storage.Open(h.Config.DataDir)
	} else {
		world.Store = storage.On(h.Disk)
	}

	bot := app.New(h.Config, world)
	if slices.Equal(world.Locales, []fs.FS{locales.Files}) {
		catalogue, err := releasedCatalogue()
		h.Must(err)
		bot.Catalogue = catalogue.WithLog(bot.Log)
	}

	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan error, 1)
	go func() { stopped <- bot.Run(ctx) }()

	h.Bot = bot
	h.Stop = sync.OnceFunc(func() {
		cancel()
		if err := <-stopped; err != nil {
			h.T.Error(err)
		}
	})

	select {
	case <-bot.Ready:
	case <-time.After(Patience):
		h.Must(fmt.Errorf("the commands were not registered within %v", Patience))
	}
	h.Await("every shard to connect", bot.Healthy)
}

// Restart stops the bot cleanly, moves the clock on by the time that the bot is down, and starts the bot again.
func (h *Harness) Restart(down time.Duration) string {
	h.T.Helper()
	h.Stop()
	h.Advance(down)
	h.Start()
	return h.WakeDue(fmt.Sprintf("(the bot restarts, after %v)", down))
}

// Crash simulates a power cut. The bot starts again on a disk that has lost whatever had not been synced.
func (h *Harness) Crash() string {
	h.T.Helper()
	// Every write fails from here on, so that the bot can save nothing while it stops.
	h.Disk.FailWhen(func(int) bool { return true })
	h.Stop()

	h.Disk = h.Disk.Crash()
	h.Start()
	return h.WakeDue("(the power is cut, and comes back)")
}

// finish stops everything, and makes the checks that apply to every test: Discord refused nothing unexpected,
// no message was missing from the catalogue, and no secret reached the log.
func (h *Harness) finish() {
	if h.Stop != nil {
		h.Stop()
	}
	h.Discord.Close()

	for _, refusal := range h.Discord.Refusals() {
		if !slices.Contains(h.ExpectedRefusals, refusal.Code) {
			h.T.Errorf("Discord refused a request: %+v", refusal)
		}
	}

	log := h.Log.String()
	h.Want(log, "!catalogue is faulty")
	if secret := findSecret(log); secret != "" {
		h.T.Errorf("the log holds %q", secret)
	}
}
