package fakediscord

import (
	"encoding/json"
	"net/http"
	"time"
)

// This file holds the REST routes that the bot calls with an interaction's token.

const (
	// answerWithin is how long Discord waits for the first answer to an interaction.
	answerWithin = 3 * time.Second
	// tokenLife is how long an interaction's token can send and edit messages.
	tokenLife = 15 * time.Minute
	// maxFollowUps is how many messages may follow the first answer, where only a user has installed the application.
	maxFollowUps = 5
)

// An answerKind is Discord's number for a way to give the first answer to an interaction.
type answerKind int

const (
	// answerMessage posts a new message.
	answerMessage answerKind = 4
	// answerDeferredMessage posts a placeholder, which the bot fills in later.
	answerDeferredMessage answerKind = 5
	// answerDeferredUpdate shows the user nothing, and lets the bot edit the clicked message later.
	answerDeferredUpdate answerKind = 6
	// answerUpdate edits the clicked message.
	answerUpdate answerKind = 7
	// answerSuggestions offers values for a half-typed option.
	answerSuggestions answerKind = 8
	// answerModal opens a form.
	answerModal answerKind = 9
)

type answerBody struct {
	Kind answerKind      `json:"type"`
	Data json.RawMessage `json:"data"`
}

// answerInteraction takes the first answer to an interaction. Discord accepts only one first answer.
func (s *Server) answerInteraction(r request) (any, *Refusal) {
	in := s.interactions[r.PathValue("interaction_token")]
	if in != nil && in.answered {
		return nil, refuse(http.StatusBadRequest, codeAlreadyAcknowledged, "Interaction has already been acknowledged.")
	}
	isKnown := in != nil && in.ID == r.PathValue("interaction_id")
	if !isKnown || s.ageOf(in) > answerWithin {
		return nil, refuse(http.StatusNotFound, codeUnknownInteraction, "Unknown interaction")
	}

	answer, refusal := decode[answerBody](r.body)
	if refusal != nil {
		return nil, refusal
	}
	if refusal := s.applyAnswer(in, answer, r.uploads); refusal != nil {
		return nil, refusal
	}
	in.answered = true
	close(in.Answered)

	if r.URL.Query().Get("with_response") != "true" || in.original == nil {
		return nil, nil
	}
	return object{
		"interaction": object{"id": in.ID},
		"resource":    object{"type": answer.Kind, "message": in.original.wire()},
	}, nil
}

func (s *Server) ageOf(in *Interaction) time.Duration {
	return s.opts.Now().Sub(in.madeAt)
}

// accepts reports whether Discord takes the given kind of first answer to this interaction.
func (in *Interaction) accepts(answer answerKind) bool {
	switch answer {
	case answerMessage, answerDeferredMessage:
		return in.kind != kindAutocomplete
	case answerDeferredUpdate, answerUpdate:
		return in.original != nil
	case answerSuggestions:
		return in.kind == kindAutocomplete
	case answerModal:
		return in.kind == kindCommand || in.kind == kindClick
	default:
		return false
	}
}

func (s *Server) applyAnswer(in *Interaction, answer answerBody, uploads []File) *Refusal {
	if !in.accepts(answer.Kind) {
		return badBody("response %d does not suit interaction %d", answer.Kind, in.kind)
	}

	switch answer.Kind {
	case answerMessage:
		m, refusal := s.postByToken(in, answer.Data, uploads)
		if refusal != nil {
			return refusal
		}
		in.original = m
	case answerDeferredMessage:
		s.postPlaceholder(in, answer.Data)
	case answerUpdate:
		_, refusal := s.edit(in.channel, in.original, answer.Data, uploads)
		return refusal
	case answerSuggestions:
		return in.takeSuggestions(answer.Data)
	case answerModal:
		return in.openModal(answer.Data)
	}
	return nil
}

// newMessage starts a message that answers the interaction, and notes what Discord will show above that message.
func (in *Interaction) newMessage() *Message {
	m := &Message{Author: BotID, installer: in.installer}
	if in.original != nil {
		m.RepliesTo = in.original.ID
	} else {
		m.Command = in.command
		m.CommandUser = in.user.ID
	}
	return m
}

// postByToken posts a message with an interaction's token, as the first answer or as a follow-up.
func (s *Server) postByToken(in *Interaction, raw []byte, uploads []File) (*Message, *Refusal) {
	m := in.newMessage()
	m.token = in.Token
	body, refusal := s.applyBody(m, in.channel, raw, uploads)
	if refusal != nil {
		return nil, refusal
	}
	if body.Nonce != "" {
		return nil, badBody("only a channel message takes a nonce")
	}
	if s.channels[in.channel.ID] == nil {
		return nil, refuse(http.StatusNotFound, codeUnknownChannel, "Unknown Channel")
	}
	if in.channel.isLockedThread() {
		return nil, threadLocked()
	}

	if body.Flags&flagEphemeral != 0 || in.forcedPrivate {
		m.makeEphemeral(in.user)
	}
	s.post(in.channel, m)
	return m, nil
}

// postPlaceholder posts the message that Discord shows while a deferred answer is being prepared.
func (s *Server) postPlaceholder(in *Interaction, raw []byte) {
	// A deferral may have no data at all, and the placeholder is then public.
	var body struct {
		Flags int `json:"flags"`
	}
	_ = json.Unmarshal(raw, &body)

	m := in.newMessage()
	m.Content = "liarsbot is thinking…"
	if body.Flags&flagEphemeral != 0 || in.forcedPrivate {
		m.makeEphemeral(in.user)
	}
	s.post(in.channel, m)
	in.original = m
	in.thinking = true
}

func (in *Interaction) takeSuggestions(raw []byte) *Refusal {
	var body struct {
		Choices []Choice `json:"choices"`
	}
	err := json.Unmarshal(raw, &body)
	if err != nil || body.Choices == nil || !areValidChoices(body.Choices) {
		return badBody("choices are a list of up to %d", maxChoices)
	}
	in.suggestions = body.Choices
	return nil
}

// requestedWebhook returns the interaction whose webhook a request's path names. An interaction has a webhook from its
// first answer until its token expires.
func (s *Server) requestedWebhook(r request) (*Interaction, *Refusal) {
	in := s.interactions[r.PathValue("webhook_token")]
	if in == nil || !in.answered || r.PathValue("webhook_id") != BotID {
		return nil, refuse(http.StatusNotFound, codeUnknownWebhook, "Unknown Webhook")
	}
	if s.ageOf(in) > tokenLife {
		return nil, refuse(http.StatusUnauthorized, codeExpiredToken, "Invalid Webhook Token")
	}
	return in, nil
}

func (s *Server) createFollowUp(r request) (any, *Refusal) {
	in, refusal := s.requestedWebhook(r)
	if refusal != nil {
		return nil, refusal
	}
	// Discord puts the first follow-up to a deferral into the placeholder. The placeholder stays public or private,
	// whatever the follow-up's own flags ask for.
	if in.thinking {
		return s.editOriginal(r)
	}

	if in.channel.Locked {
		return nil, threadLocked()
	}
	in.followUps++
	if in.followUps > maxFollowUps && !s.isInstalledIn(in.channel) {
		return nil, refuse(http.StatusBadRequest, codeTooManyFollowUps,
			"This interaction has hit the maximum number of follow up messages")
	}
	m, refusal := s.postByToken(in, r.body, r.uploads)
	if refusal != nil {
		return nil, refusal
	}
	return m.wire(), nil
}

func (s *Server) editOriginal(r request) (any, *Refusal) {
	in, refusal := s.requestedWebhook(r)
	if refusal != nil {
		return nil, refusal
	}
	in.thinking = false
	return s.edit(in.channel, in.original, r.body, r.uploads)
}

func (s *Server) editFollowUp(r request) (any, *Refusal) {
	in, refusal := s.requestedWebhook(r)
	if refusal != nil {
		return nil, refusal
	}

	// By id, an interaction's token can edit only the messages that were sent with that token.
	m := in.channel.message(r.PathValue("message_id"))
	if m == nil || m.token != in.Token {
		return nil, unknownMessage()
	}
	return s.edit(in.channel, m, r.body, r.uploads)
}
