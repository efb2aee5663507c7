package delivery

import (
	"slices"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
)

// maxTokens is the most interactions that a Sender remembers at once.
const maxTokens = cacheSize / 2

// tokens remembers each user's latest interaction in each channel. Discord lets the bot send
// follow-ups to an interaction for a quarter of an hour. Tokens are never saved to disk.
type tokens struct {
	mu     sync.Mutex
	latest *lru.Cache[userInChannel, *token]
	// count is how many interactions have ever been remembered. It never goes down, so it gives them an order.
	count int
}

type userInChannel struct {
	user    chat.ID
	channel chat.ID
}

// A token is one user's latest interaction in one channel.
type token struct {
	reply *discord.Reply
	// order is higher for a newer interaction.
	order int
	// wantsHandsOf lists the kinds of game in which the user has asked to see a hand in this channel.
	wantsHandsOf []game.Kind
	// lastHand is the newest hand that the bot has tried to show the user in this channel without being asked.
	lastHand handID
	// sawLastHand is true once Discord has accepted the message with lastHand.
	sawLastHand bool
}

// A handID identifies one hand that a game sent to a player.
type handID struct {
	game   chat.ID
	serial int
}

func idOfHand(dm table.PendingDM) handID { return handID{game: dm.Table.ID, serial: dm.Serial} }

func newTokens() *tokens {
	return &tokens{latest: newCache[userInChannel, *token](maxTokens)}
}

// Remember keeps an interaction, so that later messages can be sent as its follow-ups. wantsHandsOf is the kind of game
// in which the user asked to see their hand, if any. Their later hands of that game are shown in the channel unasked.
func (s *Sender) Remember(in *chat.Interaction, reply *discord.Reply, wantsHandsOf game.Kind) {
	s.tokens.remember(userInChannel{user: in.User.ID, channel: in.Venue.Channel}, reply, wantsHandsOf)
}

func (ts *tokens) remember(key userInChannel, reply *discord.Reply, wantsHandsOf game.Kind) {
	ts.mu.Lock()
	defer ts.mu.Unlock()

	t, ok := ts.latest.Get(key)
	if !ok {
		t = new(token)
		ts.latest.Add(key, t)
	}

	ts.count++
	t.reply = reply
	t.order = ts.count
	if wantsHandsOf != "" && !slices.Contains(t.wantsHandsOf, wantsHandsOf) {
		t.wantsHandsOf = append(t.wantsHandsOf, wantsHandsOf)
	}
}

// usable lists the interactions of a table's players that can still send a message, newest first.
func (ts *tokens) usable(t game.Public) []*discord.Reply {
	copies := ts.ofPlayers(t)
	slices.SortFunc(copies, func(a, b token) int { return b.order - a.order })

	var replies []*discord.Reply
	for _, candidate := range copies {
		if candidate.reply.MessagesLeft() > 0 {
			replies = append(replies, candidate.reply)
		}
	}
	return replies
}

// ofPlayers returns a copy of each token that a table's players have in its channel.
func (ts *tokens) ofPlayers(t game.Public) []token {
	ts.mu.Lock()
	defer ts.mu.Unlock()

	var copies []token
	for _, player := range t.Players {
		key := userInChannel{user: player.ID, channel: t.Venue.Channel}
		if found, ok := ts.latest.Peek(key); ok {
			copies = append(copies, *found)
		}
	}
	return copies
}

// withTokenFor calls use, under the lock, with the token that a hand's player has in the game's channel. It does
// nothing if the player has no token there.
func (ts *tokens) withTokenFor(dm table.PendingDM, use func(*token)) {
	ts.mu.Lock()
	defer ts.mu.Unlock()

	if t, ok := ts.latest.Peek(userInChannel{user: dm.User, channel: dm.Table.Venue.Channel}); ok {
		use(t)
	}
}

// wantsHands reports whether a hand's player has asked to see a hand in the game's channel.
func (ts *tokens) wantsHands(dm table.PendingDM) (wants bool) {
	ts.withTokenFor(dm, func(t *token) { wants = slices.Contains(t.wantsHandsOf, dm.Table.Kind) })
	return wants
}

// claimForHand returns the interaction through which to show a player a new hand in the channel, or nil if there is
// none. Each hand can be claimed once, so that retrying its DM does not show it again.
func (ts *tokens) claimForHand(dm table.PendingDM) (reply *discord.Reply) {
	ts.withTokenFor(dm, func(t *token) {
		if t.lastHand == idOfHand(dm) || t.reply.MessagesLeft() == 0 {
			return
		}
		t.lastHand = idOfHand(dm)
		t.sawLastHand = false
		reply = t.reply
	})
	return reply
}

// noteSeen records that a hand has been shown to its player in the channel.
func (ts *tokens) noteSeen(dm table.PendingDM) {
	ts.withTokenFor(dm, func(t *token) {
		t.lastHand = idOfHand(dm)
		t.sawLastHand = true
	})
}

// wasSeen reports whether a hand is known to have been shown to its player in the channel.
func (ts *tokens) wasSeen(dm table.PendingDM) (seen bool) {
	ts.withTokenFor(dm, func(t *token) { seen = t.sawLastHand && t.lastHand == idOfHand(dm) })
	return seen
}
