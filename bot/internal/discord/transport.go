package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"
)

const (
	// maxRefusalBytes is how much of a refusal's body is read.
	maxRefusalBytes = 64 << 10
	// maxStatedWait caps any wait that a response states, so that an absurd number cannot overflow a Duration.
	maxStatedWait = 24 * time.Hour
	// unstatedWaitFactor multiplies Pace.Retry to give the wait after a 429 that does not say how long to wait.
	unstatedWaitFactor = 4
)

// send makes one HTTP request. It returns the response's body, and how long the call's route must pause before the
// next request.
func (c *Client) send(ctx context.Context, call call, encode encoder) ([]byte, time.Duration, error) {
	wait := c.bans.left(call.kind())
	if wait > 0 {
		return nil, 0, errPaused(wait)
	}
	body, err := encode()
	if err != nil {
		return nil, 0, err
	}
	ctx, cancel := context.WithTimeout(ctx, c.cfg.Pace.Attempt)
	defer cancel()

	// discordgo never frees its own rate limit buckets, and ignores the context while it waits for one. Each request
	// therefore gets a new bucket, which is thrown away afterwards.
	bucket := discordgo.NewRatelimiter().LockBucket("")
	trip := &exchange{client: c, kind: call.kind()}
	address := c.cfg.APIURL + "/v" + discordgo.APIVersion + call.path
	response, err := c.rest.RequestWithLockedBucket(call.method, address, body.contentType, body.data, bucket, 0,
		discordgo.WithContext(ctx), discordgo.WithClient(&http.Client{Transport: trip}))

	// A url.Error quotes the URL, which can hold an interaction's token.
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	return response, trip.routePause, err
}

// An exchange is the HTTP transport for one request. The exchange sees Discord's response before discordgo does, so
// it can keep the rate limit headers and the details of a refusal, which discordgo would drop.
type exchange struct {
	client *Client
	kind   callKind
	// routePause is how long the response says that the request's route must go unused.
	routePause time.Duration
}

// RoundTrip sends the request, and turns any response but a success into an *Error.
func (x *exchange) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := x.client.transport.RoundTrip(request)
	if err != nil {
		x.client.cfg.Observe(0)
		return nil, err
	}
	x.client.cfg.Observe(response.StatusCode)

	if response.Header.Get("X-RateLimit-Remaining") == "0" {
		x.routePause = parseSeconds(response.Header.Get("X-RateLimit-Reset-After"))
	}
	if response.StatusCode < http.StatusMultipleChoices {
		return response, nil
	}
	defer response.Body.Close()
	return nil, x.readRefusal(response)
}

// wireRefusal is the JSON body with which Discord refuses a request.
type wireRefusal struct {
	Code       int             `json:"code"`
	Message    string          `json:"message"`
	RetryAfter json.Number     `json:"retry_after"`
	Errors     json.RawMessage `json:"errors"`
	Global     bool            `json:"global"`
}

// readRefusal makes an Error of a failed response, and starts whatever pause the response asks for.
func (x *exchange) readRefusal(response *http.Response) *Error {
	// A refusal from a proxy is not JSON, and leaves every field of the body empty.
	var body wireRefusal
	_ = json.NewDecoder(io.LimitReader(response.Body, maxRefusalBytes)).Decode(&body)

	refusal := &Error{Status: response.StatusCode, Code: body.Code, Message: http.StatusText(response.StatusCode)}
	// Only Discord's own refusals have a code. A proxy's message is dropped, since it may quote a URL with a token.
	if body.Code != 0 {
		refusal.Message = body.Message
		refusal.Fields = faultyFields("", body.Errors)
	}

	switch {
	case isSwitchedOffForNow(refusal.Code):
		refusal.wait = x.client.cfg.Pace.Rest
		x.routePause = refusal.wait
	case isRateLimit(refusal):
		refusal.wait = x.obeyRateLimit(response.Header, body)
	}
	return refusal
}

// obeyRateLimit pauses the calls that a 429 applies to, and returns the length of the pause.
func (x *exchange) obeyRateLimit(header http.Header, body wireRefusal) time.Duration {
	c := x.client
	headerWait := parseSeconds(header.Get("Retry-After"))

	// An ordinary 429 states a wait in its body or a scope in its headers. A ban on our IP address states neither.
	if body.RetryAfter == "" && header.Get("X-RateLimit-Scope") == "" {
		wait := max(c.cfg.Pace.Rest, headerWait)
		c.bans.begin(x.kind, wait)
		c.cfg.Log.Error("Discord has banned this address from one kind of call for now", "kind", x.kind, "for", wait)
		return wait
	}

	wait := cmp.Or(parseSeconds(body.RetryAfter.String()), headerWait, unstatedWaitFactor*c.cfg.Pace.Retry)
	switch {
	case body.Global || header.Get("X-RateLimit-Global") != "":
		c.allowance.pause(wait)
	case body.Code == codeTooManyOldEdits:
		// The limit on editing old messages must not hold up edits to the channel's recent messages.
	default:
		x.routePause = wait
	}
	return wait
}

// parseSeconds reads a wait that is given in seconds, such as "0.25". Text that is not a number counts as no wait.
func parseSeconds(text string) time.Duration {
	seconds, _ := strconv.ParseFloat(text, 64)
	seconds = min(max(seconds, 0), maxStatedWait.Seconds())
	return time.Duration(seconds * float64(time.Second))
}
