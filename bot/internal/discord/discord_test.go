package discord

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/storage"
)

const patience = 30 * time.Second

func TestMain(m *testing.M) {
	code := m.Run()
	// discordgo takes a second to wind down.
	err := goleak.Find()
	for try := 0; err != nil && try < 10; try++ {
		err = goleak.Find()
	}
	if code == 0 && err != nil {
		fmt.Println(err)
		code = 1
	}
	os.Exit(code)
}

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
	discord, err := fakediscord.Start(opts)
	if err != nil {
		t.Fatal(err)
	}
	cfg := Config{
		Token: fakediscord.Token, APIURL: discord.APIURL(), Dial: discord.Dial, Log: slog.New(slog.DiscardHandler), Observe: func(int) {},
		Pace: Pace{
			PerSecond: 1e6, Retry: 20 * time.Millisecond, Attempt: time.Second, Identify: 100 * time.Millisecond,
			Backoff: 5 * time.Millisecond, MostBackoff: time.Second, Stable: time.Minute,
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

func (r *rig) Connected(chat.ID)                { r.up <- true }
func (r *rig) Disconnected(time.Duration)       { r.down <- true }
func (r *rig) Interaction(in *chat.Interaction) { r.interactions <- in }
func (r *rig) ChannelGone(_, _ chat.ID)         {}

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
	err := r.Register(r.Context(), app, 0, []chat.Command{{Name: "a", About: "a", Subcommands: []chat.Command{{Name: "b", About: "b"}}}})
	if err == nil {
		_, err = r.discord.Run(r.ana, r.channel, "/a b")
	}
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) wantIdentifiesSpaced() {
	r.Helper()
	var last time.Time
	for _, h := range r.discord.Handshakes() {
		if h.Resume {
			continue
		}
		if gap := h.At.Sub(last); gap < r.cfg.Pace.Identify || h.Intents != 1 {
			r.Errorf("an identify with intents %d came %v after the last", h.Intents, gap)
		}
		last = h.At
	}
}

func TestABadStartIsReplaced(t *testing.T) {
	for name, mishap := range map[string]fakediscord.Mishap{
		"no hello":        {NoHello: true},
		"no ready":        {NoReady: true},
		"reconnect first": {First: `{"op":7}`, NoReady: true},
		"ack first":       {First: `{"op":11}`},
		"invalid session": {First: `{"op":9,"d":false}`, NoReady: true},
		"null":            {First: `null`, NoReady: true},
		"closed":          {Close: 4000},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, fakediscord.Options{}, nil)
			r.discord.Spoil(mishap)
			r.listen(1)
			next(r, r.up)
			r.ask()
			if in := next(r, r.interactions); in.Command != "a b" || in.User.Name != "Ana" {
				t.Errorf("got %+v", in)
			}
			r.wantIdentifiesSpaced()
		})
	}
}

func TestADropIsResumedWhereDiscordAllows(t *testing.T) {
	for name, c := range map[string]struct {
		drop func(*fakediscord.Server)
		want string
	}{
		"cut":          {func(d *fakediscord.Server) { d.Disconnect(0) }, "identify resume"},
		"reconnect":    {func(d *fakediscord.Server) { d.Broadcast(`{"op":7}`) }, "identify resume"},
		"resumable":    {func(d *fakediscord.Server) { d.Broadcast(`{"op":9,"d":true}`) }, "identify resume"},
		"silence":      {func(d *fakediscord.Server) { d.Mute(true) }, "identify resume"},
		"invalid":      {func(d *fakediscord.Server) { d.Broadcast(`{"op":9,"d":false}`) }, "identify identify"},
		"timed out":    {func(d *fakediscord.Server) { d.Disconnect(4009) }, "identify identify"},
		"bad sequence": {func(d *fakediscord.Server) { d.Disconnect(4007) }, "identify identify"},
		"failed resume": {func(d *fakediscord.Server) {
			d.Spoil(fakediscord.Mishap{First: `{"op":7}`, NoReady: true})
			d.Disconnect(0)
		}, "identify resume identify"},
	} {
		t.Run(name, func(t *testing.T) {
			opts := fakediscord.Options{}
			if name == "silence" {
				opts.Heartbeat = time.Second
			}
			r := newRig(t, opts, func(c *Config) { c.Pace.Attempt = patience })
			r.listen(1)
			next(r, r.up)
			c.drop(r.discord)
			next(r, r.down)
			r.discord.Mute(false)
			if c.want == "identify resume" {
				r.ask() // while the bot is away
				next(r, r.interactions)
			}
			next(r, r.up)
			if second := r.discord.Handshakes()[1]; r.handshakes() != c.want || second.Resume != strings.Contains(second.Path, "resume") {
				t.Errorf("got %s, the second at %s", r.handshakes(), second.Path)
			}
			r.wantIdentifiesSpaced()
		})
	}
}

func TestAFatalCloseEndsWithAdvice(t *testing.T) {
	for code, advice := range map[int]string{4004: "DISCORD_TOKEN", 4010: "SHARD_IDS", 4011: "SHARD_COUNT", 4012: "upgrade", 4013: "upgrade", 4014: "intent"} {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			r := newRig(t, fakediscord.Options{}, nil)
			atOnce := code%2 == 1
			if atOnce {
				r.discord.Spoil(fakediscord.Mishap{Close: code})
			}
			if r.listen(1); !atOnce {
				next(r, r.up)
				r.discord.Disconnect(code)
			}
			if err := next(r, r.failed); !strings.Contains(fmt.Sprint(err), advice) || r.handshakes() != "identify" {
				t.Errorf("got %v after %s", err, r.handshakes())
			}
		})
	}
}

func TestAWrongTokenNeverIdentifies(t *testing.T) {
	r := newRig(t, fakediscord.Options{}, func(c *Config) { c.Token = "wrong" })
	r.listen(1)
	_, asking := r.Shards(t.Context())
	for _, err := range []error{asking, next(r, r.failed)} {
		if !strings.Contains(fmt.Sprint(err), "DISCORD_TOKEN") || r.handshakes() != "" {
			t.Errorf("got %v after %q", err, r.handshakes())
		}
	}
}

func TestShardsTakeTurnsAndSpareTheBudget(t *testing.T) {
	r := newRig(t, fakediscord.Options{}, nil)
	began, refill := time.Now(), 700*time.Millisecond
	r.discord.SetBudget(reserve+1, refill)
	r.listen(3)
	for range 3 {
		next(r, r.up)
	}
	if second := r.discord.Handshakes()[1].At.Sub(began); second < refill {
		t.Errorf("the reserve was spent, after %v", second)
	}
	r.wantIdentifiesSpaced()
}

func TestFailuresBackOff(t *testing.T) {
	r := newRig(t, fakediscord.Options{}, func(c *Config) { c.Pace.Identify, c.Pace.Backoff = time.Millisecond, 20*time.Millisecond })
	for range 5 {
		r.discord.Spoil(fakediscord.Mishap{Close: 4000})
	}
	r.listen(1)
	next(r, r.up)
	if h := r.discord.Handshakes(); h[5].At.Sub(h[4].At) < 16*15*time.Millisecond {
		t.Errorf("the fifth wait was %v", h[5].At.Sub(h[4].At))
	}
}

func (r *rig) post(nonce string) error {
	var channel chat.ID
	_ = channel.UnmarshalText([]byte(r.channel.ID))
	_, err := r.Post(r.Context(), channel, chat.Message{Content: "ahoy"}, nonce)
	return err
}

// refuse answers the first requests so, and returns when every request came.
func (r *rig) refuse(times, status int, header, body string) func() []time.Time {
	var (
		mu sync.Mutex
		at []time.Time
	)
	r.discord.Intercept(func(_ fakediscord.Call, w http.ResponseWriter, req *http.Request, discord http.Handler) {
		mu.Lock()
		defer mu.Unlock()
		if at = append(at, time.Now()); len(at) > times {
			discord.ServeHTTP(w, req)
			return
		}
		for pair := range strings.FieldsSeq(header) {
			name, value, _ := strings.Cut(pair, "=")
			w.Header().Set(name, value)
		}
		w.WriteHeader(status)
		fmt.Fprint(w, strings.ReplaceAll(body, "PATH", req.URL.Path))
	})
	return func() []time.Time {
		mu.Lock()
		defer mu.Unlock()
		return at
	}
}

func TestRetriesAreBoundedAndSpaced(t *testing.T) {
	const least = 20 * time.Millisecond
	for name, c := range map[string]struct {
		status       int
		header, body string
		tries        int
		gap          time.Duration
		cause        Cause
	}{
		"429":               {429, "", `{"retry_after": 0.15}`, 4, 150 * time.Millisecond, Passing},
		"429 by header":     {429, "Retry-After=0.15", `<html>`, 4, 150 * time.Millisecond, Passing},
		"429 with no wait":  {429, "", `{}`, 4, least, Passing},
		"429 for an hour":   {429, "", `{"retry_after": 3600}`, 1, 0, Passing},
		"500":               {500, "", ``, 4, least, Passing},
		"502":               {502, "", `<html>`, 4, least, Passing},
		"a proxy's 404":     {404, "", `<html>`, 4, least, Passing},
		"DMs too fast":      {400, "", `{"code": 40003}`, 4, least, Passing},
		"edits too old":     {429, "", `{"code": 30046, "retry_after": 0.01}`, 1, 0, Rejected},
		"a bad body":        {400, "", `{"code": 50035}`, 1, 0, Rejected},
		"no permission":     {403, "", `{"code": 50013}`, 1, 0, Forbidden},
		"no channel":        {404, "", `{"code": 10003}`, 1, 0, ChannelGone},
		"closed DMs as 400": {400, "", `{"code": 50007}`, 1, 0, DMsClosed},
		"no shared server":  {403, "", `{"code": 50278}`, 1, 0, DMsClosed},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, fakediscord.Options{}, nil)
			requests := r.refuse(99, c.status, c.header, c.body)
			if err := r.post("n"); err == nil || CauseOf(err) != c.cause || len(requests()) != c.tries {
				t.Errorf("got %v, cause %d, after %d tries", err, CauseOf(err), len(requests()))
			}
			for i, at := range requests()[1:] {
				if gap := at.Sub(requests()[i]); gap < c.gap {
					t.Errorf("try %d came after %v", i+2, gap)
				}
			}
		})
	}
}

func TestAnEmptyBucketIsWaitedFor(t *testing.T) {
	r := newRig(t, fakediscord.Options{}, nil)
	requests := r.refuse(1, 200, "X-RateLimit-Remaining=0 X-RateLimit-Reset-After=0.2", `{}`)
	if r.post("1") != nil || r.post("2") != nil || requests()[1].Sub(requests()[0]) < 200*time.Millisecond {
		t.Errorf("the requests came at %v", requests())
	}
}

func TestAGlobalLimitStopsAllButAnswers(t *testing.T) {
	r := newRig(t, fakediscord.Options{}, nil)
	r.listen(1)
	next(r, r.up)
	r.ask()
	reply := r.Reply(t.Context(), next(r, r.interactions))
	requests := r.refuse(1, 429, "", `{"retry_after": 3600, "global": true}`)
	_ = r.post("1")
	if _, err := r.OpenDM(t.Context(), 1); err == nil || len(requests()) != 1 {
		t.Errorf("got %v after %d requests", err, len(requests()))
	}
	if err := reply.Close(t.Context(), chat.Message{Content: "aye"}); err != nil {
		t.Error(err)
	}
}

func TestCallsStayUnderFiftyASecond(t *testing.T) {
	r := newRig(t, fakediscord.Options{}, func(c *Config) { c.Pace = DiscordPace })
	requests, began := r.refuse(0, 0, "", ""), time.Now()
	var posts sync.WaitGroup
	for i := range 60 {
		posts.Go(func() { _ = r.post(fmt.Sprint(i)) })
	}
	if posts.Wait(); requests()[49].Sub(began) < time.Second {
		t.Errorf("fifty calls took %v", requests()[49].Sub(began))
	}
}

func TestALostAnswerIsNotGivenTwiceNorItsTokenShown(t *testing.T) {
	r := newRig(t, fakediscord.Options{}, nil)
	r.listen(1)
	next(r, r.up)
	r.ask()
	in := next(r, r.interactions)
	reply := r.Reply(t.Context(), in)
	var calls atomic.Int32
	r.discord.Intercept(func(_ fakediscord.Call, w http.ResponseWriter, req *http.Request, discord http.Handler) {
		if calls.Add(1) == 1 {
			discord.ServeHTTP(httptest.NewRecorder(), req)
			panic(http.ErrAbortHandler)
		}
		discord.ServeHTTP(w, req)
	})
	err := reply.Close(t.Context(), chat.Message{Content: "aye"})
	if seen, _ := r.discord.Seen(r.ana); err != nil || len(seen) != 1 {
		t.Errorf("got %v and %v", err, seen)
	}

	r.refuse(99, 502, "", `{"message": "no route to PATH"}`)
	proxied := reply.Private(t.Context(), chat.Message{Content: "aye"})
	r.discord.Close()
	unreachable := reply.Private(context.WithoutCancel(t.Context()), chat.Message{Content: "aye"})
	if text := fmt.Sprintf("%v %v %+v", proxied, unreachable, in); proxied == nil || unreachable == nil || strings.Contains(text, in.Token.Secret()) {
		t.Errorf("got %s", text)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"id":"1","token":"t","type":2,"data":{"name":"a","options":[{"name":"b","options":[{"name":"c","type":6,"value":"2"}]}]}}`))
	f.Add([]byte(`{"id":"1","token":"t","type":3,"message":{"id":"3","components":[{"type":17}]},"data":{"custom_id":"x","values":7}}`))
	f.Fuzz(func(t *testing.T, raw []byte) {
		if in, ok := decode(raw); ok && (in.ID == 0 || in.Token.Secret() == "") {
			t.Errorf("%s cannot be answered", raw)
		}
	})
}
