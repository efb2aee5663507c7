package fakediscord

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"liarsbot/bot/internal/fakediscord/spec"
)

// A probe talks to the stand-in with none of the bot's care.
type probe struct {
	*Server
	t        *testing.T
	channel  *Channel
	ana, ben *User
	elapsed  atomic.Int64
}

func newProbe(t *testing.T, validate spec.Validator) *probe {
	t.Helper()
	p := &probe{t: t}
	var err error
	if p.Server, err = Start(Options{LimitWindow: time.Nanosecond, Validate: validate, Now: func() time.Time { return time.Unix(0, p.elapsed.Load()) }}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	p.channel, p.ana, p.ben = p.AddChannel(p.AddGuild(), "games"), p.AddUser("Ana"), p.AddUser("Ben")
	socket, _, err := (&websocket.Dialer{NetDialContext: p.Dial}).Dial(p.socketURL("/gateway/"), nil) //nolint:bodyclose // gorilla has closed it
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.Close() })
	_ = socket.WriteMessage(websocket.TextMessage, marshal(object{"op": 2, "d": object{"token": Token}}))
	for range 2 { // hello, then ready
		_, _, _ = socket.ReadMessage()
	}
	p.want(0, "PUT", "/applications/"+BotID+"/commands", `[{"name":"a","description":"a","options":[{"type":1,"name":"b","description":"b",
		"options":[{"type":4,"name":"n","description":"n","required":true,"max_value":5}]}]}]`)
	return p
}

func (p *probe) want(code int, method, path, body string) {
	p.t.Helper()
	r, _ := http.NewRequestWithContext(p.t.Context(), method, p.APIURL()+"/v9"+path, strings.NewReader(body))
	r.Header = http.Header{"Authorization": {"Bot " + Token}, "User-Agent": {"DiscordBot (test, 1)"}, "Content-Type": {"application/json"}}
	resp, err := (&http.Client{Transport: &http.Transport{DialContext: p.Dial}}).Do(r)
	if err != nil {
		p.t.Fatal(err)
	}
	defer resp.Body.Close()
	var got struct{ Code int }
	if _ = json.NewDecoder(resp.Body).Decode(&got); got.Code != code || (code == 0) != (resp.StatusCode < 300) {
		p.t.Errorf("%s %.90s: got %d, code %d; want code %d", path, body, resp.StatusCode, got.Code, code)
	}
}

func (p *probe) ask() (callback, webhook string) {
	p.t.Helper()
	in, err := p.Run(p.ana, p.channel, "/a b n:1")
	if err != nil {
		p.t.Fatal(err)
	}
	return "/interactions/" + in.ID + "/" + in.Token + "/callback", "/webhooks/" + BotID + "/" + in.Token
}

func TestBadMessagesAreRefused(t *testing.T) {
	p := newProbe(t, nil)
	button := func(id string) string { return fmt.Sprintf(`{"type":2,"style":1,"label":"x","custom_id":%q}`, id) }
	row := func(controls ...string) string {
		return `{"type":1,"components":[` + strings.Join(controls, ",") + `]}`
	}
	rows := func(rows ...string) string { return `{"content":"x","components":[` + strings.Join(rows, ",") + `]}` }
	const item = `{"label":"a","value":"a"}`
	for body, code := range map[string]int{
		`{"content":"` + strings.Repeat("é", 2000) + `"}`: 0,
		`{"content":"` + strings.Repeat("é", 2001) + `"}`: 50035,
		`{"content":" "}`:            50006,
		`{"contents":"x"}`:           50035,
		`{"content":"x","flags":64}`: 50035,
		`{"content":"x","nonce":"` + strings.Repeat("n", 26) + `"}`:            50035,
		`{"content":"x","allowed_mentions":{"parse":["users"],"users":["1"]}}`: 50035,
		`{"content":"x","attachments":[{"id":"0","filename":"a.png"}]}`:        50035,
		rows(row(button("a"), button("b"))):                                    0,
		rows(row(button("a")), row(button("a"))):                               50035,
		rows(row(button(""))):                                                  50035,
		rows(row(button(strings.Repeat("a", 101)))):                            50035,
		rows(row()): 50035,
		rows(row(button("a"), `{"type":3,"custom_id":"m","options":[`+item+`]}`)):                                        50035,
		rows(row(`{"type":3,"custom_id":"m","options":[` + item + `,` + item + `]}`)):                                    50035,
		rows(row(`{"type":3,"custom_id":"m","max_values":2,"options":[` + item + `]}`)):                                  50035,
		rows(row(button("a")), row(button("b")), row(button("c")), row(button("d")), row(button("e")), row(button("f"))): 50035,
	} {
		p.want(code, "POST", "/channels/"+p.channel.ID+"/messages", body)
	}
}

func TestBadCommandsAreRefused(t *testing.T) {
	p := newProbe(t, nil)
	for _, body := range []string{
		`[{"name":"Loud","description":"x"}]`, `[{"name":"a"}]`, `[{"name":"a","description":"x"},{"name":"a","description":"x"}]`,
		`[{"name":"a","description":"x","options":[{"name":"b","description":"x"},{"name":"c","description":"x","required":true}]}]`,
		`[{"name":"a","description":"x","options":[{"name":"b","description":"x","autocomplete":true,"choices":[{"name":"c","value":"c"}]}]}]`,
	} {
		p.want(50035, "PUT", "/applications/"+BotID+"/commands", body)
	}
	for _, typed := range []string{"/z b n:1", "/a z", "/a b", "/a b n:6", "/a b n:x", "/a b n:1 z:1"} {
		if _, err := p.Run(p.ana, p.channel, typed); err == nil {
			t.Errorf("%s was sent", typed)
		}
	}
}

func TestAnInteractionHasOneAnswerAndAShortLife(t *testing.T) {
	p := newProbe(t, nil)
	const hello = `{"content":"hello"}`
	late, _ := p.ask()
	callback, webhook := p.ask()
	p.want(10015, "POST", webhook, hello)
	p.want(50035, "POST", callback, `{"type":7,"data":`+hello+`}`)
	p.want(0, "POST", callback, `{"type":4,"data":`+hello+`}`)
	p.want(40060, "POST", callback, `{"type":4,"data":`+hello+`}`)
	p.elapsed.Store(int64(3*time.Second + 1))
	p.want(10062, "POST", late, `{"type":4,"data":`+hello+`}`)
	p.want(0, "POST", webhook, hello)
	p.elapsed.Store(int64(15*time.Minute + 1))
	p.want(50027, "POST", webhook, hello)
}

func TestWhoSeesWhat(t *testing.T) {
	p := newProbe(t, nil)
	callback, _ := p.ask()
	p.want(0, "POST", callback, `{"type":4,"data":{"content":"private","flags":64}}`)
	p.want(0, "POST", "/channels/"+dmChannelID(p.ana.ID)+"/messages", `{"content":"dm"}`)
	// The trap: the first follow-up to a public deferral is public, whatever it asks for.
	callback, webhook := p.ask()
	p.want(0, "POST", callback, `{"type":5}`)
	p.want(0, "POST", webhook, `{"content":"leaked","flags":64}`)
	anas, _ := p.Seen(p.ana)
	if bens, _ := p.Seen(p.ben); len(anas) != 3 || len(bens) != 1 || bens[0].Content != "leaked" {
		t.Errorf("Ana sees %v, and Ben %v", anas, bens)
	}
	p.Edit(func() { p.ben.ClosedDMs = true })
	p.want(50007, "POST", "/channels/"+dmChannelID(p.ben.ID)+"/messages", `{"content":"dm"}`)
}

func TestItDialsNothingElse(t *testing.T) {
	p, other := newProbe(t, nil), newProbe(t, nil)
	if _, err := p.Dial(t.Context(), "tcp", other.listener.Addr().String()); err == nil {
		t.Error("it reached another server")
	}
}

func TestTheAPIDescriptionIsApplied(t *testing.T) {
	validate, err := spec.Load()
	if err != nil {
		t.Fatal(err)
	}
	if validate == nil {
		t.Skip("Discord's API description is not here; set DISCORD_OPENAPI to check requests against it")
	}
	p := newProbe(t, validate)
	// Nothing but the description knows that a user is named by a number.
	p.want(50035, "POST", "/channels/"+p.channel.ID+"/messages", `{"content":"x","allowed_mentions":{"users":["Ana"]}}`)
}

func TestAChannelTakesFiveCallsInItsWindow(t *testing.T) {
	s, err := Start(Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	url, got := s.APIURL()+"/v9/channels/"+s.AddChannel(s.AddGuild(), "games").ID+"/messages", ""
	for range 6 {
		r := httptest.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(`{"content":"x"}`))
		r.Header = http.Header{"Authorization": {"Bot " + Token}, "User-Agent": {"DiscordBot (test, 1)"}, "Content-Type": {"application/json"}}
		w := httptest.NewRecorder()
		s.http.Handler.ServeHTTP(w, r)
		got += fmt.Sprintf("%d/%s%s ", w.Code, w.Header().Get("X-RateLimit-Remaining"), w.Header().Get("X-RateLimit-Scope"))
	}
	if got != "200/4 200/3 200/2 200/1 200/0 429/0user " {
		t.Error(got)
	}
}
