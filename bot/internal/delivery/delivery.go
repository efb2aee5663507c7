// Package delivery decides how, when and where a game's messages are sent. It
// takes what a game has saved in its outbox, and sends the events to the channel
// in order and the hands to their players. Whatever fails stays in the outbox,
// and is delivered again when the game next wakes. What a message says is up to
// package posts.
package delivery

import (
	"context"
	"log/slog"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/semaphore"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/tasks"
	"liarsbot/bot/internal/text"
	"liarsbot/storage"
)

// Config holds what a Sender needs from the rest of the bot.
type Config struct {
	Outbox table.Outbox
	Client *discord.Client
	Store  *storage.Store
	Text   *text.Catalogue
	Tasks  *tasks.Group
	Log    *slog.Logger
	Now    func() time.Time
}

// Sender delivers the messages of one shard's games.
type Sender struct {
	Config
	queue  *sendQueue
	tokens *tokens
	pings  *pingLimit
	// copying limits how many copies of hands are written and queued for Discord. At a peak thousands more wait for
	// their turn here, where they hold no message, and so cost the garbage collector much less.
	copying *semaphore.Weighted
	// controlsByGame holds each game's message with buttons, together with the interaction
	// token that can edit it. Tokens are never saved, so the game's file has only the message's id.
	controlsByGame *lru.Cache[chat.ID, discord.Sent]
	// partsByGame holds the parts that have been sent of each game's unfinished long post.
	partsByGame *lru.Cache[chat.ID, []sentPart]
	// lastProbed holds when Probe last asked Discord about each channel.
	lastProbed *lru.Cache[chat.ID, time.Time]
	// threads holds, for each private thread, whether the bot was a member when Discord was last asked.
	threads *lru.Cache[chat.ID, threadMembership]
}

// mostCopiesQueued is a few seconds' worth of Discord's global limit, so that the queue never runs dry.
const mostCopiesQueued = 128

// cacheSize is the most entries that each of a Sender's caches holds. Losing an entry costs an extra call to Discord.
const cacheSize = 20_000

func newCache[K comparable, V any](size int) *lru.Cache[K, V] {
	// The only possible error is a size that is not positive, and the sizes are constants.
	cache, _ := lru.New[K, V](size)
	return cache
}

// New returns a Sender.
func New(cfg Config) *Sender {
	return &Sender{
		Config:         cfg,
		queue:          newSendQueue(),
		tokens:         newTokens(),
		pings:          newPingLimit(),
		copying:        semaphore.NewWeighted(mostCopiesQueued),
		controlsByGame: newCache[chat.ID, discord.Sent](cacheSize),
		partsByGame:    newCache[chat.ID, []sentPart](cacheSize),
		lastProbed:     newCache[chat.ID, time.Time](cacheSize),
		threads:        newCache[chat.ID, threadMembership](cacheSize),
	}
}

// Trigger is the interaction that caused a change. A post that is sent as its
// answer does not count against Discord's global rate limit.
type Trigger struct {
	Reply *discord.Reply
	// UsedMessage is the message whose button made the move, and whose buttons are therefore out of date. It is 0
	// if no button made a move, as when a command was typed.
	UsedMessage chat.ID
}

// Deliver sends a game's unsent events to its channel, and then starts sending its unsent hands in the background.
// The trigger is nil if there is no interaction for the events to answer.
func (s *Sender) Deliver(ctx context.Context, c table.Change, trigger *Trigger) {
	// The result is counted first, so that a player who reads the ending finds it in the standings already.
	s.Outbox.Settle(c)

	s.sendEvents(ctx, c, trigger)
	for _, dm := range s.Outbox.PendingDMs(c) {
		alreadyShown := dm.User == c.HandShownTo
		s.Tasks.Go(func(ctx context.Context) { s.sendHand(ctx, dm, alreadyShown) })
	}
	s.Outbox.Retire(c)

	if c.Next != nil {
		s.Deliver(ctx, *c.Next, nil)
	}
}
