package delivery

import (
	"context"
	"errors"
	"slices"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/posts"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
)

// A batch is one attempt to send a game's unsent events to its channel. A game has only one batch at work at a time.
type batch struct {
	*Sender
	change table.Change
	// trigger is the interaction that the posts are sent through, or nil.
	trigger *Trigger
	job     discord.Job
	// pending holds the events to send, and the game as it stood when the batch began.
	pending table.Pending
	// printer words messages in the game's language.
	printer text.Printer

	// opensGame is true if the batch answers the interaction that opened the game, so nobody has seen the game yet.
	opensGame bool
	// controls is the message that has the game's buttons. Its ID is 0 if no message does.
	controls discord.Sent
	// spareControls lists other messages that have the same buttons, as a crash can leave.
	spareControls []discord.Sent
	// isLastPost is true while the batch is sending the last of its posts.
	isLastPost bool
	// lastPosted is the newest message that this batch has posted, or 0.
	lastPosted chat.ID
}

// sendEvents waits for the game's earlier batches to finish, and then sends its unsent events as far as the change.
func (s *Sender) sendEvents(ctx context.Context, c table.Change, trigger *Trigger) {
	wanted, leave := s.queue.enter(c.Game, trigger != nil)
	defer leave()

	b := s.newBatch(wanted, c, trigger)
	if err := b.sendAll(ctx); err != nil {
		b.handleFailure(err)
	}
}

// newBatch reads the game's outbox. Once wanted is cancelled, the batch stops waiting for rate limits.
func (s *Sender) newBatch(wanted context.Context, c table.Change, trigger *Trigger) *batch {
	pending := s.Outbox.Pending(c)
	job := discord.Job{Scope: c.Scope, Wanted: wanted, AnswerOnly: pending.Table.Venue.AnswerOnly}
	if c.Repeat {
		job.Priority = discord.Background
	}

	return &batch{
		Sender:    s,
		change:    c,
		trigger:   trigger,
		job:       job,
		pending:   pending,
		printer:   s.Text.In(pending.Table.Language),
		opensGame: trigger != nil && isUnseen(pending),
		controls:  s.controlsOf(pending.Table),
	}
}

// isUnseen reports whether a game's channel has been told nothing about it yet.
// A round of a series does not count, because its players have seen the series.
func isUnseen(pending table.Pending) bool {
	startsAtFirstEvent := len(pending.Events) > 0 && pending.Events[0].Serial == 1
	return startsAtFirstEvent && !pending.Table.InCompetition()
}

// sendAll sends the batch's events in order, and stops at the first failure.
func (b *batch) sendAll(ctx context.Context) error {
	b.takeClickedMessage(ctx)
	if b.job.AnswerOnly {
		if err := b.divertReminder(ctx); err != nil {
			return err
		}
	} else {
		b.borrowTrigger()
	}

	all := posts.FromEvents(b.printer, b.pending)
	for i, post := range all {
		b.isLastPost = i == len(all)-1
		if post.Content != "" && !b.wasSent(post) {
			if err := b.send(ctx, post); err != nil {
				return err
			}
			b.noteSent(post)
		}
		if post.IsLastPart {
			b.markSent(post.Serial)
		}
	}
	return nil
}

// markSent takes the events up to that serial out of the game's outbox.
func (b *batch) markSent(serial int) {
	b.Outbox.MarkSent(b.change.UpTo(serial), b.controls.ID)
}

// borrowTrigger lets what follows a pause or a timer, such as a computer's move or a warning, go out through
// a player's latest interaction. They then do not count against Discord's global rate limit.
func (b *batch) borrowTrigger() {
	if b.trigger != nil || !b.change.DuringPlay || len(b.pending.Events) == 0 {
		return
	}
	replies := slices.DeleteFunc(b.tokens.usable(b.pending.Table), (*discord.Reply).PostsByChannel)
	if len(replies) > 0 {
		b.trigger = &Trigger{Reply: replies[0]}
	}
}

// send shows one post in the channel, and moves the game's buttons to it. If Discord rejects
// the post, send tries two plainer versions, so that a server's filter cannot hold up a game.
func (b *batch) send(ctx context.Context, post posts.Post) error {
	if post.EditsLobby && b.editLobby(ctx, post) {
		return nil
	}
	post.Ping = b.allowedPings(post)

	sent, err := b.post(ctx, post)
	if isRejected(err) {
		b.Log.Warn("a post was refused; trying a plainer one", "game", b.pending.Table.ID, "error", err)
		if plainer, ok := b.withoutUsersText(post); ok {
			post = plainer
			sent, err = b.post(ctx, post)
		}
	}
	if isRejected(err) {
		post = posts.ButtonsOnly(b.printer, b.pending.Table, post)
		if post.Content == "" {
			return nil
		}
		sent, err = b.post(ctx, post)
	}
	if err != nil {
		return err
	}

	b.lastPosted = sent.ID
	sent.Content = post.Content
	if post.IsNewest {
		b.moveControls(sent, post.HasControls)
	}
	return nil
}

func isRejected(err error) bool { return discord.CauseOf(err) == discord.Rejected }

// withoutUsersText returns the post reworded to leave out all that users wrote. It returns
// false if the post is a late part of a long text, and the reworded text has fewer parts.
func (b *batch) withoutUsersText(post posts.Post) (posts.Post, bool) {
	for _, reworded := range posts.WithoutUsersText(b.printer, b.pending) {
		if reworded.Serial == post.Serial && reworded.Part == post.Part {
			post.Content = reworded.Content
			post.Picture = reworded.Picture
			return post, true
		}
	}
	return post, false
}

// post creates a message in the channel: through an interaction if there is one, and otherwise with the bot's token.
func (b *batch) post(ctx context.Context, post posts.Post) (sent discord.Sent, err error) {
	if b.job.AnswerOnly {
		return b.postAsAnswer(ctx, post)
	}

	channel := b.pending.Table.Venue.Channel
	nonce := postNonce(b.pending.Table.ID, post)
	if b.trigger == nil {
		sent.ID, err = b.Client.Post(ctx, b.job, channel, post.Message, nonce)
	} else {
		sent, err = b.trigger.Reply.Post(ctx, b.job, post.Message, nonce)
	}
	if err != nil || !b.isOutOfOrder(sent.ID) {
		return sent, err
	}

	// A crash made the bot repeat some posts. An earlier one appeared a second time, but
	// Discord knew this post's nonce and returned the copy from before the crash, which is
	// higher up the channel. So the post is sent again with a new nonce, to keep the order.
	if post.HasControls {
		b.spareControls = append(b.spareControls, sent)
	}
	id, err := b.Client.Post(ctx, b.job, channel, post.Message, repostNonce(b.lastPosted))
	return discord.Sent{ID: id}, err
}

// isOutOfOrder reports whether Discord answered a post with a message that is older than
// the batch's previous post. The message that has the game's buttons is never out of order.
func (b *batch) isOutOfOrder(message chat.ID) bool {
	if message == 0 || message == b.controls.ID {
		return false
	}
	return message < b.lastPosted
}

// handleFailure decides what becomes of a game whose events could not all be sent.
func (b *batch) handleFailure(err error) {
	isHidden := errors.Is(err, discord.ErrHidden)
	nothingWasShown := b.opensGame && b.controls.ID == 0

	switch {
	case errors.Is(err, discord.ErrSuperseded):
		// A newer batch is waiting, and will send the events that are left.
	case isHidden && nothingWasShown:
		// Only the player who opened the game can see it, so nobody else could join.
		b.Outbox.Abandon(b.change)
	case isHidden || errors.Is(err, discord.ErrNoToken):
		// The events wait for a player's next interaction.
		b.Outbox.MarkBlocked(b.change)
	default:
		b.handleFailedCall(err)
	}
}

// handleFailedCall deals with a post that Discord refused, or that never reached Discord.
func (b *batch) handleFailedCall(err error) {
	c, channel := b.change, b.pending.Table.Venue.Channel
	log := b.Log.With("guild", c.Scope, "channel", channel, "game", c.Game, "error", err)

	switch discord.CauseOf(err) {
	case discord.ChannelGone:
		log.Info("a channel is gone; closing its games")
		b.Outbox.ChannelGone(c.Scope, channel)
	case discord.Forbidden, discord.Rejected, discord.DMsClosed:
		log.Warn("a channel refuses our posts; the game waits")
		b.Outbox.MarkBlocked(c)
	default:
		log.Warn("cannot post; will try again")
		b.Outbox.MarkDelayed(c)
	}
}
