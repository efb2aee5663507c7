package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"liarsbot/bot/internal/chat"
)

// This file holds the requests that a Reply makes with an interaction's token. Every method here expects the caller to
// have called awaitTurn.

// wireAnswer is the body of the first answer to an interaction.
type wireAnswer struct {
	Type discordgo.InteractionResponseType `json:"type"`
	// Data is nil for a silent deferral.
	Data answerData `json:"data,omitempty"`
}

// answerData is anything that the first answer to an interaction can carry.
type answerData interface{ isAnswerData() }

func (*wireMessage) isAnswerData()    {}
func (*wireModal) isAnswerData()      {}
func (wireDeferral) isAnswerData()    {}
func (wireSuggestions) isAnswerData() {}

// wireDeferral describes the placeholder that Discord shows while the real answer is being prepared.
type wireDeferral struct {
	Flags discordgo.MessageFlags `json:"flags"`
}

// wireSuggestions lists the values offered for a half-typed option. Discord requires the list even if it is empty.
type wireSuggestions struct {
	Choices []wireChoice `json:"choices"`
}

// wireAnswerResult is Discord's response to a first answer that was sent with "with_response=true".
type wireAnswerResult struct {
	Resource struct {
		Message shownMessage `json:"message"`
	} `json:"resource"`
}

// shownMessage is Discord's account of a message that the bot has just sent or edited.
type shownMessage struct {
	ID      chat.ID                `json:"id"`
	Content string                 `json:"content"`
	Flags   discordgo.MessageFlags `json:"flags"`
}

// wasMadePrivate reports whether Discord showed a message to one user alone, although the bot sent it as public.
func (m shownMessage) wasMadePrivate(sent *wireMessage) bool {
	shownPrivately := m.Flags&discordgo.MessageFlagsEphemeral != 0
	return shownPrivately && sent != nil && !sent.isPrivate()
}

// answerFirst gives an interaction its first answer, of which Discord accepts only one. If the answer posts a public
// message, answerFirst returns the message's id.
func (r *Reply) answerFirst(ctx context.Context, answer wireAnswer) (chat.ID, error) {
	message, _ := answer.Data.(*wireMessage)
	path := fmt.Sprintf("/interactions/%s/%s/callback", r.in.ID, r.in.Token.Secret())
	// Discord returns the new message only on request. That message gives a public answer's id, and shows whether
	// Discord made the message private.
	if answer.Type == discordgo.InteractionResponseChannelMessageWithSource && !message.isPrivate() {
		path += "?with_response=true"
	}

	result, err := do[wireAnswerResult](ctx, r.client, call{
		method:  http.MethodPost,
		path:    path,
		body:    answer,
		message: message,
		exempt:  true,
		by:      r.in.Arrived.Add(answerWithin),
	})

	shown := result.Resource.Message
	r.record(func(p *progress) {
		p.hidden = shown.wasMadePrivate(message)
		if err == nil {
			p.state = answered
			p.firstAnswerPosted = answer.Type == discordgo.InteractionResponseChannelMessageWithSource
		} else if !isContentRefused(err) {
			p.state = lapsed
		}
	})
	return shown.ID, err
}

// sendNew sends a new message: as the first answer if the interaction has had no answer, and as a follow-up otherwise.
func (r *Reply) sendNew(ctx context.Context, job Job, message *wireMessage) (chat.ID, error) {
	if r.soFar().state == unanswered {
		answer := wireAnswer{Type: discordgo.InteractionResponseChannelMessageWithSource, Data: message}
		return r.answerFirst(ctx, answer)
	}
	if !r.takeFollowUp(message) {
		return 0, ErrNoToken
	}

	return r.callWebhook(ctx, call{
		method:  http.MethodPost,
		body:    message,
		message: message,
		job:     job,
		// Discord takes no nonce with a follow-up, so a retry could show the message twice.
		once:          true,
		hasAnotherWay: !message.isPrivate() && !job.AnswerOnly,
	})
}

// takeFollowUp counts one follow-up, and reports whether the token had one left for the message. Where the bot can only
// answer, the last is kept for a public post, which can carry a button that lets the game go on.
func (r *Reply) takeFollowUp(message *wireMessage) bool {
	kept := 0
	if message.isPrivate() && r.in.Venue.AnswerOnly {
		kept = 1
	}

	taken := false
	r.record(func(p *progress) {
		taken = r.followUpsLeft(*p) > kept
		if taken {
			p.followUps++
		}
	})
	return taken
}

// editClicked edits the message whose button or menu was used.
func (r *Reply) editClicked(ctx context.Context, message *wireMessage) error {
	now := r.soFar()
	if now.firstAnswerPosted {
		return errors.New("the clicked message is out of this token's reach")
	}
	if now.state != unanswered {
		return r.editOriginal(ctx, message)
	}
	_, err := r.answerFirst(ctx, wireAnswer{Type: discordgo.InteractionResponseUpdateMessage, Data: message})
	return err
}

// fillPlaceholder puts a message in the place of the private placeholder that a deferral showed.
func (r *Reply) fillPlaceholder(ctx context.Context, message *wireMessage) error {
	if err := r.editOriginal(ctx, message); err != nil {
		return err
	}
	r.setState(answered)
	return nil
}

func (r *Reply) editOriginal(ctx context.Context, message *wireMessage) error {
	_, err := r.callWebhook(ctx, call{
		method:  http.MethodPatch,
		path:    "/messages/" + originalMessage,
		body:    message,
		message: message,
	})
	return err
}

// callWebhook makes a call on the interaction's webhook, which is how Discord takes every request after the first
// answer. The call's path is relative to the webhook.
func (r *Reply) callWebhook(ctx context.Context, request call) (chat.ID, error) {
	if r.soFar().state == lapsed {
		return 0, &Error{Status: http.StatusNotFound, Message: "the interaction has lapsed"}
	}
	request.path = fmt.Sprintf("/webhooks/%s/%s%s", r.in.App, r.in.Token.Secret(), request.path)
	request.exempt = true

	shown, err := do[shownMessage](ctx, r.client, request)
	if request.method == http.MethodPost && shown.wasMadePrivate(request.message) {
		r.record(func(p *progress) { p.hidden = true })
	}

	// Discord penalises a bot that goes on using a token after the token has been refused.
	tokenRefused := err != nil && CauseOf(err) != Transient && !isContentRefused(err)
	if tokenRefused {
		r.setState(lapsed)
	}
	return shown.ID, err
}
