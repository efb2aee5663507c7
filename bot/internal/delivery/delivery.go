// Package delivery sends what games have saved in their outbox: events to the
// channel, in order, and hands by DM. Whatever fails stays in the outbox, and
// the game's alarm brings it back here.
package delivery

import (
	"context"
	"errors"
	"log/slog"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/tasks"
	"liarsbot/bot/internal/text"
	"liarsbot/storage"
)

// Config is what a Sender works with.
type Config struct {
	Outbox table.Outbox
	Client *discord.Client
	Store  *storage.Store
	Text   *text.Catalogue
	Tasks  *tasks.Group
	Log    *slog.Logger
	Now    func() time.Time
}

// Sender delivers for one shard.
type Sender struct {
	Config
	queue    sendQueue
	controls *lru.Cache[chat.ID, discord.Sent] // by game; tokens are never saved
	tokens   *tokens
	pings    *pingLimit
	probed   *lru.Cache[chat.ID, time.Time] // by channel
	threads  *lru.Cache[chat.ID, threadAnswer]
}

// remembered bounds each of a Sender's caches. What falls out costs a call.
const remembered = 20_000

// New returns a Sender.
func New(cfg Config) *Sender {
	s := &Sender{Config: cfg, pings: newPingLimit(), tokens: newTokens()}
	s.controls, _ = lru.New[chat.ID, discord.Sent](remembered) // the size is a valid one
	s.probed, _ = lru.New[chat.ID, time.Time](remembered)
	s.threads, _ = lru.New[chat.ID, threadAnswer](remembered)
	return s
}

// Trigger is the interaction that caused a change. Posting through it costs
// nothing against Discord's global rate limit.
type Trigger struct {
	Reply       *discord.Reply
	UsedMessage chat.ID // the message whose controls it has used up, if any
}

// Deliver sends a game's events, then its DMs. The trigger may be nil.
func (s *Sender) Deliver(ctx context.Context, c table.Change, trigger *Trigger) {
	s.Outbox.Settle(c) // first, so that a result is in the standings by the time it is read
	s.announce(ctx, c, trigger)
	for _, dm := range s.Outbox.PendingDMs(c) {
		answered := dm.User == c.CausedBy && trigger == nil // with this very hand
		s.Tasks.Go(func(ctx context.Context) { s.sendHand(ctx, dm, answered) })
	}
	if s.Outbox.Retire(c); c.Next != nil {
		s.Deliver(ctx, *c.Next, nil)
	}
}

func (s *Sender) announce(ctx context.Context, c table.Change, trigger *Trigger) {
	wanted, done := s.queue.take(c.Game, trigger != nil)
	defer done()
	b := &batch{Sender: s, change: c, trigger: trigger, job: discord.Job{Scope: c.Scope, Wanted: wanted}}
	if c.Repeat {
		b.job.Priority = discord.Background
	}
	err := b.postAll(ctx, s.Outbox.Pending(c))
	switch {
	case err == nil || errors.Is(err, discord.ErrSuperseded):
		return
	case errors.Is(err, discord.ErrHidden) && b.controls.ID == 0 && b.isOpening:
		s.Outbox.Abandon(c)
		return
	case errors.Is(err, discord.ErrHidden), errors.Is(err, discord.ErrNoToken):
		s.Outbox.MarkBlocked(c)
		return
	}
	log := s.Log.With("guild", c.Scope, "channel", b.table.Venue.Channel, "game", c.Game, "error", err)
	switch discord.CauseOf(err) {
	case discord.ChannelGone:
		log.Info("a channel is gone; closing its games")
		s.Outbox.ChannelGone(c.Scope, b.table.Venue.Channel)
	case discord.Forbidden, discord.Rejected:
		log.Warn("a channel refuses our posts; the game waits")
		s.Outbox.MarkBlocked(c)
	default:
		log.Warn("cannot post; will try again")
	}
}

// Probe closes those of the games whose channels have gone unheard, as when the
// bot was down. Nothing else would, since an idle game posts nothing. No channel
// is asked about twice in a day.
func (s *Sender) Probe(ctx context.Context, idle []chat.Venue) {
	for _, v := range idle {
		now := s.Now()
		if last, ok := s.probed.Get(v.Channel); ctx.Err() != nil || ok && now.Sub(last) < 24*time.Hour {
			continue
		}
		s.probed.Add(v.Channel, now)
		if s.Client.IsGone(ctx, discord.Job{Scope: v.Scope, Priority: discord.Background}, v.Channel) {
			s.Outbox.ChannelGone(v.Scope, v.Channel)
		}
	}
}
