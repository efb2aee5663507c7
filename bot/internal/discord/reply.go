package discord

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"liarsbot/bot/internal/chat"
)

const (
	answerWithin = 3 * time.Second // Discord's limit
	deferAfter   = 2 * time.Second
	maxFollowUps = 5                // where the bot can only answer
	tokenLife    = 14 * time.Minute // a minute short of Discord's
)

// Reply answers one interaction. If no answer is ready in time it defers by
// itself, and its methods then take the way that is still open. A deferral is
// always private, so that nothing meant for one player can become public.
type Reply struct {
	client  *Client
	in      *chat.Interaction
	timer   *time.Timer
	expires time.Time

	mu        sync.Mutex // one call at a time, since each depends on those before
	state     replyState
	followUps int
	posted    bool // the first answer was a new message, so @original is not the one that was clicked
	hidden    bool // Discord has made a public message private
}

type replyState int

const (
	unanswered replyState = iota
	thinking              // a private placeholder awaits its text
	answered
	lapsed // the token is of no use
)

// Reply starts the clock on an interaction, and the caller must call Close. It
// returns nil for one that cannot be answered, which must then take no effect.
func (c *Client) Reply(ctx context.Context, in *chat.Interaction) *Reply {
	r := &Reply{client: c, in: in, expires: c.cfg.Now().Add(tokenLife)}
	if c.IsAddressBanned() || in.MayBeStale && in.Kind == chat.Typing {
		return nil
	}
	if in.MayBeStale { // only Discord can say
		if r.deferAnswer(ctx); r.state != answered && r.state != thinking {
			return nil
		}
		c.arrivals.answered(in, c.cfg.Now())
	}
	r.timer = time.AfterFunc(deferAfter-time.Since(in.Arrived), func() { r.deferAnswer(ctx) })
	return r
}

func (r *Reply) deferAnswer(ctx context.Context) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.state != unanswered || r.in.Kind == chat.Typing:
	case r.in.Message != 0:
		_, _ = answer[wireMessage](ctx, r, discordgo.InteractionResponseDeferredMessageUpdate, nil, nil)
	default:
		flags := map[string]discordgo.MessageFlags{"flags": discordgo.MessageFlagsEphemeral}
		if _, err := answer(ctx, r, discordgo.InteractionResponseDeferredChannelMessageWithSource, &flags, nil); err == nil {
			r.state = thinking
		}
	}
}

// Close gives the interaction that private answer if it has had none.
func (r *Reply) Close(ctx context.Context, fallback chat.Message) error {
	r.timer.Stop()
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.state == answered || r.state == lapsed || r.in.Kind == chat.Typing {
		return nil
	}
	return r.private(ctx, fallback)
}

// SendPrivate sends a message that only the user sees.
func (r *Reply) SendPrivate(ctx context.Context, m chat.Message) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.private(ctx, m)
}

func (r *Reply) private(ctx context.Context, m chat.Message) error {
	return r.plainer(m, func(w *wireMessage) (err error) {
		if r.state != thinking {
			w.Flags |= int(discordgo.MessageFlagsEphemeral)
			_, err = r.send(ctx, w)
		} else if err = r.editOriginal(ctx, w); err == nil {
			r.state = answered
		}
		return err
	})
}

// plainer sends a message and, if Discord refuses it, its text alone.
func (r *Reply) plainer(m chat.Message, send func(*wireMessage) error) error {
	err := send(r.encode(m))
	if m.Picture != nil && r.refusedBody(err) {
		m.Picture = nil
		return send(r.encode(m))
	}
	return err
}

// refusedBody reports whether another message could still be sent with the token.
func (r *Reply) refusedBody(err error) bool {
	return err != nil && CauseOf(err) != Transient && r.state != lapsed
}

// SendPublic sends a message to the channel by way of the interaction, which is
// free of the global rate limit. If that way is shut, it posts the message.
func (r *Reply) SendPublic(ctx context.Context, m chat.Message, nonce string) (Sent, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	// A follow-up to a placeholder would fill it in, and so be private.
	if first := r.state == unanswered; first || r.state == answered {
		var id chat.ID
		err := r.plainer(m, func(w *wireMessage) (err error) {
			id, err = r.send(ctx, w)
			return err
		})
		switch {
		case r.hidden:
			return Sent{}, ErrHidden
		case r.refusedBody(err), err != nil && r.in.Venue.AnswerOnly && CauseOf(err) == Transient:
			return Sent{}, err
		case err == nil && first:
			return r.sent(id, "@original"), nil
		case err == nil:
			return r.sent(id, id.String()), nil
		}
		r.client.cfg.Log.Warn("cannot answer an interaction; trying another way", "error", err)
	}
	id, err := r.client.Post(ctx, Job{Scope: r.in.Venue.Scope, AnswerOnly: r.in.Venue.AnswerOnly}, r.in.Venue.Channel, r.allowed(m), nonce)
	return Sent{ID: id}, err
}

// Clicked is the message whose control was used, once Update has edited it.
func (r *Reply) Clicked() Sent { return r.sent(r.in.Message, "@original") }

func (r *Reply) sent(id chat.ID, name string) Sent {
	app, token := r.in.App, r.in.Token
	return Sent{ID: id, path: func() string { return fmt.Sprintf("/webhooks/%s/%s/messages/%s", app, token.Secret(), name) }, expires: r.expires}
}

// Update edits the message whose control was used.
func (r *Reply) Update(ctx context.Context, m chat.Message) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.plainer(m, func(w *wireMessage) error { return r.update(ctx, w) })
}

// ClearControls takes the controls and the countdown off the message whose control was used.
func (r *Reply) ClearControls(ctx context.Context) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	w := spent(r.in.Content)
	w.Attachments = []wireAttachment{} // what this kind of answer does with unlisted files is not settled
	for _, id := range r.in.Files {
		w.Attachments = append(w.Attachments, wireAttachment{ID: id.String()})
	}
	return r.update(ctx, w)
}

func (r *Reply) update(ctx context.Context, w *wireMessage) error {
	if r.posted {
		return errors.New("the clicked message is out of this token's reach")
	}
	if r.state != unanswered {
		return r.editOriginal(ctx, w)
	}
	_, err := answer(ctx, r, discordgo.InteractionResponseUpdateMessage, w, w)
	return err
}

// OpenModal opens a modal, which only a first answer can.
func (r *Reply) OpenModal(ctx context.Context, m chat.Modal) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.state != unanswered {
		return errors.New("it is too late to open a modal")
	}
	_, err := answer(ctx, r, discordgo.InteractionResponseModal, encodeModal(m), nil)
	r.state = lapsed // the token has no message to follow
	return err
}

// MessagesLeft is how many more messages the token can send that are shown as they are meant to be.
func (r *Reply) MessagesLeft() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.state == lapsed || r.hidden || r.in.AnswersHidden || !r.client.cfg.Now().Before(r.expires):
		return 0
	case !r.in.Venue.AnswerOnly:
		return math.MaxInt
	case r.state == unanswered:
		return 1 + maxFollowUps
	}
	return maxFollowUps - r.followUps
}

// Suggest completes the option being typed.
func (r *Reply) Suggest(ctx context.Context, offers []chat.Choice) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	choices := map[string][]wireChoice{"choices": {}}
	for _, c := range offers[:min(len(offers), chat.MaxChoices)] {
		choices["choices"] = append(choices["choices"], wireChoice{Name: c.Label, Value: c.Value})
	}
	_, err := answer(ctx, r, discordgo.InteractionApplicationCommandAutocompleteResult, &choices, nil)
	return err
}

func (r *Reply) allowed(m chat.Message) chat.Message {
	if !r.in.BotMay.Has(chat.AttachFiles) {
		m.Picture = nil
	}
	return m
}

func (r *Reply) encode(m chat.Message) *wireMessage { return encode(r.allowed(m)) }

func (r *Reply) send(ctx context.Context, w *wireMessage) (chat.ID, error) {
	if r.state == unanswered {
		id, err := answer(ctx, r, discordgo.InteractionResponseChannelMessageWithSource, w, w)
		r.posted = err == nil
		return id, err
	}
	if r.followUps++; r.followUps > maxFollowUps && r.in.Venue.AnswerOnly {
		return 0, ErrNoToken
	}
	// A follow-up takes no nonce.
	return r.webhook(ctx, call{method: http.MethodPost, body: w, message: w, once: true})
}

func (r *Reply) editOriginal(ctx context.Context, w *wireMessage) error {
	_, err := r.webhook(ctx, call{method: http.MethodPatch, path: "/messages/@original", body: w, message: w})
	return err
}

func (r *Reply) webhook(ctx context.Context, c call) (chat.ID, error) {
	if r.state == lapsed {
		return 0, &Error{Status: http.StatusNotFound, Message: "the interaction has lapsed"}
	}
	c.path, c.exempt = fmt.Sprintf("/webhooks/%s/%s%s", r.in.App, r.in.Token.Secret(), c.path), true
	sent, err := do[shownMessage](ctx, r.client, c)
	r.hidden = r.hidden || c.method == http.MethodPost && sent.hides(c.message)
	if err != nil && CauseOf(err) != Transient && !faultsBody(err) {
		r.state = lapsed // Discord penalises further use of a dead token
	}
	return sent.ID, err
}

// answer gives the one first response. Message is data again, if it is one.
func answer[T any](ctx context.Context, r *Reply, kind discordgo.InteractionResponseType, data *T, message *wireMessage) (chat.ID, error) {
	path := fmt.Sprintf("/interactions/%s/%s/callback", r.in.ID, r.in.Token.Secret())
	if kind == discordgo.InteractionResponseChannelMessageWithSource && message.Flags&int(discordgo.MessageFlagsEphemeral) == 0 {
		path += "?with_response=true"
	}
	type callback struct {
		Type discordgo.InteractionResponseType `json:"type"`
		Data *T                                `json:"data,omitempty"`
	}
	type result struct {
		Resource struct {
			Message shownMessage `json:"message"`
		} `json:"resource"`
	}
	got, err := do[result](ctx, r.client, call{
		method: http.MethodPost, path: path, body: callback{kind, data}, message: message,
		exempt: true, by: r.in.Arrived.Add(answerWithin),
	})
	if r.hidden = got.Resource.Message.hides(message); err == nil {
		r.state = answered
	} else if !faultsBody(err) {
		r.state = lapsed
	}
	return got.Resource.Message.ID, err
}

// shownMessage is a message as Discord made it.
type shownMessage struct {
	ID    chat.ID `json:"id"`
	Flags int     `json:"flags"`
}

func (m shownMessage) hides(sent *wireMessage) bool {
	return sent != nil && m.Flags&^sent.Flags&int(discordgo.MessageFlagsEphemeral) != 0
}
