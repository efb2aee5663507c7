package delivery

import (
	"context"

	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/posts"
)

// controlsOf returns the message that has a game's buttons, with the token that can edit it if that is still known.
func (s *Sender) controlsOf(t game.Public) discord.Sent {
	cached, _ := s.controlsByGame.Get(t.ID)
	if cached.ID == t.ControlsMessage {
		return cached
	}
	return discord.Sent{ID: t.ControlsMessage}
}

// moveControls takes the buttons off the game's earlier messages, once its newest message has been posted. Nothing else
// takes buttons off a public message, so a game that fails to post, for any reason, keeps the buttons that it had.
// hasControls is true if the newest message has buttons for a next move.
func (b *batch) moveControls(newest discord.Sent, hasControls bool) {
	for _, old := range append(b.spareControls, b.controls) {
		if old.ID != 0 && old.ID != newest.ID {
			b.clearControls(old)
		}
	}
	b.spareControls = nil

	if hasControls {
		b.setControls(newest)
	} else {
		b.controls = discord.Sent{}
		b.controlsByGame.Remove(b.pending.Table.ID)
	}
}

func (b *batch) setControls(message discord.Sent) {
	b.controls = message
	b.controlsByGame.Add(b.pending.Table.ID, message)
}

// clearControls takes the buttons off a message, in the background. A failure
// is only logged, because a button from an earlier turn makes no move anyway.
func (b *batch) clearControls(message discord.Sent) {
	venue := b.pending.Table.Venue
	job := discord.Job{Scope: venue.Scope, AnswerOnly: venue.AnswerOnly, Priority: discord.Background}
	b.Tasks.Go(func(ctx context.Context) {
		if err := b.Client.ClearControls(ctx, job, venue.Channel, message); err != nil {
			b.Log.Debug("cannot clear old controls", "channel", venue.Channel, "error", err)
		}
	})
}

// takeClickedMessage gets ready to take the buttons off the message whose button made the move. If the bot holds
// no interaction token that can edit that message, it keeps the click's token for the purpose. The new post then goes
// as a follow-up, which is a round trip slower, but no call counts against Discord's global rate limit.
func (b *batch) takeClickedMessage(ctx context.Context) {
	if b.trigger == nil || b.trigger.UsedMessage == 0 {
		return
	}
	// A lobby's message is edited instead, and keeps its buttons.
	if b.change.Lobby {
		return
	}
	clickedControls := b.trigger.UsedMessage == b.controls.ID
	if clickedControls && b.Client.CanEditFreely(b.controls) {
		return
	}
	// If nothing can follow the first answer, the post needs that answer.
	reply := b.trigger.Reply
	if b.job.AnswerOnly && reply.MessagesLeft() <= 1 {
		return
	}

	// One trigger may deliver several changes, and only the first should clear the clicked message.
	b.trigger.UsedMessage = 0
	if reply.IsFromPrivateMessage() {
		// The error is ignored, because a button from an earlier turn makes no move anyway.
		_ = reply.ClearControls(ctx)
		return
	}

	clicked, canEdit := reply.Clicked(ctx)
	switch {
	case canEdit && clickedControls:
		b.setControls(clicked)
	case canEdit:
		b.spareControls = append(b.spareControls, clicked)
	}
}

// editLobby rewrites a lobby's message, so that players who come and go do not fill the channel
// with new messages. It returns false if there is no message to rewrite, or if the edit failed.
func (b *batch) editLobby(ctx context.Context, post posts.Post) bool {
	lobby := b.controls
	if lobby.ID == 0 {
		return false
	}

	if b.editLobbyByClick(ctx, post) {
		// The click's token is newer than the one that posted the lobby, so it can edit the lobby for longer.
		clicked, canEdit := b.trigger.Reply.Clicked(ctx)
		if canEdit {
			lobby = clicked
		}
	} else if err := b.Client.Edit(ctx, b.job, b.pending.Table.Venue.Channel, lobby, post.Message); err != nil {
		return false
	}

	lobby.Content = post.Content
	b.moveControls(lobby, true)
	return true
}

// editLobbyByClick answers a click on the lobby's message by rewriting that message, and reports whether it did.
func (b *batch) editLobbyByClick(ctx context.Context, post posts.Post) bool {
	if b.trigger == nil || b.trigger.UsedMessage != b.controls.ID {
		return false
	}
	return b.trigger.Reply.Update(ctx, post.Message) == nil
}
