package discord

import (
	"context"
	"fmt"
	"net/http"

	"liarsbot/bot/internal/chat"
)

// Post sends a message to a channel. Repeats with the same nonce, within a few
// minutes, arrive once. If the bot may not attach files, the text goes alone.
func (c *Client) Post(ctx context.Context, channel chat.ID, m chat.Message, nonce string) (chat.ID, error) {
	w := encode(m)
	w.Nonce, w.EnforceNonce = nonce, true
	sent, err := do[entity](ctx, c, call{method: http.MethodPost, path: fmt.Sprintf("/channels/%s/messages", channel), body: w, message: w})
	if m.Picture != nil && err != nil && (CauseOf(err) == Forbidden || CauseOf(err) == Rejected) {
		m.Picture = nil
		return c.Post(ctx, channel, m, nonce)
	}
	return sent.ID, err
}

// ClearControls takes the buttons and menus off a message.
func (c *Client) ClearControls(ctx context.Context, channel, message chat.ID) error {
	_, err := do[entity](ctx, c, call{
		method: http.MethodPatch, path: fmt.Sprintf("/channels/%s/messages/%s", channel, message), body: encode(chat.Message{}),
	})
	return err
}

// IsGone reports whether Discord says that a channel no longer exists.
func (c *Client) IsGone(ctx context.Context, channel chat.ID) bool {
	_, err := do[entity](ctx, c, call{method: http.MethodGet, path: "/channels/" + channel.String(), once: true})
	return CauseOf(err) == ChannelGone
}

// OpenDM returns a user's DM channel.
func (c *Client) OpenDM(ctx context.Context, user chat.ID) (chat.ID, error) {
	channel, err := do[entity](ctx, c, call{method: http.MethodPost, path: "/users/@me/channels", body: map[string]chat.ID{"recipient_id": user}})
	return channel.ID, err
}

// Register replaces the application's commands, in one server or, for guild 0, in all.
func (c *Client) Register(ctx context.Context, app, guild chat.ID, commands []chat.Command) error {
	path := fmt.Sprintf("/applications/%s/guilds/%s/commands", app, guild)
	body := make([]wireCommand, len(commands))
	for i, command := range commands {
		if body[i] = encodeCommand(command); guild == 0 {
			path = fmt.Sprintf("/applications/%s/commands", app)
			// Only in servers that have the bot: elsewhere it could not post.
			body[i].Contexts, body[i].Installs = []int{0}, []int{0}
		}
	}
	_, err := do[[]entity](ctx, c, call{method: http.MethodPut, path: path, body: body})
	return err
}

// InviteURL is the link that adds the bot to a server.
func InviteURL(app chat.ID) string {
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d", app, chat.Wanted)
}
