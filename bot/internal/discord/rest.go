package discord

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"liarsbot/bot/internal/chat"
)

// Post sends a message to a channel, and returns the message's id. Discord shows only the first of several posts that
// have the same nonce and arrive within a few minutes. If Discord refuses a message with a picture, as it does where
// the bot may not attach files, Post sends the message again without the picture.
func (c *Client) Post(ctx context.Context, job Job, channel chat.ID, m chat.Message, nonce string) (chat.ID, error) {
	message := encodeMessage(m)
	message.Nonce = nonce
	message.EnforceNonce = true

	sent, err := do[entity](ctx, c, call{
		method:  http.MethodPost,
		path:    fmt.Sprintf("/channels/%s/messages", channel),
		body:    message,
		message: message,
		job:     job,
	})
	if err == nil {
		return sent.ID, nil
	}

	cause := CauseOf(err)
	pictureMayBeWhy := cause == Forbidden || cause == Rejected
	if m.Picture != nil && pictureMayBeWhy {
		m.Picture = nil
		return c.Post(ctx, job, channel, m, nonce)
	}
	return 0, err
}

// Sent is a message that the bot has sent. If an interaction's token sent the message, Sent also holds that token, for
// later edits.
type Sent struct {
	ID chat.ID
	// Content is the message's text, or empty if the text is not known.
	Content string
	// tokenPath returns the REST path that edits the message with an interaction's token, and is nil if there is no
	// such token. The field is a function so that printing a Sent cannot reveal the token.
	tokenPath func() string
	// tokenExpires is when the interaction's token stops being used for edits.
	tokenExpires time.Time
}

// CanEditFreely reports whether an interaction's token can still edit the message. Such an edit does not count against
// the global rate limit.
func (c *Client) CanEditFreely(m Sent) bool {
	return m.tokenPath != nil && c.cfg.Now().Before(m.tokenExpires)
}

// Edit replaces a message. Edit uses the token of the interaction that sent the message while that token lasts, and the
// bot's own token otherwise.
func (c *Client) Edit(ctx context.Context, job Job, channel chat.ID, old Sent, m chat.Message) error {
	return c.edit(ctx, job, channel, old, encodeMessage(m))
}

// ClearControls removes a message's buttons and menus. If old.Content is set, the message's countdown is removed too.
func (c *Client) ClearControls(ctx context.Context, job Job, channel chat.ID, old Sent) error {
	return c.edit(ctx, job, channel, old, encodeClearedControls(old.Content))
}

func (c *Client) edit(ctx context.Context, job Job, channel chat.ID, old Sent, message *wireMessage) error {
	patch := call{method: http.MethodPatch, body: message, message: message, job: job}

	if c.CanEditFreely(old) {
		byToken := patch
		byToken.path = old.tokenPath()
		byToken.exempt = true
		_, err := do[entity](ctx, c, byToken)
		if !hasCode(err, codeUnknownToken, codeExpiredToken) {
			return err
		}
	}

	patch.path = fmt.Sprintf("/channels/%s/messages/%s", channel, old.ID)
	_, err := do[entity](ctx, c, patch)
	return err
}

// IsGone asks Discord whether a channel has been deleted. If Discord gives no clear answer, IsGone reports false.
func (c *Client) IsGone(ctx context.Context, job Job, channel chat.ID) bool {
	_, err := do[entity](ctx, c, call{
		method: http.MethodGet,
		path:   "/channels/" + channel.String(),
		job:    job,
		once:   true,
	})
	return CauseOf(err) == ChannelGone
}

// OpenDM returns the id of the channel in which the bot sends direct messages to a user.
func (c *Client) OpenDM(ctx context.Context, job Job, user chat.ID) (chat.ID, error) {
	type request struct {
		Recipient chat.ID `json:"recipient_id"`
	}
	channel, err := do[entity](ctx, c, call{
		method: http.MethodPost,
		path:   "/users/@me/channels",
		body:   request{Recipient: user},
		job:    job,
		shared: true,
	})
	return channel.ID, err
}
