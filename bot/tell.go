package bot

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/view"
)

// An origin is the interaction that caused some news. Speaking through it costs
// nothing against Discord's global rate limit.
type origin struct {
	reply   *discord.Reply
	message chat.ID // that its control was on
	cleared bool    // of its controls, already
}

// tell sends what a game owes: its news, then its DMs. Whatever fails stays
// owed, and the game's alarm brings it back here.
func (s *shard) tell(ctx context.Context, c table.Change, cause *origin) {
	s.hall.Settle(c) // first, so that a result is in the standings by the time it is read
	s.announce(ctx, c, cause)
	for _, letter := range s.hall.Letters(c) {
		s.tasks.start(func(ctx context.Context) { s.mail(ctx, letter) })
	}
	s.hall.Retire(c)
}

func (s *shard) announce(ctx context.Context, c table.Change, cause *origin) {
	defer s.voices.take(c.Game)()
	news := s.hall.News(c)
	channel, live := news.Table.Channel, news.Table.Live
	for _, post := range view.News(news) {
		if post.Content != "" {
			id, err := s.post(ctx, news.Table, post, cause)
			if err != nil && !s.skippable(c, channel, err) {
				return
			}
			if err == nil && post.Last && !post.Aside {
				if live != 0 && live != id && (cause == nil || !cause.cleared || cause.message != live) {
					s.clearControls(channel, live)
				}
				if live = 0; post.Live {
					live = id
				}
			}
		}
		if c.Serial = post.Serial; post.Last {
			s.hall.Told(c, live)
		}
	}
}

func (s *shard) post(ctx context.Context, t table.Public, p view.Post, cause *origin) (chat.ID, error) {
	nonce := fmt.Sprintf("%s.%d.%d", base36(t.ID), p.Serial, p.Part)
	if cause == nil {
		return s.client.Post(ctx, t.Channel, p.Message, nonce)
	}
	// A lobby is one message that fills up, not one for each arrival.
	if p.Live && !t.Dealt() && cause.message != 0 && cause.message == t.Live && cause.reply.Update(ctx, p.Message) == nil {
		return t.Live, nil
	}
	return cause.reply.Public(ctx, p.Message, nonce)
}

func base36(id chat.ID) string { return strconv.FormatUint(uint64(id), 36) }

// skippable deals with a post that failed, and reports whether to go on without it.
func (s *shard) skippable(c table.Change, channel chat.ID, err error) bool {
	log := s.Log.With("guild", c.Guild, "channel", channel, "game", c.Game, "error", err)
	switch discord.CauseOf(err) {
	case discord.ChannelGone:
		log.Info("a channel is gone; closing its games")
		s.hall.ChannelGone(c.Guild, channel)
	case discord.Forbidden:
		log.Warn("not allowed to post; the game waits for a player's next command")
		s.hall.Unheard(c)
	case discord.Rejected:
		log.Error("a message was rejected, and is dropped")
		return true
	default:
		log.Warn("cannot post; will try again")
	}
	return false
}

// clearControls is a courtesy: if it fails, the old controls still make no move.
func (s *shard) clearControls(channel, message chat.ID) {
	s.tasks.start(func(ctx context.Context) {
		if err := s.client.ClearControls(ctx, channel, message); err != nil {
			s.Log.Debug("cannot clear old controls", "channel", channel, "error", err)
		}
	})
}

func (s *shard) mail(ctx context.Context, l table.Letter) {
	fate := table.Delayed
	defer func() {
		if c, more := s.hall.Mailed(l, fate); more {
			s.tell(ctx, c, nil)
		}
	}()
	unwilling, err := s.store.NoDMs(l.Table.Guild)
	if err != nil {
		s.Log.Error("no DMs go to this server until its preferences are mended", "error", err)
		fate = table.Barred
		return
	}
	if slices.Contains(unwilling, l.User) {
		fate = table.Delivered
		return
	}
	if l.Mailbox == 0 {
		l.Mailbox, err = s.client.OpenDM(ctx, l.User)
	}
	if err == nil {
		_, err = s.client.Post(ctx, l.Mailbox, view.Letter(l.Private), fmt.Sprintf("%s.%d", base36(l.Table.ID), l.Serial))
	}
	switch cause := discord.CauseOf(err); {
	case err == nil:
		fate = table.Delivered
	case cause == discord.ChannelGone:
		l.Mailbox = 0
	case cause == discord.Passing || cause == discord.BadToken:
		s.Log.Warn("cannot send a DM; will try again", "game", l.Table.ID, "error", err)
	default:
		fate = table.Barred
	}
}

// voices keeps each game's messages in order, by letting one teller speak at a
// time. It is no lock on the game: moves go on while a teller waits on Discord.
type voices struct {
	mu      sync.Mutex
	talking map[chat.ID]chan struct{} // closed when the newest teller is done
}

// take waits behind the game's earlier tellers.
func (v *voices) take(game chat.ID) (done func()) {
	mine := make(chan struct{})
	v.mu.Lock()
	if v.talking == nil {
		v.talking = map[chat.ID]chan struct{}{}
	}
	ahead := v.talking[game]
	v.talking[game] = mine
	v.mu.Unlock()
	if ahead != nil {
		<-ahead
	}
	return func() {
		v.mu.Lock()
		defer v.mu.Unlock()
		if close(mine); v.talking[game] == mine {
			delete(v.talking, game)
		}
	}
}
