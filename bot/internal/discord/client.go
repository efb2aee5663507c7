// Package discord is the only place that connects to Discord.
//
// It uses discordgo for the gateway protocol and for making requests, and keeps
// for itself whatever that library does without bounds: reconnecting, retrying,
// and waiting on rate limits. No error from here holds a token.
package discord

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// Pace is every wait and bound of a connection.
type Pace struct {
	PerSecond   float64       // calls that count against the global limit of 50
	Retry       time.Duration // the least wait before a call is tried again
	Attempt     time.Duration // for one call, or for connecting
	Identify    time.Duration // between identifies in one bucket
	Backoff     time.Duration // the first wait before connecting again
	MostBackoff time.Duration
	Confirm     time.Duration // for the answer to a heartbeat that a time-out is waiting on
	Rest        time.Duration // after a ban, or a refusal that says only "not now"
	Stable      time.Duration // a connection that lasts this long resets the backoff
}

// DiscordPace suits the real Discord.
var DiscordPace = Pace{
	PerSecond: 40, Retry: 250 * time.Millisecond, Attempt: 10 * time.Second, Identify: 5 * time.Second,
	Backoff: time.Second, MostBackoff: 2 * time.Minute, Stable: 5 * time.Minute, Confirm: 5 * time.Second, Rest: time.Minute,
}

// Config is where and how to connect.
type Config struct {
	Token  string
	APIURL string // without the version
	Pace   Pace
	Log    *slog.Logger
	Now    func() time.Time // by which interactions and their tokens age
	// Dial, if set, makes every connection, and no proxy is used.
	Dial func(ctx context.Context, network, addr string) (net.Conn, error)
	// Observe is told the HTTP status of every request, or 0 if it got none.
	Observe func(status int)
}

// Client makes REST calls and runs gateway shards.
type Client struct {
	cfg       Config
	http      *http.Transport
	sockets   websocket.Dialer
	rest      *discordgo.Session
	routes    routes
	allowance *allowance
	arrivals  arrivals
	banned    atomic.Int64 // until when
}

// New returns a client. It does not connect.
func New(cfg Config) *Client {
	c := &Client{cfg: cfg, http: http.DefaultTransport.(*http.Transport).Clone(), allowance: newAllowance(cfg.Pace.PerSecond)}
	c.routes.all = map[string]*route{}
	c.http.MaxIdleConnsPerHost = c.http.MaxIdleConns // there is only one host
	if cfg.Dial != nil {
		c.http.DialContext, c.http.Proxy = cfg.Dial, nil
	}
	c.sockets = websocket.Dialer{NetDialContext: c.http.DialContext, Proxy: c.http.Proxy}
	c.rest = c.newSession()
	return c
}

// Close lets go of idle connections.
func (c *Client) Close() { c.http.CloseIdleConnections() }

func (c *Client) newSession() *discordgo.Session {
	s, _ := discordgo.New("Bot " + c.cfg.Token) // it cannot fail
	s.LogLevel = -1                             // its log lines can hold tokens
	s.StateEnabled, s.ShouldReconnectOnError, s.ShouldRetryOnRateLimit, s.MaxRestRetries = false, false, false, 0
	return s
}

const attempts = 4

// A call is one request, and how to go about it.
type call struct {
	method, path string
	body         any          // marshalled as JSON
	message      *wireMessage // within body, if it may have a picture
	exempt       bool         // from the global limit, as is all that uses an interaction's token
	job          Job          // unless it is exempt
	shared       bool         // every server uses its route, so no call may hold it
	once         bool         // a repeat could arrive twice, so only a 429 is tried again
	by           time.Time    // no retry starts after this
}

// do makes a call, with retries, and decodes any answer into result.
func do[T any](ctx context.Context, c *Client, call call) (result T, err error) {
	if call.job.AnswerOnly && !call.exempt {
		return result, ErrNoToken
	}
	contentType, body, err := call.encode()
	if err != nil {
		return result, err
	}
	for try := 1; ; try++ {
		var answer []byte
		if answer, err = c.attempt(ctx, call, contentType, body); err == nil {
			// The call worked, so an answer that cannot be read must not undo that.
			_ = json.Unmarshal(answer, &result)
			return result, nil
		}
		if try > 1 && hasCode(err, codeAcknowledged) {
			return result, nil // an earlier try got through
		}
		wait := c.cfg.Pace.Retry << (try - 1)
		if e, ok := errors.AsType[*Error](err); ok {
			wait = max(wait, e.wait)
		}
		if try == attempts || errors.Is(err, ErrSuperseded) || CauseOf(err) != Transient || call.once && !isRateLimit(err) ||
			wait > longestWait || !call.by.IsZero() && time.Until(call.by) < wait {
			return result, err
		}
		if sleep(ctx, wait) != nil {
			return result, err
		}
	}
}

func (call call) encode() (contentType string, body []byte, err error) {
	switch {
	case call.body == nil:
		return "", nil, nil
	case call.message != nil && call.message.png != nil:
		file := &discordgo.File{Name: call.message.Attachments[0].Filename, ContentType: "image/png", Reader: bytes.NewReader(call.message.png)}
		return discordgo.MultipartBodyWithJSON(call.body, []*discordgo.File{file})
	}
	body, err = json.Marshal(call.body)
	return "application/json", body, err
}

func (c *Client) attempt(ctx context.Context, call call, contentType string, body []byte) (answer []byte, err error) {
	send := func() (rest time.Duration) {
		answer, err = c.send(ctx, call, contentType, body, &rest)
		return rest
	}
	if call.exempt {
		send()
	} else if waiting := c.withinLimits(ctx, call, send); waiting != nil {
		return nil, waiting
	}
	return answer, err
}

// send makes one request, and sets how long its route must then rest.
func (c *Client) send(ctx context.Context, call call, contentType string, body []byte, rest *time.Duration) ([]byte, error) {
	if c.IsAddressBanned() {
		return nil, errPaused(time.Until(time.Unix(0, c.banned.Load())))
	}
	ctx, cancel := context.WithTimeout(ctx, c.cfg.Pace.Attempt)
	defer cancel()
	// discordgo's own buckets are never freed and ignore the context, so each
	// request gets one that is thrown away.
	bucket := discordgo.NewRatelimiter().LockBucket("")
	client := &http.Client{Transport: roundTripper(func(r *http.Request) (*http.Response, error) { return c.roundTrip(r, rest) })}
	answer, err := c.rest.RequestWithLockedBucket(call.method, c.cfg.APIURL+"/v"+discordgo.APIVersion+call.path,
		contentType, body, bucket, 0, discordgo.WithContext(ctx), discordgo.WithClient(client))
	if e, ok := errors.AsType[*url.Error](err); ok {
		err = e.Err // without the URL
	}
	return answer, err
}

// IsAddressBanned reports whether Discord is refusing every call from this address.
func (c *Client) IsAddressBanned() bool { return time.Now().UnixNano() < c.banned.Load() }

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// roundTrip turns every refusal into an Error before discordgo can drop its details.
func (c *Client) roundTrip(r *http.Request, rest *time.Duration) (*http.Response, error) {
	resp, err := c.http.RoundTrip(r)
	if err != nil {
		c.cfg.Observe(0)
		return nil, err
	}
	c.cfg.Observe(resp.StatusCode)
	if resp.Header.Get("X-RateLimit-Remaining") == "0" {
		*rest = seconds(resp.Header.Get("X-RateLimit-Reset-After"))
	}
	if resp.StatusCode < 300 {
		return resp, nil
	}
	defer resp.Body.Close()
	var refusal struct {
		Code       int             `json:"code"`
		Message    string          `json:"message"`
		RetryAfter json.Number     `json:"retry_after"`
		Errors     json.RawMessage `json:"errors"`
		Global     bool            `json:"global"`
	}
	_ = json.NewDecoder(io.LimitReader(resp.Body, 1<<16)).Decode(&refusal) // a proxy's answer is not JSON
	e := &Error{Status: resp.StatusCode, Code: refusal.Code, Message: http.StatusText(resp.StatusCode)}
	if refusal.Code != 0 {
		e.Message = refusal.Message // only Discord's own words: a proxy's may quote the URL
		e.Fields = faultyFields("", refusal.Errors)
	}
	switch {
	case slices.Contains(notNow, e.Code):
		e.wait, *rest = c.cfg.Pace.Rest, c.cfg.Pace.Rest
	case isRateLimit(e) && refusal.RetryAfter == "" && resp.Header.Get("X-RateLimit-Scope") == "":
		e.wait = max(c.cfg.Pace.Rest, seconds(resp.Header.Get("Retry-After")))
		c.banned.Store(time.Now().Add(e.wait).UnixNano())
		c.cfg.Log.Error("Discord has banned this address for now; no call will be made meanwhile", "for", e.wait)
	case isRateLimit(e):
		e.wait = cmp.Or(seconds(refusal.RetryAfter.String()), seconds(resp.Header.Get("Retry-After")), 4*c.cfg.Pace.Retry)
		if refusal.Global || resp.Header.Get("X-RateLimit-Global") != "" {
			c.allowance.pause(e.wait)
		} else if e.Code != codeOldEdits {
			*rest = e.wait
		}
	}
	return nil, e
}

func seconds(text string) time.Duration {
	s, _ := strconv.ParseFloat(text, 64)
	return time.Duration(min(max(s, 0), 24*60*60) * float64(time.Second))
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
