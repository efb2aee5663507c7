package discord

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
)

// maxTries is how many times a call is sent, counting the first, before its error is returned.
const maxTries = 4

// A call is one REST request, together with the rules for limiting and retrying it.
type call struct {
	method string
	path   string
	// body is sent as JSON. A nil body sends nothing.
	body any
	// message points at the message inside body, if there is one, so that the message's picture can be uploaded.
	message *wireMessage
	// exempt marks a call that uses an interaction's token. Discord's global rate limit does not count such calls.
	exempt bool
	// job decides the call's place in the queue for the global rate limit. An exempt call uses only its Wanted.
	job Job
	// shared marks a route that every server uses. Calls on such a route do not take turns, or one server's waiting
	// call would hold up every other server.
	shared bool
	// ownLimit names a rate limit that Discord keeps apart from the others of the call's method and channel. Such a
	// limit can last for minutes, and must not hold up the channel's messages.
	ownLimit string
	// once marks a call that is tried again only after a 429. After any other failure Discord may have acted on the
	// call, and a repeat could then take effect twice.
	once bool
	// hasAnotherWay marks a call that does not wait for a rate limit to end, because its caller can use another route.
	hasAnotherWay bool
	// by is the time after which no retry of the call starts. The zero time sets no limit.
	by time.Time
}

// A payload is a call's body in the form in which it is sent.
type payload struct {
	contentType string
	data        []byte
}

// An encoder returns a call's payload.
type encoder func() (payload, error)

// do makes a call, retries it while that may help, and decodes Discord's response as a T.
func do[T any](ctx context.Context, c *Client, call call) (T, error) {
	var result T
	if call.job.AnswerOnly && !call.exempt {
		return result, ErrNoToken
	}
	// The body is encoded only when the call is about to go. At a peak most DMs are superseded while they wait, and
	// their pictures are then never drawn.
	encode := sync.OnceValues(call.encode)

	for try := 1; ; try++ {
		response, err := c.attempt(ctx, call, encode)
		if err == nil {
			// Discord has acted on the call, so a response that cannot be read must not make the call look failed.
			_ = json.Unmarshal(response, &result)
			return result, nil
		}
		if try > 1 && hasCode(err, codeAlreadyAcknowledged) {
			// An earlier try answered the interaction, and only Discord's response to that try was lost.
			return result, nil
		}

		wait := c.retryWait(try, err)
		if try == maxTries || !call.mayRetry(err, wait) {
			return result, err
		}
		if interrupted := call.job.sleep(ctx, wait); interrupted != nil {
			return result, errors.Join(err, interrupted)
		}
	}
}

// sleep waits for the duration. It returns early, with an error, if ctx ends or the job stops being wanted.
func (job Job) sleep(ctx context.Context, d time.Duration) error {
	wanted := cmp.Or(job.Wanted, context.Background())
	select {
	case <-time.After(d):
		return nil
	case <-wanted.Done():
		return ErrSuperseded
	case <-ctx.Done():
		return ctx.Err()
	}
}

// retryWait returns how long to wait after a failed try. The wait doubles with each try, and is never less than
// Discord has asked for.
func (c *Client) retryWait(try int, err error) time.Duration {
	wait := c.cfg.Pace.Retry << (try - 1)
	if refusal, ok := errors.AsType[*Error](err); ok {
		return max(wait, refusal.wait)
	}
	return wait
}

// mayRetry reports whether a call that failed with err should be sent again after the wait.
func (call call) mayRetry(err error, wait time.Duration) bool {
	if errors.Is(err, ErrSuperseded) || CauseOf(err) != Transient {
		return false
	}
	if call.once && !isRateLimit(err) {
		return false
	}
	if call.hasAnotherWay && isRateLimit(err) {
		return false
	}
	if wait > longestWait {
		return false
	}
	return call.by.IsZero() || wait <= time.Until(call.by)
}

// encode returns the call's body as JSON, or as a multipart form if the body has a picture to upload.
func (call call) encode() (payload, error) {
	if call.body == nil {
		return payload{}, nil
	}
	if call.message == nil || call.message.drawPNG == nil {
		data, err := json.Marshal(call.body)
		return payload{contentType: "application/json", data: data}, err
	}

	picture := &discordgo.File{
		Name:        call.message.Attachments[0].Filename,
		ContentType: "image/png",
		Reader:      bytes.NewReader(call.message.drawPNG()),
	}
	contentType, data, err := discordgo.MultipartBodyWithJSON(call.body, []*discordgo.File{picture})
	return payload{contentType: contentType, data: data}, err
}

// attempt sends a call one time, as soon as the rate limits that apply to the call allow.
func (c *Client) attempt(ctx context.Context, call call, encode encoder) ([]byte, error) {
	if call.exempt {
		response, _, err := c.send(ctx, call, encode)
		return response, err
	}

	route := c.routes.join(call.routeName())
	defer c.routes.leave(route)
	endTurn, err := c.awaitLimits(ctx, call, route)
	if err != nil {
		return nil, err
	}
	defer endTurn()

	response, routePause, err := c.send(ctx, call, encode)
	route.pause(routePause)
	return response, err
}
