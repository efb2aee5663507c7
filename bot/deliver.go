package bot

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/legacy/table"
	"liarsbot/bot/internal/legacy/view"
)

// An origin is the interaction that caused some news. Speaking through it costs
// nothing against Discord's global rate limit.
type trigger struct {
	reply   *discord.Reply
	message chat.ID // that its control was on
	cleared bool    // of its controls, already
}

// deliver sends what a game owes: its news, then its DMs. Whatever fails stays
// owed, and the game's alarm brings it back here.
func (s *shard) deliver(ctx context.Context, c table.Change, cause *trigger) {
	s.tables.Settle(c) // first, so that a result is in the standings by the time it is read
	s.announce(ctx, c, cause)
	for _, dm := range s.tables.PendingDMs(c) {
		s.tasks.start(func(ctx context.Context) { s.mail(ctx, dm) })
	}
	s.tables.Retire(c)
}

func (s *shard) announce(ctx context.Context, c table.Change, cause *trigger) {
	defer s.sendQueue.take(c.Game)()
	news := s.tables.Pending(c)
	err := s.postAll(ctx, c, news, cause)
	if discord.CauseOf(err) == discord.Rejected {
		err = s.postAll(ctx, c, view.Nameless(s.tables.Pending(c)), cause)
	}
	if err == nil {
		return
	}
	log := s.Log.With("guild", c.Guild, "channel", news.Table.Channel, "game", c.Game, "error", err)
	switch discord.CauseOf(err) {
	case discord.ChannelGone:
		log.Info("a channel is gone; closing its games")
		s.tables.ChannelGone(c.Guild, news.Table.Channel)
	case discord.Forbidden, discord.Rejected:
		log.Warn("a channel refuses our posts; the game waits")
		s.tables.MarkBlocked(c)
	default:
		log.Warn("cannot post; will try again")
	}
}

// postAll sends the news in order, up to the first failure.
func (s *shard) postAll(ctx context.Context, c table.Change, news table.Pending, cause *trigger) error {
	live, previous := news.Table.ControlsMessage, chat.ID(0)
	for _, post := range view.Pending(news) {
		if post.Content != "" {
			id, err := s.post(ctx, news.Table, post, cause)
			if err == nil && id != 0 && id < previous && id != live {
				// After a crash, a repeat went out anew and this one's nonce matched
				// its older self. It is sent again, to keep the story in order.
				if post.ControlsMessage {
					s.clearControls(news.Table.Channel, id)
				}
				id, err = s.client.Post(ctx, news.Table.Channel, post.Message, base36(previous))
			}
			if err != nil {
				return err
			}
			if previous = id; post.Last && !post.Notice {
				if live != 0 && live != id && (cause == nil || !cause.cleared || cause.message != live) {
					s.clearControls(news.Table.Channel, live)
				}
				if live = 0; post.ControlsMessage {
					live = id
				}
			}
		}
		if c.Serial = post.Serial; post.Last {
			s.tables.MarkSent(c, live)
		}
	}
	return nil
}

func (s *shard) post(ctx context.Context, t table.Public, p view.Post, cause *trigger) (chat.ID, error) {
	nonce := fmt.Sprintf("%s.%d.%d", base36(t.ID), p.Serial, p.Part)
	if cause == nil {
		return s.client.Post(ctx, t.Channel, p.Message, nonce)
	}
	// A lobby is one message that fills up, not one for each arrival.
	if p.ControlsMessage && !t.Dealt() && cause.message != 0 && cause.message == t.ControlsMessage && cause.reply.Update(ctx, p.Message) == nil {
		return t.ControlsMessage, nil
	}
	return cause.reply.Public(ctx, p.Message, nonce)
}

func base36(id chat.ID) string { return strconv.FormatUint(uint64(id), 36) }

// clearControls is a courtesy: if it fails, the old controls still make no move.
func (s *shard) clearControls(channel, message chat.ID) {
	s.tasks.start(func(ctx context.Context) {
		if err := s.client.ClearControls(ctx, channel, message); err != nil {
			s.Log.Debug("cannot clear old controls", "channel", channel, "error", err)
		}
	})
}

func (s *shard) mail(ctx context.Context, l table.PendingDM) {
	result := table.Delayed
	defer func() {
		if c, more := s.tables.MarkDM(l, result); more {
			s.deliver(ctx, c, nil)
		}
	}()
	unwilling, err := s.store.NoDMs(l.Table.Guild)
	if err != nil {
		s.Log.Error("no DMs go to this server until its preferences are mended", "error", err)
		return
	}
	if slices.Contains(unwilling, l.User) {
		result = table.Delivered
		return
	}
	if l.DMChannel == 0 {
		l.DMChannel, err = s.client.OpenDM(ctx, l.User)
	}
	if err == nil {
		_, err = s.client.Post(ctx, l.DMChannel, view.PendingDM(l.Private), fmt.Sprintf("%s.%d", base36(l.Table.ID), l.Serial))
	}
	switch cause := discord.CauseOf(err); {
	case err == nil:
		result = table.Delivered
	case cause == discord.ChannelGone:
		l.DMChannel = 0
	case cause == discord.Transient || cause == discord.BadToken:
		s.Log.Warn("cannot send a DM; will try again", "game", l.Table.ID, "error", err)
	default:
		result = table.Barred
	}
}
