package delivery

import (
	"context"

	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/posts"
)

// divertReminder is for venues where the bot can only answer. A reminder comes when nobody is
// playing, so there is no interaction to answer with it. If the batch begins with a reminder,
// divertReminder sends it by DM instead, to the player who asked for it, and takes it out of the batch.
func (b *batch) divertReminder(ctx context.Context) error {
	if len(b.pending.Events) == 0 {
		return nil
	}
	first := b.pending.Events[0]
	// A timer's warning has the Reminder trait too, but no player asked for it.
	if !b.pending.Table.Description.Is(first, game.Reminder) || first.Type == game.Warning {
		return nil
	}

	// A DM that Discord refuses for good is dropped, so that it does not hold up the events behind it.
	err := b.sendReminder(ctx, first)
	if err != nil && discord.CauseOf(err) == discord.Transient {
		return err
	}
	if discord.CauseOf(err) == discord.DMsClosed {
		b.Outbox.MarkReminderRefused(b.change, first.Seat)
	}

	b.pending.Events = b.pending.Events[1:]
	b.markSent(first.Serial)
	return nil
}

// sendReminder DMs a reminder to the player in its seat, unless they take no DMs or Discord has refused one.
func (b *batch) sendReminder(ctx context.Context, reminder game.Event) error {
	t := b.pending.Table
	user := t.Players[reminder.Seat].ID
	takesDMs, err := TakesDMs(b.Store, b.job.Scope, user)
	if err != nil {
		return err
	}
	if !takesDMs || user == 0 || b.Outbox.DMsClosed(b.change, reminder.Seat) {
		return nil
	}

	job := discord.Job{Scope: b.job.Scope, Priority: discord.DM}
	channel, err := b.Client.OpenDM(ctx, job, user)
	if err != nil {
		return err
	}
	_, err = b.Client.Post(ctx, job, channel, posts.ReminderByDM(b.Text, t, reminder), dmNonce(t.ID, reminder.Serial))
	return err
}
