package bot

import (
	"bytes"
	"context"
	"encoding/binary"
	"flag"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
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
	"liarsbot/bot/internal/leaktest"
	"liarsbot/bot/internal/locales"
	"liarsbot/internal/disk/disktest"
	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
	"liarsbot/storage"
)

var update = flag.Bool("update", false, "rewrite the transcripts; read the difference before committing")

// patience bounds a wait for something that should take milliseconds.
const patience = 30 * time.Second

var quick = discord.Pace{
	PerSecond: 1e6, Retry: time.Millisecond, Attempt: patience, Identify: 20 * time.Millisecond,
	Backoff: time.Millisecond, MostBackoff: 10 * time.Millisecond, Stable: time.Second, Confirm: patience, Rest: time.Hour,
}

func TestMain(m *testing.M) {
	code := leaktest.Run(m)
	_ = os.RemoveAll(binaryDir)
	os.Exit(code)
}

type (
	user    = *fakediscord.User
	message = fakediscord.Message
)

// A harness is the real bot, through discordgo, at a local Discord. Its clock
// stands still until the test moves it, and each action returns once the bot
// has done all that follows.
type harness struct {
	t       testing.TB
	discord *fakediscord.Server
	guild   string
	channel *fakediscord.Channel // where the next action happens
	names   map[string]string

	disk    *disktest.Disk
	cfg     app.Config
	world   app.World
	bot     *app.Bot
	stop    func()
	elapsed atomic.Int64
	log     logBuffer
	refused []int // the Discord error codes that this test expects

	transcript strings.Builder
	shown      map[string]string // the content of each message, as last transcribed
}

var epoch = time.Date(2027, time.March, 1, 12, 0, 0, 0, time.UTC)

// newHarness starts a bot, after letting each option adjust the harness.
func newHarness(t testing.TB, options ...func(*harness, *fakediscord.Options)) *harness {
	t.Helper()
	h := &harness{t: t, disk: disktest.New(), names: map[string]string{}, shown: map[string]string{}}
	validate, err := spec.Load()
	h.must(err)
	var secrets atomic.Uint64
	h.world = app.World{
		Budget: command.Budget{Rate: rate.Inf}, Hurried: true, Games: app.Games, Locales: []fs.FS{locales.Files},
		Now: func() time.Time { return epoch.Add(time.Duration(h.elapsed.Load())) }, Shuffle: proof.Shuffle, Pace: quick, Tick: time.Hour, LongestTick: 2 * time.Minute,
		Secret: func() (s proof.Secret) {
			binary.BigEndian.PutUint64(s[24:], secrets.Add(1))
			return s
		},
	}
	h.cfg = app.Config{Token: fakediscord.Token, DataDir: t.TempDir(), Log: slog.New(slog.NewTextHandler(&h.log, &slog.HandlerOptions{Level: slog.LevelDebug}))}
	opts := fakediscord.Options{Now: h.world.Now, Validate: validate, LimitWindow: time.Millisecond}
	for _, option := range options {
		option(h, &opts)
	}
	h.world.DiscordNow = opts.Now
	h.discord, err = fakediscord.Start(opts)
	h.must(err)
	h.cfg.APIURL, h.world.Dial, h.guild = h.discord.APIURL(), h.discord.Dial, h.discord.AddGuild()
	h.channel = h.addChannel("games")
	t.Cleanup(h.finish)
	h.start()
	return h
}

// stacked puts these cards on top of every deck.
func stacked(top string) func(*harness, *fakediscord.Options) {
	return func(h *harness, _ *fakediscord.Options) {
		var first cards.Pile
		h.must(first.UnmarshalText([]byte(top)))
		h.world.Shuffle = func(deck cards.Pile, _ proof.Seed) cards.Pile {
			for _, c := range first {
				i := slices.Index(deck, c)
				deck = slices.Delete(deck, i, i+1)
			}
			return slices.Concat(first, deck)
		}
	}
}

func (h *harness) must(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatalf("%v\n%s\n%s", err, tail(h.transcript.String()), tail(h.log.String()))
	}
}

func tail(text string) string { return text[max(0, len(text)-1200):] }

func (h *harness) start() {
	h.t.Helper()
	w := h.world
	if w.Store = storage.Open(h.cfg.DataDir); h.disk != nil {
		w.Store = storage.On(h.disk)
	}
	b := app.New(h.cfg, w)
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error, 1)
	go func() { done <- b.Run(ctx) }()
	h.bot, h.stop = b, sync.OnceFunc(func() {
		cancel()
		if err := <-done; err != nil {
			h.t.Error(err)
		}
	})
	h.await("the commands to be registered", func() bool {
		select {
		case <-b.Ready:
			return b.Healthy()
		default:
			return false
		}
	})
}

func (h *harness) await(what string, done func() bool) {
	h.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			h.must(fmt.Errorf("gave up waiting for %s", what))
		}
	}
}

// restart stops the bot cleanly, and starts it again after a while.
func (h *harness) restart(down time.Duration) string {
	h.t.Helper()
	h.stop()
	h.elapsed.Add(int64(down))
	h.start()
	return h.ring(fmt.Sprintf("(the bot restarts, after %v)", down))
}

// crash cuts the power, and starts the bot again on what is left.
func (h *harness) crash() string {
	h.t.Helper()
	h.disk.FailWhen(func(int) bool { return true })
	h.stop()
	h.disk = h.disk.Crash()
	h.start()
	return h.ring("(the power is cut, and comes back)")
}

var secretPattern = regexp.MustCompile(`[♣♦♥♠🪙🍷🗡🪵]|interaction-secret|[0-9a-f]{64}|` + regexp.QuoteMeta(fakediscord.Token))

// finish checks what must hold of every test.
func (h *harness) finish() {
	h.stop()
	h.discord.Close()
	for _, r := range h.discord.Refusals() {
		if !slices.Contains(h.refused, r.Code) {
			h.t.Errorf("Discord refused a request: %+v", r)
		}
	}
	h.want(h.log.String(), "!catalogue is faulty")
	if leak := secretPattern.FindString(h.log.String()); leak != "" {
		h.t.Errorf("the log holds %q", leak)
	}
}

func (h *harness) addChannel(name string) *fakediscord.Channel {
	c := h.discord.AddChannel(h.guild, name)
	h.names[c.ID] = name
	return c
}

func (h *harness) user(name string) user {
	u := h.discord.AddUser(name)
	h.names[u.ID] = name
	return u
}

func (h *harness) moderator() user {
	u := h.user("Mod")
	h.discord.Edit(func() { u.Moderator = true })
	return u
}

// settle waits until the bot has done with an interaction, answered or not.
func (h *harness) settle(in *fakediscord.Interaction, err error) {
	h.t.Helper()
	h.must(err)
	h.await("the interaction to be handled", func() bool {
		select {
		case <-in.Answered:
			return true
		case <-time.After(50 * time.Millisecond):
			return strings.Contains(h.log.String(), "id="+in.ID)
		}
	})
	h.bot.Tasks.Wait(false)
}

// run sends a command. Like every action, it returns what it added to the transcript.
func (h *harness) run(u user, command string) string {
	h.t.Helper()
	h.settle(h.discord.Run(u, h.channel, command))
	return h.transcribe(u.Name + ": " + command)
}

func labelled(m message, label string) (fakediscord.Component, bool) {
	for _, c := range m.Controls() {
		if c.Label == label || c.Placeholder == label {
			return c, true
		}
	}
	return fakediscord.Component{}, false
}

// showing returns the newest message on which a user sees that control.
func (h *harness) showing(u user, label string) message {
	h.t.Helper()
	m, ok, _ := h.discord.Newest(h.channel, func(m message) bool {
		_, has := labelled(m, label)
		return has && (m.Only == "" || m.Only == u.ID)
	})
	if !ok {
		h.must(fmt.Errorf("%s sees no %q", u.Name, label))
	}
	return m
}

// live returns the newest public message with controls.
func (h *harness) live() message {
	m, _, _ := h.discord.Newest(h.channel, isLive)
	return m
}

func isLive(m message) bool { return m.Only == "" && len(m.Components) > 0 }

func (h *harness) press(u user, label string, values ...string) string {
	h.t.Helper()
	return h.pressOn(u, h.showing(u, label), label, values...)
}

// bid uses the button for a bid if there is one, and otherwise the menu.
func (h *harness) bid(u user, bid string) {
	h.t.Helper()
	if h.offers(bid) {
		h.press(u, bid)
	} else {
		h.press(u, "Another bid", bid)
	}
}

func (h *harness) pressOn(u user, m message, label string, values ...string) string {
	h.t.Helper()
	c, _ := labelled(m, label)
	h.settle(h.discord.Click(u, m, c.ID, values...))
	action := fmt.Sprintf("%s presses [%s]", u.Name, label)
	for _, o := range c.Options {
		if slices.Contains(values, o.Value) {
			action += " and takes " + o.Label
		}
	}
	return h.transcribe(action)
}

// pass moves the clock on.
func (h *harness) pass(d time.Duration) string {
	h.elapsed.Add(int64(d))
	return h.ring(fmt.Sprintf("(%v later)", d))
}

func (h *harness) ring(action string) string {
	for _, s := range h.bot.Shards() {
		s.WakeDue()
	}
	h.bot.Tasks.Wait(false)
	for _, s := range h.bot.Shards() {
		s.Tables.Checkpoint()
	}
	return h.transcribe(action)
}

// table seats the users, the first as host, and deals.
func (h *harness) table(options string, users ...user) string {
	h.t.Helper()
	h.run(users[0], strings.TrimSpace("/liarscard start "+options))
	for _, u := range users[1:] {
		h.press(u, "Join")
	}
	return h.press(users[0], "Deal")
}

// exampleDeck deals the worked example to Bob, Gabriel and Alice, seated in that order.
const exampleDeck = "2♥ 4♦ 2♦ 5♦ 4♣ 5♥ 9♥ 5♣ 6♠ Q♣ 10♠ 10♣ Q♦ J♠ K♥"

func (h *harness) trio() (bob, gabriel, alice user) {
	return h.user("Bob"), h.user("Gabriel"), h.user("Alice")
}

func id(text string) (n storage.ID) {
	_ = n.UnmarshalText([]byte(text))
	return n
}

func (h *harness) openGames() (n int) {
	for _, s := range h.bot.Shards() {
		n += s.Tables.Count()
	}
	return n
}

func (h *harness) tallies() storage.Tallies {
	h.t.Helper()
	tallies, err := h.bot.Store.Tallies(id(h.guild))
	h.must(err)
	return tallies
}

// wantRecords compares every tally, written as name played/wins/losses/draws.
func (h *harness) wantRecords(want string) {
	h.t.Helper()
	var got []string
	for _, p := range h.tallies().Players {
		got = append(got, fmt.Sprintf("%s %d/%d/%d/%d", p.Name, p.Played, p.Wins, p.Losses, p.Draws))
	}
	if slices.Sort(got); strings.Join(got, ", ") != want {
		h.must(fmt.Errorf("the tallies are %q, want %q", strings.Join(got, ", "), want))
	}
}

// want checks that text holds each part, or lacks it if it starts with !.
func (h *harness) want(text string, parts ...string) {
	h.t.Helper()
	for _, part := range parts {
		if part, lacks := strings.CutPrefix(part, "!"); strings.Contains(text, part) == lacks {
			h.t.Errorf("holding %q should be %v of:\n%s", part, !lacks, text)
		}
	}
}

type logBuffer struct {
	mu sync.Mutex
	b  bytes.Buffer
}

func (l *logBuffer) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.b.Write(p)
}

func (l *logBuffer) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.b.String()
}
