package delivery

import (
	"context"
	"errors"
	"slices"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/posts"
	"liarsbot/bot/internal/table"
)

// threadAnswerLife is how long it is taken as known whether the bot is in a private thread.
const threadAnswerLife = 10 * time.Minute

type threadAnswer struct {
	isIn bool
	at   time.Time
}

// IsShutOut reports whether an interaction is in a private thread that the bot
// is not in. If Discord will not say, a refused post holds the game up safely.
func (s *Sender) IsShutOut(ctx context.Context, in *chat.Interaction) bool {
	if !in.NeedsThreadMembership {
		return false
	}
	known, ok := s.threads.Get(in.Venue.Channel)
	if !ok || s.Now().Sub(known.at) > threadAnswerLife {
		isIn, err := s.Client.IsInThread(ctx, in)
		if err != nil {
			return ok && !known.isIn
		}
		known = threadAnswer{isIn, s.Now()}
		s.threads.Add(in.Venue.Channel, known)
	}
	return !known.isIn
}

// CatchUp sends what a channel's games have had no interaction to send by.
func (s *Sender) CatchUp(ctx context.Context, v chat.Venue, reply *discord.Reply) {
	for _, c := range s.Outbox.Unsent(v) {
		s.Deliver(ctx, c, &Trigger{Reply: reply})
	}
}

// answer posts through the trigger or, failing that, any player's living token.
func (b *batch) answer(ctx context.Context, p posts.Post) (discord.Sent, error) {
	replies, failure := b.tokens.living(b.table), discord.ErrNoToken
	if b.trigger != nil {
		replies = slices.Insert(replies, 0, b.trigger.Reply)
	}
	for _, reply := range replies {
		left, m := reply.MessagesLeft(), p.Message
		if left <= 0 {
			continue
		}
		if left == 1 && m.Rows == nil && b.table.IsOpen() {
			m.Rows = []chat.Row{posts.ContinueRow(b.text)}
		}
		sent, err := reply.SendPublic(ctx, m, "")
		switch {
		case errors.Is(err, discord.ErrHidden):
			failure = err
			_ = reply.SendPrivate(ctx, posts.HiddenAnswer(b.text)) // the message above says as much to whoever reads its footer
		case !errors.Is(err, discord.ErrNoToken):
			return sent, err
		}
	}
	return discord.Sent{}, failure
}

// remindByDM takes a reminder off the front of the events, and DMs it to the player who asked for it.
func (b *batch) remindByDM(ctx context.Context, pending *table.Pending) error {
	if len(pending.Events) == 0 || !b.table.Description.Is(pending.Events[0], game.Reminder) || pending.Events[0].Type == game.Warning {
		return nil
	}
	e := pending.Events[0]
	player, job := b.table.Players[e.Seat], discord.Job{Scope: b.job.Scope, Priority: discord.DM}
	unwilling, err := b.Store.NoDMs(job.Scope)
	if err == nil && player.ID != 0 && !slices.Contains(unwilling, player.ID) {
		var channel chat.ID
		if channel, err = b.Client.OpenDM(ctx, job, player.ID); err == nil {
			_, err = b.Client.Post(ctx, job, channel, posts.ReminderByDM(b.Text, b.table, e), dmNonce(b.table.ID, e.Serial))
		}
	}
	if err != nil && discord.CauseOf(err) == discord.Transient {
		return err
	}
	pending.Events = pending.Events[1:]
	b.Outbox.MarkSent(b.change.UpTo(e.Serial), b.controls.ID)
	return nil
}
