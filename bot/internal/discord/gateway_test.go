package discord

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/fakediscord"
)

// wantIdentifiesSpaced checks that the identifies kept to the configured pace, and asked only for the Guilds intent.
func (r *rig) wantIdentifiesSpaced() {
	r.Helper()
	var last time.Time
	for _, h := range r.discord.Handshakes() {
		if h.Resume {
			continue
		}
		gap := h.At.Sub(last)
		if gap < r.cfg.Pace.Identify || h.Intents != 1 {
			r.Errorf("an identify with intents %d came %v after the last", h.Intents, gap)
		}
		last = h.At
	}
}

func TestABadStartIsReplaced(t *testing.T) {
	t.Parallel()
	mishaps := map[string]fakediscord.Mishap{
		"no hello":        {NoHello: true},
		"no ready":        {NoReady: true},
		"reconnect first": {First: `{"op":7}`, NoReady: true},
		"ack first":       {First: `{"op":11}`},
		"invalid session": {First: `{"op":9,"d":false}`, NoReady: true},
		"null":            {First: `null`, NoReady: true},
		"closed":          {Close: 4000},
	}
	for name, mishap := range mishaps {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, fakediscord.Options{}, nil)
			r.discord.Spoil(mishap)
			r.connect()
			r.ask()
			in := next(r, r.interactions)
			if in.Command != "a b" || in.User.Name != "Ana" {
				t.Errorf("got %+v", in)
			}
			r.wantIdentifiesSpaced()
		})
	}
}

func TestADropIsResumedWhereDiscordAllows(t *testing.T) {
	t.Parallel()
	cases := map[string]struct {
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
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			opts := fakediscord.Options{}
			if name == "silence" {
				opts.Heartbeat = time.Second
			}
			r := newRig(t, opts, func(c *Config) { c.Pace.Attempt = patience })
			r.connect()
			c.drop(r.discord)
			next(r, r.down)
			r.discord.Mute(false)
			if c.want == "identify resume" {
				// A command that is used while the bot is away must arrive when the session resumes.
				r.ask()
				next(r, r.interactions)
			}
			next(r, r.up)

			if got := r.handshakes(); got != c.want {
				t.Errorf("the handshakes were %q, want %q", got, c.want)
			}
			second := r.discord.Handshakes()[1]
			usedResumeURL := strings.Contains(second.Path, "resume")
			if second.Resume != usedResumeURL {
				t.Errorf("of the handshakes %q, the second went to %s", r.handshakes(), second.Path)
			}
			r.wantIdentifiesSpaced()
		})
	}
}

func TestAFatalCloseEndsWithAdvice(t *testing.T) {
	t.Parallel()
	cases := []struct {
		code   int
		advice string
		// atOnce says that Discord closes the connection during the handshake, and not after it.
		atOnce bool
	}{
		{code: 4004, advice: "DISCORD_TOKEN"},
		{code: 4010, advice: "SHARD_IDS"},
		{code: 4011, advice: "SHARD_COUNT", atOnce: true},
		{code: 4012, advice: "upgrade"},
		{code: 4013, advice: "upgrade", atOnce: true},
		{code: 4014, advice: "intent"},
	}
	for _, c := range cases {
		t.Run(fmt.Sprint(c.code), func(t *testing.T) {
			r := newRig(t, fakediscord.Options{}, nil)
			if c.atOnce {
				r.discord.Spoil(fakediscord.Mishap{Close: c.code})
				r.listen(1)
			} else {
				r.connect()
				r.discord.Disconnect(c.code)
			}

			err := next(r, r.failed)
			if !strings.Contains(fmt.Sprint(err), c.advice) || r.handshakes() != "identify" {
				t.Errorf("got %v after %s", err, r.handshakes())
			}
		})
	}
}

func TestAWrongTokenNeverIdentifies(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakediscord.Options{}, func(c *Config) { c.Token = "wrong" })
	r.listen(1)
	_, shardsErr := r.Shards(t.Context())
	listenErr := next(r, r.failed)
	for _, err := range []error{shardsErr, listenErr} {
		if !strings.Contains(fmt.Sprint(err), "DISCORD_TOKEN") || r.handshakes() != "" {
			t.Errorf("got %v after %q", err, r.handshakes())
		}
	}
}

func TestShardsTakeTurnsAndSpareTheBudget(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakediscord.Options{}, nil)
	const refill = 700 * time.Millisecond
	began := time.Now()
	r.discord.SetBudget(reservedIdentifies+1, refill)
	r.listen(3)
	for range 3 {
		next(r, r.up)
	}
	second := r.discord.Handshakes()[1].At.Sub(began)
	if second < refill {
		t.Errorf("the reserve was spent, after %v", second)
	}
	r.wantIdentifiesSpaced()
}

func TestFailuresBackOff(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakediscord.Options{}, func(c *Config) {
		c.Pace.Identify = time.Millisecond
		c.Pace.Backoff = 20 * time.Millisecond
	})
	for range 5 {
		r.discord.Spoil(fakediscord.Mishap{Close: 4000})
	}
	r.connect()

	// The first wait of 20 ms has doubled four times by now, and jitter may take off a quarter.
	const shortestFifthWait = 16 * 15 * time.Millisecond
	handshakes := r.discord.Handshakes()
	fifthWait := handshakes[5].At.Sub(handshakes[4].At)
	if fifthWait < shortestFifthWait {
		t.Errorf("the fifth wait was %v", fifthWait)
	}
}

func TestAnOrderToReconnectSkipsTheBackoff(t *testing.T) {
	t.Parallel()
	var log strings.Builder
	r := newRig(t, fakediscord.Options{}, func(c *Config) { c.Log = slog.New(slog.NewTextHandler(&log, nil)) })
	r.connect()
	time.Sleep(50 * time.Millisecond)
	r.discord.Broadcast(`{"op":7}`)
	next(r, r.up)
	if !strings.Contains(log.String(), " in=0s ") || r.handshakes() != "identify resume" {
		t.Errorf("after %s:\n%s", r.handshakes(), &log)
	}
}

func TestABadHandshakeHasItsStatus(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakediscord.Options{}, nil)
	// The address of the REST API is no gateway, so it refuses to open a WebSocket.
	url := "ws" + strings.TrimPrefix(r.discord.APIURL(), "http")
	s := &supervisor{Client: r.Client, session: &session{url: url}}
	_, err := s.open(t.Context())
	if !strings.Contains(fmt.Sprint(err), "answered 401") {
		t.Error(err)
	}
}

func TestAWrongClockDoubtsOneInteraction(t *testing.T) {
	t.Parallel()
	for _, skew := range []time.Duration{-time.Hour, time.Hour} {
		var a arrivals
		sent := time.Date(2027, time.March, 1, 12, 0, 0, 0, time.UTC)
		steps := []struct {
			age       time.Duration
			wantDoubt bool
		}{
			// A clock that is ahead makes the first interaction look old, until Discord accepts its answer.
			{age: 0, wantDoubt: skew > 0},
			{age: 100 * time.Millisecond, wantDoubt: false},
			{age: 5 * time.Second, wantDoubt: true},
			{age: 0, wantDoubt: false},
		}
		for i, step := range steps {
			sent = sent.Add(time.Minute)
			arrived := sent.Add(skew + step.age)
			in := &chat.Interaction{ID: chat.ID(sent.UnixMilli()-discordEpoch) << 22}
			a.admit(in, false, arrived)
			if in.MayBeStale && step.age < answerWithin {
				a.noteAnswered(in, arrived)
			}
			if in.MayBeStale != step.wantDoubt {
				t.Errorf("with a clock %v ahead, step %d: doubted is %t, and the skew is taken as %v",
					skew, i, in.MayBeStale, a.skew)
			}
		}
	}
}
