package delivery

import (
	"context"
	"errors"
	"slices"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/posts"
	"liarsbot/bot/internal/table"
)

// CatchUp uses a new interaction to send the events that games have been unable to post. So any button is a way on,
// even one from an earlier turn.
func (s *Sender) CatchUp(ctx context.Context, in *chat.Interaction, reply *discord.Reply) {
	for _, c := range s.heldUp(in) {
		s.Deliver(ctx, c, &Trigger{Reply: reply})
	}
}

// heldUp lists the games whose unsent events an interaction should carry. Where the bot can only answer, those are all
// the games in the channel. Elsewhere the bot also tries again by itself, and a button carries only its own game's.
func (s *Sender) heldUp(in *chat.Interaction) []table.Change {
	if in.Kind == chat.Typing {
		return nil
	}
	if in.Venue.AnswerOnly {
		return s.Outbox.Unsent(in.Venue)
	}
	control, _ := game.ParseControl(in.Control)
	return s.Outbox.UnsentOf(in.Venue, control.Game)
}

// NeedsContinue reports whether a private answer should have a Continue button. It should if events are waiting for
// an interaction, and the answer will be the last message that this interaction can send.
func (s *Sender) NeedsContinue(in *chat.Interaction, reply *discord.Reply) bool {
	return in.Venue.AnswerOnly && reply.MessagesLeft() == 1 && len(s.Outbox.Unsent(in.Venue)) > 0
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
		sent, err := reply.Post(ctx, b.job, message, "")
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

// withButtonToGoOn makes sure that the last message an interaction can send has a button, unless
// the game has nothing more to say. The bot may be unable to post anything more until a player presses one.
func (b *batch) withButtonToGoOn(message chat.Message) chat.Message {
	hasMoreToSay := b.pending.Table.IsOpen() || !b.isLastPost || !b.pending.Latest
	if message.Rows == nil && hasMoreToSay {
		message.Rows = []chat.Row{posts.ContinueRow(b.printer)}
	}
	return message
}
