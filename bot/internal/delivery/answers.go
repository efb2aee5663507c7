package delivery

import (
	"context"
	"errors"
	"slices"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/posts"
)

// CatchUp uses a new interaction to send the events that the games in its channel still
// have waiting. It is for venues where the bot can only answer, and cannot post by itself.
func (s *Sender) CatchUp(ctx context.Context, v chat.Venue, reply *discord.Reply) {
	for _, c := range s.Outbox.Unsent(v) {
		s.Deliver(ctx, c, &Trigger{Reply: reply})
	}
}

// postAsAnswer sends a post where the bot can only answer. It tries the trigger first, and then
// each player's latest interaction. If none of them can carry the post, it returns ErrNoToken,
// or ErrHidden if Discord showed the post to one player alone.
func (b *batch) postAsAnswer(ctx context.Context, post posts.Post) (discord.Sent, error) {
	replies := b.tokens.usable(b.pending.Table)
	if b.trigger != nil {
		replies = slices.Insert(replies, 0, b.trigger.Reply)
	}

	failure := discord.ErrNoToken
	for _, reply := range replies {
		messagesLeft := reply.MessagesLeft()
		if messagesLeft <= 0 {
			continue
		}
		message := post.Message
		if messagesLeft == 1 {
			message = b.withButtonToGoOn(message)
		}

		// An answer to an interaction takes no nonce.
		sent, err := reply.SendPublic(ctx, message, "")
		if errors.Is(err, discord.ErrHidden) {
			failure = err
			// The error is ignored, because the hidden post's footer already says that only this player can see it.
			_ = reply.SendPrivate(ctx, posts.HiddenAnswer(b.printer))
			continue
		}
		if errors.Is(err, discord.ErrNoToken) {
			continue
		}
		return sent, err
	}
	return discord.Sent{}, failure
}

// withButtonToGoOn makes sure that the last message an interaction can send has a button, while
// the game is open. The bot may be unable to post anything more until a player presses one.
func (b *batch) withButtonToGoOn(message chat.Message) chat.Message {
	if message.Rows == nil && b.pending.Table.IsOpen() {
		message.Rows = []chat.Row{posts.ContinueRow(b.printer)}
	}
	return message
}
