package fakediscord

import (
	"net/http"
	"slices"
	"time"
)

// This file holds the REST routes that reach a channel with the bot's own token.

// nonceLife is how long a nonce stops a repeated post. Discord's documentation says only "the past few minutes".
const nonceLife = 3 * time.Minute

func (s *Server) createDM(r request) (any, *Refusal) {
	type dmBody struct {
		Recipient string `json:"recipient_id"`
	}
	body, refusal := decode[dmBody](r.body)
	if refusal != nil {
		return nil, refusal
	}

	dm := s.channels[dmChannelID(body.Recipient)]
	if dm == nil || !dm.isBotDM() {
		return nil, refuse(http.StatusBadRequest, codeInvalidRecipient, "Invalid Recipient(s)")
	}
	return object{"id": dm.ID, "type": dm.wireType()}, nil
}

func (s *Server) getChannel(r request) (any, *Refusal) {
	c, refusal := s.requestedChannel(r)
	if refusal != nil {
		return nil, refusal
	}
	return object{"id": c.ID}, nil
}

// getThreadMember knows only of the bot's own membership, because the bot asks about nobody else's.
func (s *Server) getThreadMember(r request) (any, *Refusal) {
	c := s.channels[r.PathValue("channel_id")]
	if c == nil || !c.Joined || r.PathValue("user_id") != BotID {
		return nil, refuse(http.StatusNotFound, codeUnknownMember, "Unknown Member")
	}
	return object{"user_id": BotID}, nil
}

func (s *Server) createMessage(r request) (any, *Refusal) {
	c, refusal := s.requestedChannel(r)
	if refusal != nil {
		return nil, refusal
	}
	if refusal := c.checkBotMayPost(); refusal != nil {
		return nil, refusal
	}

	m := &Message{Author: BotID}
	body, refusal := s.applyBody(m, c, r.body, r.uploads)
	if refusal != nil {
		return nil, refusal
	}
	if body.Flags&flagEphemeral != 0 {
		return nil, badBody("only an interaction's message can be ephemeral")
	}

	if body.EnforceNonce {
		if earlier := s.recentMessageWithNonce(c, body.Nonce); earlier != nil {
			return earlier.wire(), nil
		}
	}
	m.nonce = body.Nonce
	s.post(c, m)
	return m.wire(), nil
}

// requestedMessage returns the message that a request's path names, and its channel.
func (s *Server) requestedMessage(r request) (*Channel, *Message, *Refusal) {
	c, refusal := s.requestedChannel(r)
	if refusal != nil {
		return nil, nil, refusal
	}

	// An ephemeral message can be reached only with the token of an interaction.
	m := c.message(r.PathValue("message_id"))
	if m == nil || m.Ephemeral {
		return nil, nil, unknownMessage()
	}
	return c, m, nil
}

func (s *Server) editMessage(r request) (any, *Refusal) {
	c, m, refusal := s.requestedMessage(r)
	if refusal != nil {
		return nil, refusal
	}
	if refusal := s.countOldEdit(c, m); refusal != nil {
		return nil, refusal
	}
	return s.edit(c, m, r.body, r.uploads)
}

// deleteOwnMessage deletes one of the bot's messages. A thread that was made from the message stays.
func (s *Server) deleteOwnMessage(r request) (any, *Refusal) {
	c, m, refusal := s.requestedMessage(r)
	if refusal != nil {
		return nil, refusal
	}
	if m.Author != BotID {
		return nil, missingPermissions()
	}
	s.removeMessage(c, m.ID)
	return nil, nil
}

// requestedChannel returns the channel that a request's path names, if the bot has access to the channel.
func (s *Server) requestedChannel(r request) (*Channel, *Refusal) {
	c := s.channels[r.PathValue("channel_id")]
	if c == nil {
		return nil, refuse(http.StatusNotFound, codeUnknownChannel, "Unknown Channel")
	}
	if !s.botHasAccess(c) {
		return nil, refuse(http.StatusForbidden, codeMissingAccess, "Missing Access")
	}
	return c, nil
}

// botHasAccess reports whether the bot's own token can do anything at all in a channel.
func (s *Server) botHasAccess(c *Channel) bool {
	if c.isBotDM() {
		return true
	}
	if c.Type == Voice && !c.botMay(connectToVoice) {
		return false
	}
	if c.Type == PrivateThread && !c.Joined && !c.botMay(manageThreads) {
		return false
	}
	return s.hasBot[c.Guild] && c.botMay(View)
}

// botPermissions returns the bot's permission bits in the channel. A thread has those of its parent.
func (c *Channel) botPermissions() int64 {
	if c.parent != nil {
		return c.parent.BotMay
	}
	return c.BotMay
}

func (c *Channel) botMay(permission int64) bool {
	return c.botPermissions()&permission != 0
}

func (c *Channel) checkBotMayPost() *Refusal {
	needed := int64(Send)
	if c.Thread {
		needed = SendInThreads
	}

	if c.isBotDM() && !c.recipient.takesDMs() {
		return refuse(http.StatusForbidden, codeCannotDM, "Cannot send messages to this user")
	}
	if c.Locked {
		return threadLocked()
	}
	if !c.isBotDM() && !c.botMay(needed) {
		return missingPermissions()
	}
	return nil
}

func (u *User) takesDMs() bool {
	return !u.ClosedDMs && !u.Bot
}

// recentMessageWithNonce returns the message that was posted in c with the nonce in the last nonceLife, or nil.
func (s *Server) recentMessageWithNonce(c *Channel, nonce string) *Message {
	for _, m := range slices.Backward(c.messages) {
		if s.opts.Now().Sub(m.At) > nonceLife {
			return nil
		}
		if m.nonce == nonce {
			return m
		}
	}
	return nil
}
