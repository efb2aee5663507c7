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

// moveControls takes the buttons off the game's previous message, so that only its newest
// message has any. hasControls is true if the newest message has buttons for a next move.
func (b *batch) moveControls(newest discord.Sent, hasControls bool) {
	if b.controls.ID != 0 && b.controls.ID != newest.ID {
		b.clearControls(b.controls)
	}

	if hasControls {
		b.controls = newest
		b.controlsByGame.Add(b.pending.Table.ID, newest)
	} else {
		b.controls = discord.Sent{}
		b.controlsByGame.Remove(b.pending.Table.ID)
	}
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

// clearControlsByClick answers a click by taking the buttons off the clicked message. It does
// so when the bot no longer holds an interaction token that can edit that message. The new post
// then goes as a follow-up, which is a round trip slower, but neither call counts against
// Discord's global rate limit.
func (b *batch) clearControlsByClick(ctx context.Context) {
	if b.trigger == nil || b.trigger.UsedMessage == 0 {
		return
	}
	// A lobby's message is edited instead, and keeps its buttons.
	if b.change.Lobby {
		return
	}
	// In a server where the bot can only answer, Discord may show the new post to one
	// player alone. The old buttons then let another player bring the post into the channel.
	if b.job.AnswerOnly && !b.pending.Table.Venue.DM {
		return
	}
	clickedControls := b.trigger.UsedMessage == b.controls.ID
	if clickedControls && b.Client.CanEditFreely(b.controls) {
		return
	}

	// One trigger may deliver several changes, and only the first should clear the clicked message.
	b.trigger.UsedMessage = 0
	err := b.trigger.Reply.ClearControls(ctx)
	if err == nil && clickedControls {
		b.controls = discord.Sent{}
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
		lobby = b.trigger.Reply.Clicked()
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
