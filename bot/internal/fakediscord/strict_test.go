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

// accepted stands in place of an error code, for a request that must succeed.
const accepted = 0

const commandsPath = "/applications/" + BotID + "/commands"

// A probe sends raw requests to the stand-in, including requests that the bot would never send.
type probe struct {
	*Server
	t        *testing.T
	channel  *Channel
	ana, ben *User
	// elapsed is the time on the stand-in's clock, in nanoseconds.
	elapsed atomic.Int64
}

// newProbe starts a stand-in, connects to its gateway, and registers the command "/a b n:NUMBER".
func newProbe(t *testing.T, validate spec.Validator) *probe {
	t.Helper()
	p := &probe{t: t}
	server, err := Start(Options{
		LimitWindow: time.Nanosecond,
		Validate:    validate,
		Now:         func() time.Time { return time.Unix(0, p.elapsed.Load()) },
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)

	p.Server = server
	p.channel = p.AddChannel(p.AddGuild(), "games")
	p.ana = p.AddUser("Ana")
	p.ben = p.AddUser("Ben")
	p.identify()
	p.want(accepted, "PUT", commandsPath, `[{"name":"a","description":"a","options":[
		{"type":1,"name":"b","description":"b","options":[
			{"type":4,"name":"n","description":"n","required":true,"max_value":5}]}]}]`)
	return p
}

// identify opens a gateway session, which the stand-in needs before anyone can use a command.
func (p *probe) identify() {
	p.t.Helper()
	dialer := websocket.Dialer{NetDialContext: p.Dial}
	socket, _, err := dialer.Dial(p.socketURL("/gateway/"), nil) //nolint:bodyclose // gorilla has closed it
	if err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(func() { _ = socket.Close() })

	_ = socket.WriteMessage(websocket.TextMessage, marshal(object{"op": 2, "d": object{"token": Token}}))
	// The gateway sends Hello, and then Ready.
	for range 2 {
		_, _, _ = socket.ReadMessage()
	}
}

func botHeader() http.Header {
	return http.Header{
		"Authorization": {"Bot " + Token},
		"User-Agent":    {"DiscordBot (test, 1)"},
		"Content-Type":  {"application/json"},
	}
}

func messagesPath(channelID string) string {
	return "/channels/" + channelID + "/messages"
}

// want sends a request, and checks that the response has the given error code, or that the request is accepted.
func (p *probe) want(code int, method, path, body string) {
	p.t.Helper()
	r, err := http.NewRequestWithContext(p.t.Context(), method, p.APIURL()+"/v9"+path, strings.NewReader(body))
	if err != nil {
		p.t.Fatal(err)
	}
	r.Header = botHeader()
	client := http.Client{Transport: &http.Transport{DialContext: p.Dial}}
	resp, err := client.Do(r)
	if err != nil {
		p.t.Fatal(err)
	}
	defer resp.Body.Close()

	var got struct{ Code int }
	_ = json.NewDecoder(resp.Body).Decode(&got) // A success may have a list for its body, or no body.
	succeeded := resp.StatusCode < 300
	wantSuccess := code == accepted
	if got.Code != code || succeeded != wantSuccess {
		p.t.Errorf("%s %.90s: got %d, code %d; want code %d", path, body, resp.StatusCode, got.Code, code)
	}
}

// ask has Ana use the command, and returns the paths for the interaction's first answer and for its follow-ups.
func (p *probe) ask() (callback, webhook string) {
	p.t.Helper()
	in, err := p.Run(p.ana, p.channel, "/a b n:1")
	if err != nil {
		p.t.Fatal(err)
	}
	return "/interactions/" + in.ID + "/" + in.Token + "/callback", "/webhooks/" + BotID + "/" + in.Token
}

func TestBadMessagesAreRefused(t *testing.T) {
	t.Parallel()
	p := newProbe(t, nil)
	button := func(id string) string { return fmt.Sprintf(`{"type":2,"style":1,"label":"x","custom_id":%q}`, id) }
	row := func(controls ...string) string {
		return `{"type":1,"components":[` + strings.Join(controls, ",") + `]}`
	}
	message := func(rows ...string) string {
		return `{"content":"x","components":[` + strings.Join(rows, ",") + `]}`
	}
	const item = `{"label":"a","value":"a"}`
	var sixRows []string
	for _, id := range []string{"a", "b", "c", "d", "e", "f"} {
		sixRows = append(sixRows, row(button(id)))
	}
	path := messagesPath(p.channel.ID)

	p.want(accepted, "POST", path, `{"content":"`+strings.Repeat("é", 2000)+`"}`)
	p.want(accepted, "POST", path, message(row(button("a"), button("b"))))
	p.want(codeEmptyMessage, "POST", path, `{"content":" "}`)

	invalid := []string{
		`{"content":"` + strings.Repeat("é", 2001) + `"}`,
		`{"contents":"x"}`,
		`{"content":"x","flags":64}`,
		`{"content":"x","nonce":"` + strings.Repeat("n", 26) + `"}`,
		`{"content":"x","allowed_mentions":{"parse":["users"],"users":["1"]}}`,
		`{"content":"x","attachments":[{"id":"0","filename":"a.png"}]}`,
		message(row(button("a")), row(button("a"))),
		message(row(button(""))),
		message(row(button(strings.Repeat("a", 101)))),
		message(row()),
		message(row(button("a"), `{"type":3,"custom_id":"m","options":[`+item+`]}`)),
		message(row(`{"type":3,"custom_id":"m","options":[` + item + `,` + item + `]}`)),
		message(row(`{"type":3,"custom_id":"m","max_values":2,"options":[` + item + `]}`)),
		message(sixRows...),
	}
	for _, body := range invalid {
		p.want(codeInvalidBody, "POST", path, body)
	}
}

func TestBadCommandsAreRefused(t *testing.T) {
	t.Parallel()
	p := newProbe(t, nil)
	invalid := []string{
		`[{"name":"Loud","description":"x"}]`,
		`[{"name":"a"}]`,
		`[{"name":"a","description":"x"},{"name":"a","description":"x"}]`,
		`[{"name":"a","description":"x","options":[
			{"name":"b","description":"x"},{"name":"c","description":"x","required":true}]}]`,
		`[{"name":"a","description":"x","options":[
			{"name":"b","description":"x","autocomplete":true,"choices":[{"name":"c","value":"c"}]}]}]`,
	}
	for _, body := range invalid {
		p.want(codeInvalidBody, "PUT", commandsPath, body)
	}

	for _, typed := range []string{"/z b n:1", "/a z", "/a b", "/a b n:6", "/a b n:x", "/a b n:1 z:1"} {
		if _, err := p.Run(p.ana, p.channel, typed); err == nil {
			t.Errorf("%s was sent", typed)
		}
	}
}

func TestAnInteractionHasOneAnswerAndAShortLife(t *testing.T) {
	t.Parallel()
	p := newProbe(t, nil)
	const hello = `{"content":"hello"}`
	late, _ := p.ask()
	callback, webhook := p.ask()
	p.want(codeUnknownWebhook, "POST", webhook, hello)
	p.want(codeInvalidBody, "POST", callback, `{"type":7,"data":`+hello+`}`)
	p.want(accepted, "POST", callback, `{"type":4,"data":`+hello+`}`)
	p.want(codeAlreadyAcknowledged, "POST", callback, `{"type":4,"data":`+hello+`}`)
	p.elapsed.Store(int64(3*time.Second + 1))
	p.want(codeUnknownInteraction, "POST", late, `{"type":4,"data":`+hello+`}`)
	p.want(accepted, "POST", webhook, hello)
	p.elapsed.Store(int64(15*time.Minute + 1))
	p.want(codeExpiredToken, "POST", webhook, hello)
}

func TestWhoSeesWhat(t *testing.T) {
	t.Parallel()
	p := newProbe(t, nil)
	callback, _ := p.ask()
	p.want(accepted, "POST", callback, `{"type":4,"data":{"content":"private","flags":64}}`)
	p.want(accepted, "POST", messagesPath(dmChannelID(p.ana.ID)), `{"content":"dm"}`)

	// The first follow-up to a public deferral is public, even if it asks to be private.
	callback, webhook := p.ask()
	p.want(accepted, "POST", callback, `{"type":5}`)
	p.want(accepted, "POST", webhook, `{"content":"leaked","flags":64}`)
	anas, _ := p.Seen(p.ana)
	bens, _ := p.Seen(p.ben)
	if len(anas) != 3 || len(bens) != 1 || bens[0].Content != "leaked" {
		t.Errorf("Ana sees %v, and Ben %v", anas, bens)
	}
	p.Edit(func() { p.ben.ClosedDMs = true })
	p.want(codeCannotDM, "POST", messagesPath(dmChannelID(p.ben.ID)), `{"content":"dm"}`)
}

func TestItDialsNothingElse(t *testing.T) {
	t.Parallel()
	p := newProbe(t, nil)
	other := newProbe(t, nil)
	if _, err := p.Dial(t.Context(), "tcp", other.listener.Addr().String()); err == nil {
		t.Error("it reached another server")
	}
}

func TestTheAPIDescriptionIsApplied(t *testing.T) {
	t.Parallel()
	validate, err := spec.Load()
	if err != nil {
		t.Fatal(err)
	}
	if validate == nil {
		t.Skip("Discord's API description is not here; set DISCORD_OPENAPI to check requests against it")
	}
	p := newProbe(t, validate)
	// Nothing but the description knows that a user is named by a number.
	p.want(codeInvalidBody, "POST", messagesPath(p.channel.ID), `{"content":"x","allowed_mentions":{"users":["Ana"]}}`)
}

func TestAChannelTakesFiveCallsInItsWindow(t *testing.T) {
	t.Parallel()
	s, err := Start(Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	channel := s.AddChannel(s.AddGuild(), "games")
	url := s.APIURL() + "/v9" + messagesPath(channel.ID)

	var got string
	for range 6 {
		r := httptest.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(`{"content":"x"}`))
		r.Header = botHeader()
		w := httptest.NewRecorder()
		s.http.Handler.ServeHTTP(w, r)
		remaining := w.Header().Get("X-RateLimit-Remaining")
		scope := w.Header().Get("X-RateLimit-Scope")
		got += fmt.Sprintf("%d/%s%s ", w.Code, remaining, scope)
	}
	if got != "200/4 200/3 200/2 200/1 200/0 429/0user " {
		t.Error(got)
	}
}
