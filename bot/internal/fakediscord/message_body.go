package fakediscord

import (
	"bytes"
	"image/png"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// These are Discord's limits on one message. The limits on text count characters.
const (
	maxContent         = 2000
	maxNonce           = 25
	maxFiles           = 10
	maxFileBytes       = 10 << 20
	maxAltText         = 1024
	maxAllowedMentions = 100
)

// These are the only message flags that the stand-in accepts.
const (
	flagNoEmbeds  = 1 << 2
	flagEphemeral = 1 << 6
	flagSilent    = 1 << 12

	supportedFlags = flagNoEmbeds | flagEphemeral | flagSilent
)

// messageBody is the JSON with which the bot posts or edits a message. A pointer field is nil if the JSON omits the
// field, and an edit then leaves that part of the message alone.
type messageBody struct {
	Content      *string           `json:"content"`
	Components   *[]Component      `json:"components"`
	Attachments  *[]attachmentBody `json:"attachments"`
	Mentions     *allowedMentions  `json:"allowed_mentions"`
	Flags        int               `json:"flags"`
	Nonce        string            `json:"nonce"`
	EnforceNonce bool              `json:"enforce_nonce"`
}

type attachmentBody struct {
	// ID is the id of a file that the message already has, or the index of a file that the request uploads.
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description"`
}

// allowedMentions says which of the mentions in a message's text may notify anyone.
type allowedMentions struct {
	// Parse lists the kinds of mention that always notify: "users", "everyone" or both.
	Parse []string `json:"parse"`
	// Users lists the ids of the users who may be notified, when Parse does not hold "users".
	Users []string `json:"users"`
}

// edit applies a request's body to a message, and returns the edited message in Discord's form. A refused edit changes
// nothing.
func (s *Server) edit(c *Channel, m *Message, raw []byte, uploads []File) (any, *Refusal) {
	switch {
	case m == nil || c.message(m.ID) == nil:
		return nil, unknownMessage()
	case m.Author != BotID:
		return nil, refuse(http.StatusForbidden, codeNotTheAuthor, "Cannot edit a message authored by another user")
	}
	if refusal := c.checkOpenToEdits(); refusal != nil {
		return nil, refusal
	}

	edited := *m
	if _, refusal := s.applyBody(&edited, c, raw, uploads); refusal != nil {
		return nil, refusal
	}
	// Discord notifies nobody of an edit, even if the edit adds a mention.
	edited.Pings = m.Pings
	edited.Edits++
	edited.editedAfter = s.messagesPosted
	if len(m.Components) > 0 && len(edited.Components) == 0 {
		edited.ClearedAfter = s.messagesPosted
	}

	*m = edited
	s.announceChange(c)
	return m.wire(), nil
}

func unknownMessage() *Refusal {
	return refuse(http.StatusNotFound, codeUnknownMessage, "Unknown Message")
}

// applyBody decodes a request's body, writes the body onto m, and checks the result against Discord's rules. After a
// refusal, m is half written and must be thrown away.
func (s *Server) applyBody(m *Message, c *Channel, raw []byte, uploads []File) (messageBody, *Refusal) {
	body, refusal := decode[messageBody](raw)
	if refusal != nil {
		return body, refusal
	}

	if body.Content != nil {
		m.Content = strings.TrimSpace(*body.Content)
	}
	if body.Components != nil {
		m.Components = *body.Components
	}
	if body.Flags&flagSilent != 0 {
		m.Silent = true
	}
	m.Unfurls = body.Flags&flagNoEmbeds == 0 && m.Edits == 0

	if length(m.Content) > maxContent {
		return body, badBody("content is %d characters", length(m.Content))
	}
	if refusal := body.checkNonceAndFlags(); refusal != nil {
		return body, refusal
	}
	isBotsGuild := c.Guild != "" && s.hasBot[c.Guild]
	if len(uploads) > 0 && isBotsGuild && !c.botMay(Attach) {
		return body, missingPermissions()
	}
	if refusal := checkRows(m.Components); refusal != nil {
		return body, refusal
	}
	if refusal := body.setFiles(m, uploads); refusal != nil {
		return body, refusal
	}
	if refusal := body.setPings(m); refusal != nil {
		return body, refusal
	}
	if refusal := s.checkFilter(c, m); refusal != nil {
		return body, refusal
	}
	if m.Content == "" && len(m.Files) == 0 && len(m.Components) == 0 {
		return body, refuse(http.StatusBadRequest, codeEmptyMessage, "Cannot send an empty message")
	}
	return body, nil
}

func (body messageBody) checkNonceAndFlags() *Refusal {
	nonceIsMissing := body.EnforceNonce && body.Nonce == ""
	if nonceIsMissing || length(body.Nonce) > maxNonce {
		return badBody("a nonce is 1 to 25 characters")
	}
	if body.Flags&^supportedFlags != 0 {
		return badBody("unsupported flags")
	}
	return nil
}

// setFiles gives a message its files. If the body lists attachments, the message ends up with only the listed files,
// old or new. If the body has no list, the uploads are added to the message's old files.
func (body messageBody) setFiles(m *Message, uploads []File) *Refusal {
	if refusal := inspectUploads(uploads, m.Edits); refusal != nil {
		return refusal
	}
	if body.Attachments == nil {
		m.Files = slices.Concat(m.Files, uploads)
		return nil
	}

	var files []File
	for _, attachment := range *body.Attachments {
		file, ok := attachment.findFile(m.Files, uploads)
		if !ok {
			return badBody("attachment %q matches no file, or its description is too long", attachment.ID)
		}
		files = append(files, file)
	}
	m.Files = files
	return nil
}

// inspectUploads checks that the uploads are PNGs within Discord's limits, and fills in the size and id of each upload.
func inspectUploads(uploads []File, editsSoFar int) *Refusal {
	// Each version of a message has its own range of file ids, so that a new file is never mistaken for an old file.
	const idsPerEdit = 100

	for i := range uploads {
		file := &uploads[i]
		size, err := png.DecodeConfig(bytes.NewReader(file.Data))
		if err != nil || len(file.Data) > maxFileBytes || i >= maxFiles {
			return badBody("up to 10 files, each a PNG of at most 10 MiB")
		}
		file.Width = size.Width
		file.Height = size.Height
		file.id = addToID(BotID, idsPerEdit*editsSoFar+i)
	}
	return nil
}

// findFile returns the old file or the upload that an attachment names, and whether the attachment is valid.
func (a attachmentBody) findFile(old, uploads []File) (File, bool) {
	for _, file := range old {
		if file.id == a.ID {
			return file, true
		}
	}

	index, err := strconv.Atoi(a.ID)
	if err != nil || index < 0 || index >= len(uploads) {
		return File{}, false
	}
	file := uploads[index]
	if file.Name != a.Filename || length(a.Description) > maxAltText {
		return File{}, false
	}
	file.Alt = a.Description
	return file, true
}

// mentionPattern captures either a mentioned user's id, or the word "everyone" or "here". The pattern ignores any
// backslash before a mention, because a backslash does not stop Discord from sending the notification.
var mentionPattern = regexp.MustCompile(`<@!?(\d+)>|@(everyone|here)`)

// setPings works out whom the message notifies. If the body does not limit the mentions, every mention notifies.
func (body messageBody) setPings(m *Message) *Refusal {
	allowed := allowedMentions{Parse: []string{"users", "everyone"}}
	if body.Mentions != nil {
		allowed = *body.Mentions
	}
	mayPingAnyUser := slices.Contains(allowed.Parse, "users")
	mayPingEveryone := slices.Contains(allowed.Parse, "everyone")

	listsAndParses := mayPingAnyUser && len(allowed.Users) > 0
	if listsAndParses || len(allowed.Users) > maxAllowedMentions {
		return badBody("allowed_mentions lists too many users, or lists and parses them")
	}

	m.Pings = nil
	// Most messages mention nobody, and this test is much faster than the regular expression.
	if !strings.Contains(m.Content, "@") {
		return nil
	}
	for _, match := range mentionPattern.FindAllStringSubmatch(m.Content, -1) {
		userID := match[1]
		if userID == "" {
			if mayPingEveryone {
				m.Pings = append(m.Pings, "everyone")
			}
		} else if mayPingAnyUser || slices.Contains(allowed.Users, userID) {
			m.Pings = append(m.Pings, userID)
		}
	}
	return nil
}
