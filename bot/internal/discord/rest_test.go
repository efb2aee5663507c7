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

// post sends a message to the rig's channel.
func (r *rig) post(nonce string) error {
	_, err := r.Post(r.Context(), Job{}, r.parseID(r.channel.ID), chat.Message{Content: "ahoy"}, nonce)
	return err
}

// refuse gives the same response to the next few requests, and lets later requests through. The header is a list of
// NAME=VALUE pairs, and the word PATH in the body stands for the request's path. The returned function lists the times
// at which all the requests have arrived.
func (r *rig) refuse(times, status int, header, body string) func() []time.Time {
	var (
		mu sync.Mutex
		at []time.Time
	)
	r.discord.Intercept(func(_ fakediscord.Call, w http.ResponseWriter, req *http.Request, discord http.Handler) {
		mu.Lock()
		defer mu.Unlock()
		at = append(at, time.Now())
		if len(at) > times {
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
	t.Parallel()
	const (
		least = 20 * time.Millisecond  // This is the rig's shortest wait before a retry.
		asked = 150 * time.Millisecond // This is the wait that two of the responses ask for.
	)
	cases := map[string]struct {
		status       int
		header, body string
		tries        int
		gap          time.Duration
		cause        Cause
	}{
		"429":               {429, "", `{"retry_after": 0.15}`, 4, asked, Transient},
		"429 by header":     {429, "X-RateLimit-Scope=user Retry-After=0.15", `<html>`, 4, asked, Transient},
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
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, fakediscord.Options{}, nil)
			requests := r.refuse(99, c.status, c.header, c.body)
			err := r.post("n")
			if err == nil || CauseOf(err) != c.cause || len(requests()) != c.tries {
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
	t.Parallel()
	r := newRig(t, fakediscord.Options{}, nil)
	requests := r.refuse(1, 200, "X-RateLimit-Remaining=0 X-RateLimit-Reset-After=0.2", `{}`)
	for _, nonce := range []string{"1", "2"} {
		if err := r.post(nonce); err != nil {
			t.Fatal(err)
		}
	}
	gap := requests()[1].Sub(requests()[0])
	if gap < 200*time.Millisecond {
		t.Errorf("the requests came at %v", requests())
	}
}

func TestAGlobalLimitStopsAllButAnswers(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakediscord.Options{}, nil)
	r.connect()
	r.ask()
	reply := r.Reply(t.Context(), next(r, r.interactions))
	requests := r.refuse(1, 429, "", `{"retry_after": 3600, "global": true}`)
	_ = r.post("1")
	_, err := r.OpenDM(t.Context(), Job{}, 1)
	if err == nil || len(requests()) != 1 {
		t.Errorf("got %v after %d requests", err, len(requests()))
	}
	if err := reply.Close(t.Context(), chat.Message{Content: "aye"}); err != nil {
		t.Error(err)
	}
}

func TestCallsStayUnderFiftyASecond(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakediscord.Options{}, func(c *Config) { c.Pace = DiscordPace })
	requests := r.refuse(0, 0, "", "") // Nothing is refused, but the arrivals are recorded.
	began := time.Now()
	var posts sync.WaitGroup
	for i := range 60 {
		posts.Go(func() { _ = r.post(fmt.Sprint(i)) })
	}
	posts.Wait()

	fiftyTook := requests()[49].Sub(began)
	if fiftyTook < time.Second {
		t.Errorf("fifty calls took %v", fiftyTook)
	}
}

func TestALostAnswerIsNotGivenTwiceNorItsTokenShown(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakediscord.Options{}, nil)
	r.connect()
	r.ask()
	in := next(r, r.interactions)
	reply := r.Reply(t.Context(), in)

	// Discord acts on the first call, but its response is lost.
	var calls atomic.Int32
	r.discord.Intercept(func(_ fakediscord.Call, w http.ResponseWriter, req *http.Request, discord http.Handler) {
		isFirst := calls.Add(1) == 1
		if isFirst {
			discord.ServeHTTP(httptest.NewRecorder(), req)
			panic(http.ErrAbortHandler)
		}
		discord.ServeHTTP(w, req)
	})
	err := reply.Close(t.Context(), chat.Message{Content: "aye"})
	seen, _ := r.discord.Seen(r.ana)
	if err != nil || len(seen) != 1 {
		t.Errorf("got %v and %v", err, seen)
	}

	// The token is part of the path, which both a proxy's error and a network error can quote.
	r.refuse(99, 502, "", `{"message": "no route to PATH"}`)
	proxied := reply.SendPrivate(t.Context(), chat.Message{Content: "aye"})
	r.discord.Close()
	unreachable := reply.SendPrivate(context.WithoutCancel(t.Context()), chat.Message{Content: "aye"})
	if proxied == nil || unreachable == nil {
		t.Errorf("got %v and %v, want two errors", proxied, unreachable)
	}
	printed := fmt.Sprintf("%v %v %+v", proxied, unreachable, in)
	if strings.Contains(printed, in.Token.Secret()) {
		t.Errorf("the token is in %s", printed)
	}
}

func TestABadBodyIsLoggedByItsFieldAndNotQuoted(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakediscord.Options{}, nil)
	const body = `{"code": 50035, "errors": {"components": {"0": {"label": {
		"_errors": [{"code": "TOO_LONG", "message": "7♦"}]}}}}}`
	r.refuse(1, 400, "", body)
	got := fmt.Sprint(r.post("1"))
	if !strings.Contains(got, "components.0.label TOO_LONG") || strings.Contains(got, "♦") {
		t.Error(got)
	}
}

// Discord refuses a list of commands that leaves out an existing entry point. If it does so here, ask fails the test.
func TestAnEntryPointCommandIsKept(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakediscord.Options{}, nil)
	r.discord.AddEntryPoint()
	r.connect()
	r.ask()
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"id":"1","token":"t","type":2,` +
		`"data":{"name":"a","options":[{"name":"b","options":[{"name":"c","type":6,"value":"2"}]}]}}`))
	f.Add([]byte(`{"id":"1","token":"t","type":3,"message":{"id":"3","components":[{"type":17}]},` +
		`"data":{"custom_id":"x","values":7}}`))
	f.Fuzz(func(t *testing.T, raw []byte) {
		in, ok := decodeInteraction(raw)
		if !ok {
			return
		}
		if in.ID == 0 || in.Token.Secret() == "" {
			t.Errorf("%s cannot be answered", raw)
		}
	})
}

// A game's post can borrow the token first, and a private hand must not then be written over it.
func TestAnUpdateNeverEditsANewMessage(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakediscord.Options{}, nil)
	r.connect()
	r.ask()
	reply := r.Reply(t.Context(), next(r, r.interactions))
	if _, err := reply.SendPublic(t.Context(), chat.Message{Content: "public"}, ""); err != nil {
		t.Fatal(err)
	}
	err := reply.Update(t.Context(), chat.Message{Content: "a hand"})
	seen, _ := r.discord.Seen(nil)
	if err == nil || seen[0].Content != "public" {
		t.Errorf("%v; the channel has %q", err, seen[0].Content)
	}
	_ = reply.Close(t.Context(), chat.Message{})
}
