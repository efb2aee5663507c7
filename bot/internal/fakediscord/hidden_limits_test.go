package fakediscord

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

// A rateLimit is the body of a 429.
type rateLimit struct {
	Code    int     `json:"code"`
	Seconds float64 `json:"retry_after"`
}

// wantLimited sends a request, and checks that it gets a 429 which the headers did not foretell.
func (p *probe) wantLimited(want rateLimit, method, path, body string) {
	p.t.Helper()
	r := httptest.NewRequestWithContext(p.t.Context(), method, p.APIURL()+"/v9"+path, strings.NewReader(body))
	r.Header = botHeader()
	w := httptest.NewRecorder()
	p.http.Handler.ServeHTTP(w, r)

	var got rateLimit
	if err := json.Unmarshal(w.Body.Bytes(), &got); err != nil {
		p.t.Fatal(err)
	}
	got.Seconds = float64(int(got.Seconds))
	if w.Code != http.StatusTooManyRequests || got != want || w.Header().Get("X-RateLimit-Remaining") == "0" {
		p.t.Errorf("%s: got %d, %+v, %v; want %+v", path, w.Code, got, w.Header(), want)
	}
}

func TestAThreadTooManyWaitsForFiveMinutes(t *testing.T) {
	t.Parallel()
	p := newProbe(t, nil)
	p.Edit(func() { p.opts.ThreadsPerWindow = 2 })
	p.makeThread()
	p.makeThread()
	path := threadsPath(p.send(p.channel))

	p.wantLimited(rateLimit{Seconds: 300}, "POST", path, someName)
	p.want(accepted, "POST", messagesPath(p.channel.ID), someText)
	p.elapsed.Add(int64(4 * time.Minute))
	p.wantLimited(rateLimit{Seconds: 60}, "POST", path, someName)
	p.elapsed.Add(int64(time.Minute))
	p.want(accepted, "POST", path, someName)
}

func TestNewThreadsDoNotShareTheLimitOnPosts(t *testing.T) {
	t.Parallel()
	p := newProbe(t, nil)
	p.Edit(func() { p.opts.LimitWindow = time.Hour })
	for range callsPerWindow {
		p.makeThread()
	}

	if got := len(p.Threads(p.channel)); got != callsPerWindow {
		t.Errorf("%d threads were made", got)
	}
}

func TestAChannelTakesThreeEditsOfOldMessagesInSixSeconds(t *testing.T) {
	t.Parallel()
	p := newProbe(t, nil)
	old := messagePath(p.send(p.channel))
	oldElsewhere := messagePath(p.send(p.makeThread()))
	p.elapsed.Add(int64(time.Hour))
	for range 4 {
		p.want(accepted, "PATCH", old, someText)
	}

	p.elapsed.Add(int64(time.Second))
	for range 3 {
		p.want(accepted, "PATCH", old, someText)
	}
	p.wantLimited(rateLimit{Code: codeTooManyOldEdits, Seconds: 6}, "PATCH", old, someText)
	p.want(accepted, "PATCH", oldElsewhere, someText)
	p.want(accepted, "PATCH", messagePath(p.send(p.channel)), someText)

	p.elapsed.Add(int64(6 * time.Second))
	p.want(accepted, "PATCH", old, someText)
}
