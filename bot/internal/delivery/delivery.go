// Package delivery sends what games have saved in their outbox: events to the
// channel, in order, and hands by DM. Whatever fails stays in the outbox, and
// the game's alarm brings it back here.
package delivery

import (
	"context"
	"fmt"
	"log/slog"
	"strconv"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/tasks"
	"liarsbot/bot/internal/text"
	"liarsbot/storage"
)

// Sender delivers for one shard.
type Sender struct {
	Outbox table.Outbox
	Client *discord.Client
	Store  *storage.Store
	Text   text.Printer
	Tasks  *tasks.Group
	Log    *slog.Logger

	queue sendQueue
}

// Trigger is the interaction that caused a change. Posting through it costs
// nothing against Discord's global rate limit.
type Trigger struct {
	Reply   *discord.Reply
	Message chat.ID // that its control was on
	Cleared bool    // of its controls, already
}

// Deliver sends a game's events, then its DMs. The trigger may be nil.
func (s *Sender) Deliver(ctx context.Context, c table.Change, trigger *Trigger) {
	s.Outbox.Settle(c) // first, so that a result is in the standings by the time it is read
	s.announce(ctx, c, trigger)
	for _, dm := range s.Outbox.PendingDMs(c) {
		s.Tasks.Go(func(ctx context.Context) { s.sendDM(ctx, dm) })
	}
	s.Outbox.Retire(c)
}

func (s *Sender) announce(ctx context.Context, c table.Change, trigger *Trigger) {
	defer s.queue.take(c.Game)()
	pending := s.Outbox.Pending(c)
	err := s.postAll(ctx, c, pending, trigger)
	if discord.CauseOf(err) == discord.Rejected {
		err = s.postAll(ctx, c, withoutUsersText(s.Text, s.Outbox.Pending(c)), trigger)
	}
	if err == nil {
		return
	}
	log := s.Log.With("guild", c.Scope, "channel", pending.Table.Venue.Channel, "game", c.Game, "error", err)
	switch discord.CauseOf(err) {
	case discord.ChannelGone:
		log.Info("a channel is gone; closing its games")
		s.Outbox.ChannelGone(c.Scope, pending.Table.Venue.Channel)
	case discord.Forbidden, discord.Rejected:
		log.Warn("a channel refuses our posts; the game waits")
		s.Outbox.MarkBlocked(c)
	default:
		log.Warn("cannot post; will try again")
	}
}

// postAll sends the events in order, up to the first failure.
func (s *Sender) postAll(ctx context.Context, c table.Change, pending table.Pending, trigger *Trigger) error {
	channel, controls, previous := pending.Table.Venue.Channel, pending.Table.ControlsMessage, chat.ID(0)
	for _, post := range Posts(s.Text, pending) {
		if post.Content != "" {
			id, err := s.post(ctx, pending.Table, post, trigger)
			if err == nil && id != 0 && id < previous && id != controls {
				// After a crash, a repeat went out anew and this one's nonce matched
				// its older self. It is sent again, to keep the story in order.
				if post.HasControls {
					s.clearControls(channel, id)
				}
				id, err = s.Client.Post(ctx, channel, post.Message, base36(previous))
			}
			if err != nil {
				return err
			}
			if previous = id; post.Last && post.Traits&game.Notice == 0 {
				if controls != 0 && controls != id && (trigger == nil || !trigger.Cleared || trigger.Message != controls) {
					s.clearControls(channel, controls)
				}
				if controls = 0; post.HasControls {
					controls = id
				}
			}
		}
		if c.Serial = post.Serial; post.Last {
			s.Outbox.MarkSent(c, controls)
		}
	}
	return nil
}

func (s *Sender) post(ctx context.Context, t game.Public, p Post, trigger *Trigger) (chat.ID, error) {
	nonce := fmt.Sprintf("%s.%d.%d", base36(t.ID), p.Serial, p.Part)
	if trigger == nil {
		return s.Client.Post(ctx, t.Venue.Channel, p.Message, nonce)
	}
	// A lobby is one message that fills up, not one for each arrival.
	if p.HasControls && !t.Dealt() && trigger.Message != 0 && trigger.Message == t.ControlsMessage && trigger.Reply.Update(ctx, p.Message) == nil {
		return t.ControlsMessage, nil
	}
	return trigger.Reply.Public(ctx, p.Message, nonce)
}

func base36(id chat.ID) string { return strconv.FormatUint(uint64(id), 36) }

// clearControls is a courtesy: if it fails, the old controls still make no move.
func (s *Sender) clearControls(channel, message chat.ID) {
	s.Tasks.Go(func(ctx context.Context) {
		if err := s.Client.ClearControls(ctx, channel, message); err != nil {
			s.Log.Debug("cannot clear old controls", "channel", channel, "error", err)
		}
	})
}
