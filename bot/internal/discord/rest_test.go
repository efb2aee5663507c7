package discord

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/fakediscord"
)

func (r *rig) post(nonce string) error {
	var channel chat.ID
	_ = channel.UnmarshalText([]byte(r.channel.ID))
	_, err := r.Post(r.Context(), Job{}, channel, chat.Message{Content: "ahoy"}, nonce)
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
		"429":               {429, "", `{"retry_after": 0.15}`, 4, 150 * time.Millisecond, Transient},
		"429 by header":     {429, "X-RateLimit-Scope=user Retry-After=0.15", `<html>`, 4, 150 * time.Millisecond, Transient},
		"429 with no wait":  {429, "X-RateLimit-Scope=user", `{}`, 4, least, Transient},
		"429 for an hour":   {429, "", `{"retry_after": 3600}`, 1, 0, Transient},
		"500":               {500, "", ``, 4, least, Transient},
		"502":               {502, "", `<html>`, 4, least, Transient},
		"a proxy's 404":     {404, "", `<html>`, 4, least, Transient},
		"DMs too fast":      {403, "", `{"code": 40003}`, 1, 0, Transient},
		"sending is off":    {403, "", `{"code": 40004}`, 1, 0, Transient},
		"a feature is off":  {400, "", `{"code": 40006}`, 1, 0, Transient},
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
	if _, err := r.OpenDM(t.Context(), Job{}, 1); err == nil || len(requests()) != 1 {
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
	proxied := reply.SendPrivate(t.Context(), chat.Message{Content: "aye"})
	r.discord.Close()
	unreachable := reply.SendPrivate(context.WithoutCancel(t.Context()), chat.Message{Content: "aye"})
	if text := fmt.Sprintf("%v %v %+v", proxied, unreachable, in); proxied == nil || unreachable == nil || strings.Contains(text, in.Token.Secret()) {
		t.Errorf("got %s", text)
	}
}

func TestABanPausesEveryRoute(t *testing.T) {
	for name, ban := range map[string]fakediscord.Refusal{"page": fakediscord.BanPage, "JSON": fakediscord.BanJSON} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, fakediscord.Options{}, nil)
			r.discord.Fail(fakediscord.Fault{Times: 1, Refusal: ban})
			_ = r.post("1")
			_, err := r.OpenDM(t.Context(), Job{}, 1)
			if calls := r.discord.TakeCalls(); CauseOf(err) != Transient || err == nil || len(calls) != 1 || r.Reply(t.Context(), &chat.Interaction{}) != nil {
				t.Errorf("got %v after %v", err, calls)
			}
		})
	}
}

func TestABadBodyIsLoggedByItsFieldAndNotQuoted(t *testing.T) {
	r := newRig(t, fakediscord.Options{}, nil)
	r.refuse(1, 400, "", `{"code": 50035, "errors": {"components": {"0": {"label": {"_errors": [{"code": "TOO_LONG", "message": "7♦"}]}}}}}`)
	if got := fmt.Sprint(r.post("1")); !strings.Contains(got, "components.0.label TOO_LONG") || strings.Contains(got, "♦") {
		t.Error(got)
	}
}

func TestAnEntryPointCommandIsKept(t *testing.T) {
	r := newRig(t, fakediscord.Options{}, nil)
	r.discord.AddEntryPoint()
	r.listen(1)
	next(r, r.up)
	r.ask()
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"id":"1","token":"t","type":2,"data":{"name":"a","options":[{"name":"b","options":[{"name":"c","type":6,"value":"2"}]}]}}`))
	f.Add([]byte(`{"id":"1","token":"t","type":3,"message":{"id":"3","components":[{"type":17}]},"data":{"custom_id":"x","values":7}}`))
	f.Fuzz(func(t *testing.T, raw []byte) {
		if in, ok := decodeInteraction(raw); ok && (in.ID == 0 || in.Token.Secret() == "") {
			t.Errorf("%s cannot be answered", raw)
		}
	})
}

// A game's post can borrow the token first, and a private hand must not then be written over it.
func TestAnUpdateNeverEditsANewMessage(t *testing.T) {
	r := newRig(t, fakediscord.Options{}, nil)
	r.listen(1)
	next(r, r.up)
	r.ask()
	reply := r.Reply(t.Context(), next(r, r.interactions))
	if _, err := reply.SendPublic(t.Context(), chat.Message{Content: "public"}, ""); err != nil {
		t.Fatal(err)
	}
	err := reply.Update(t.Context(), chat.Message{Content: "a hand"})
	if seen, _ := r.discord.Seen(nil); err == nil || seen[0].Content != "public" {
		t.Errorf("%v; the channel has %q", err, seen[0].Content)
	}
	_ = reply.Close(t.Context(), chat.Message{})
}
