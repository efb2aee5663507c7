package delivery

import (
	"context"
	"fmt"
	"strconv"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/posts"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
)

// A batch is one sender's turn at a game's outbox.
type batch struct {
	*Sender
	change  table.Change
	trigger *Trigger
	job     discord.Job

	table     game.Public
	text      text.Printer
	isOpening bool         // nobody has seen the game yet
	controls  discord.Sent // the message that has them, if any
	previous  chat.ID      // the last one posted
}

// postAll sends the events in order, up to the first failure.
func (b *batch) postAll(ctx context.Context, pending table.Pending) error {
	b.table, b.text, b.job.AnswerOnly = pending.Table, b.Text.In(pending.Table.Language), pending.Table.Venue.AnswerOnly
	b.isOpening = b.trigger != nil && len(pending.Events) > 0 && pending.Events[0].Serial == 1 && b.table.Series == nil
	if b.controls, _ = b.Sender.controls.Get(b.table.ID); b.controls.ID != b.table.ControlsMessage {
		b.controls = discord.Sent{ID: b.table.ControlsMessage}
	}
	if b.clearByClick(ctx); b.job.AnswerOnly {
		if err := b.remindByDM(ctx, &pending); err != nil {
			return err
		}
	} else if b.trigger == nil && b.change.Resumes && len(pending.Events) > 0 {
		if replies := b.tokens.living(b.table); replies != nil {
			b.trigger = &Trigger{Reply: replies[0]}
		}
	}
	for _, post := range posts.FromEvents(b.text, pending) {
		if post.Content != "" {
			if err := b.send(ctx, pending, post); err != nil {
				return err
			}
		}
		if post.IsLastPart {
			b.Outbox.MarkSent(b.change.UpTo(post.Serial), b.controls.ID)
		}
	}
	return nil
}

// send simplifies a post that is refused, step by step, so that no filter holds up a game.
func (b *batch) send(ctx context.Context, pending table.Pending, p posts.Post) error {
	if p.EditsLobby && b.editLobby(ctx, p) {
		return nil
	}
	p.Ping = b.allowedPings(p)
	sent, err := b.post(ctx, p)
	if discord.CauseOf(err) == discord.Rejected {
		b.Log.Warn("a post was refused; trying a plainer one", "game", b.table.ID, "error", err)
		for _, nameless := range posts.WithoutUsersText(b.text, pending) {
			if nameless.Serial == p.Serial && nameless.Part == p.Part {
				p.Content, p.Picture = nameless.Content, nameless.Picture
				sent, err = b.post(ctx, p)
			}
		}
	}
	if discord.CauseOf(err) == discord.Rejected {
		if p = posts.ButtonsOnly(b.text, b.table, p); p.Content == "" {
			return nil
		}
		sent, err = b.post(ctx, p)
	}
	if err != nil {
		return err
	}
	if b.previous, sent.Content = sent.ID, p.Content; p.IsLastPart && p.Traits&game.Notice == 0 {
		b.moveControls(sent, p.HasControls)
	}
	return nil
}

// editLobby keeps a lobby to one message that fills up.
func (b *batch) editLobby(ctx context.Context, p posts.Post) bool {
	lobby := b.controls
	switch {
	case lobby.ID == 0:
		return false
	case b.trigger != nil && b.trigger.UsedMessage == lobby.ID && b.trigger.Reply.Update(ctx, p.Message) == nil:
		lobby = b.trigger.Reply.Clicked()
	case b.Client.Edit(ctx, b.job, b.table.Venue.Channel, lobby, p.Message) != nil:
		return false
	}
	lobby.Content = p.Content
	b.moveControls(lobby, true)
	return true
}

// clearByClick is for spent controls that no token of ours can reach. The click
// then answers by clearing them, and the new message follows: slower by a round
// trip, but still free of the global limit.
func (b *batch) clearByClick(ctx context.Context) {
	// Where the new message could be hidden, the old controls stay as a way to call it up.
	if b.trigger == nil || b.trigger.UsedMessage == 0 || b.change.Lobby || b.job.AnswerOnly && !b.table.Venue.DM {
		return
	}
	spent := b.trigger.UsedMessage
	if spent == b.controls.ID && b.Client.CanEditFreely(b.controls) {
		return
	}
	if b.trigger.UsedMessage = 0; b.trigger.Reply.ClearControls(ctx) == nil && spent == b.controls.ID {
		b.controls = discord.Sent{}
	}
}

func (b *batch) post(ctx context.Context, p posts.Post) (sent discord.Sent, err error) {
	if b.job.AnswerOnly {
		return b.answer(ctx, p)
	}
	channel, nonce := b.table.Venue.Channel, fmt.Sprintf("%s.%d.%d", base36(b.table.ID), p.Serial, p.Part)
	if b.trigger == nil {
		sent.ID, err = b.Client.Post(ctx, b.job, channel, p.Message, nonce)
	} else {
		sent, err = b.trigger.Reply.SendPublic(ctx, p.Message, nonce)
	}
	if err == nil && sent.ID != 0 && sent.ID < b.previous && sent.ID != b.controls.ID {
		// After a crash, a repeat went out anew and this one's nonce matched
		// its older self. It is sent again, to keep the story in order.
		if p.HasControls {
			b.clear(sent)
		}
		sent.ID, err = b.Client.Post(ctx, b.job, channel, p.Message, base36(b.previous))
	}
	return sent, err
}

func base36(id chat.ID) string { return strconv.FormatUint(uint64(id), 36) }

func (b *batch) moveControls(to discord.Sent, hasControls bool) {
	if b.controls.ID != 0 && b.controls.ID != to.ID {
		b.clear(b.controls)
	}
	if b.controls = to; hasControls {
		b.Sender.controls.Add(b.table.ID, to)
	} else {
		b.controls = discord.Sent{}
		b.Sender.controls.Remove(b.table.ID)
	}
}

// clear is a courtesy: if it fails, the old controls still make no move.
func (b *batch) clear(old discord.Sent) {
	venue := b.table.Venue
	b.Tasks.Go(func(ctx context.Context) {
		if err := b.Client.ClearControls(ctx, discord.Job{Scope: venue.Scope, AnswerOnly: venue.AnswerOnly, Priority: discord.Background}, venue.Channel, old); err != nil {
			b.Log.Debug("cannot clear old controls", "channel", venue.Channel, "error", err)
		}
	})
}
