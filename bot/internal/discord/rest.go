package discord

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"time"

	"liarsbot/bot/internal/chat"
)

// Post sends a message to a channel. Repeats with the same nonce, within a few
// minutes, arrive once. If the bot may not attach files, the text goes alone.
func (c *Client) Post(ctx context.Context, job Job, channel chat.ID, m chat.Message, nonce string) (chat.ID, error) {
	w := encode(m)
	w.Nonce, w.EnforceNonce = nonce, true
	sent, err := do[entity](ctx, c, call{method: http.MethodPost, path: fmt.Sprintf("/channels/%s/messages", channel), body: w, message: w, job: job})
	if m.Picture != nil && err != nil && (CauseOf(err) == Forbidden || CauseOf(err) == Rejected) {
		m.Picture = nil
		return c.Post(ctx, job, channel, m, nonce)
	}
	return sent.ID, err
}

// Sent is a message of ours, and the token that can edit it, if one made it.
type Sent struct {
	ID      chat.ID
	Content string        // if it is known
	path    func() string // hides the token from printing
	expires time.Time
}

// CanEditFreely reports whether Edit will be free of the global rate limit.
func (c *Client) CanEditFreely(m Sent) bool { return m.path != nil && c.cfg.Now().Before(m.expires) }

// Edit changes a message through the token that made it, or else through its
// channel.
func (c *Client) Edit(ctx context.Context, job Job, channel chat.ID, old Sent, m chat.Message) error {
	return c.edit(ctx, job, channel, old, encode(m))
}

// ClearControls takes a message's controls off, and its countdown if its content is known.
func (c *Client) ClearControls(ctx context.Context, job Job, channel chat.ID, old Sent) error {
	return c.edit(ctx, job, channel, old, spent(old.Content))
}

func (c *Client) edit(ctx context.Context, job Job, channel chat.ID, old Sent, w *wireMessage) error {
	edit := call{method: http.MethodPatch, body: w, message: w, job: job}
	if c.CanEditFreely(old) {
		edit.path, edit.exempt = old.path(), true
		if _, err := do[entity](ctx, c, edit); !hasCode(err, codeUnknownToken) && !hasCode(err, codeExpiredToken) {
			return err
		}
	}
	edit.path, edit.exempt = fmt.Sprintf("/channels/%s/messages/%s", channel, old.ID), false
	_, err := do[entity](ctx, c, edit)
	return err
}

// IsGone reports whether Discord says that a channel no longer exists.
func (c *Client) IsGone(ctx context.Context, job Job, channel chat.ID) bool {
	_, err := do[entity](ctx, c, call{method: http.MethodGet, path: "/channels/" + channel.String(), once: true, job: job})
	return CauseOf(err) == ChannelGone
}

// OpenDM returns a user's DM channel.
func (c *Client) OpenDM(ctx context.Context, job Job, user chat.ID) (chat.ID, error) {
	channel, err := do[entity](ctx, c, call{method: http.MethodPost, path: "/users/@me/channels", body: map[string]chat.ID{"recipient_id": user}, job: job, shared: true})
	return channel.ID, err
}

// Register replaces the application's commands, in one server or, for guild 0, in all.
func (c *Client) Register(ctx context.Context, app, guild chat.ID, installs Installs, commands []chat.Command) error {
	path := fmt.Sprintf("/applications/%s/guilds/%s/commands", app, guild)
	if guild == 0 {
		path = fmt.Sprintf("/applications/%s/commands", app)
	}
	body := make([]wireCommand, len(commands))
	for i, command := range commands {
		if body[i] = encodeCommand(command); guild == 0 {
			body[i].Contexts, body[i].Installs = installs.encode(command)
		}
	}
	_, err := do[[]entity](ctx, c, call{method: http.MethodPut, path: path, body: body})
	if !hasCode(err, codeEntryPoint) {
		return err
	}
	// An application that has Activities switched on must keep the command that Discord made for it.
	old, err := do[[]json.RawMessage](ctx, c, call{method: http.MethodGet, path: path})
	all := slices.DeleteFunc(old, func(raw json.RawMessage) bool {
		var command struct{ Type int }
		return json.Unmarshal(raw, &command) != nil || command.Type != 4
	})
	for _, command := range body {
		raw, _ := json.Marshal(command) // it has been marshalled once already
		all = append(all, raw)
	}
	if err == nil {
		_, err = do[[]entity](ctx, c, call{method: http.MethodPut, path: path, body: all})
	}
	return err
}
