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
	r.discord.SetBudget(reservedIdentifies+1, refill)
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

func TestAnOrderToReconnectSkipsTheBackoff(t *testing.T) {
	var log strings.Builder
	r := newRig(t, fakediscord.Options{}, func(c *Config) { c.Log = slog.New(slog.NewTextHandler(&log, nil)) })
	r.listen(1)
	next(r, r.up)
	time.Sleep(50 * time.Millisecond)
	r.discord.Broadcast(`{"op":7}`)
	if next(r, r.up); !strings.Contains(log.String(), " in=0s ") || r.handshakes() != "identify resume" {
		t.Errorf("after %s:\n%s", r.handshakes(), &log)
	}
}

func TestABadHandshakeHasItsStatus(t *testing.T) {
	r := newRig(t, fakediscord.Options{}, nil)
	s := &supervisor{Client: r.Client, session: &session{url: "ws" + strings.TrimPrefix(r.discord.APIURL(), "http")}}
	if _, err := s.open(t.Context()); !strings.Contains(fmt.Sprint(err), "answered 401") {
		t.Error(err)
	}
}

func TestAWrongClockDoubtsOneInteraction(t *testing.T) {
	for _, skew := range []time.Duration{-time.Hour, time.Hour} {
		var a arrivals
		at := time.Date(2027, time.March, 1, 12, 0, 0, 0, time.UTC)
		doubts := func(age time.Duration) bool {
			at = at.Add(time.Minute)
			in := &chat.Interaction{ID: chat.ID(at.UnixMilli()-discordEpoch) << 22}
			if a.admit(in, false, at.Add(skew+age)); in.MayBeStale && age < answerWithin {
				a.noteAnswered(in, at.Add(skew+age))
			}
			return in.MayBeStale
		}
		if doubts(0) != (skew > 0) || doubts(100*time.Millisecond) || !doubts(5*time.Second) || doubts(0) {
			t.Errorf("with a clock %v ahead, the skew is taken as %v", skew, a.skew)
		}
	}
}
