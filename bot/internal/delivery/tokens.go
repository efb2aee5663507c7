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

// tokens keeps each person's newest interaction in a channel, through which a
// game can go on talking for a quarter of an hour. None is ever saved.
type tokens struct {
	mu     sync.Mutex
	people *lru.Cache[[2]chat.ID, *token] // by channel and user
	count  int
}

type token struct {
	reply      *discord.Reply
	order      int
	wantsHands bool       // they have asked for one here
	shown      [2]chat.ID // the game and serial of the last hand that they got this way
}

func newTokens() *tokens {
	people, _ := lru.New[[2]chat.ID, *token](remembered / 2) // the size is a valid one
	return &tokens{people: people}
}

// Remember keeps an interaction's token.
func (s *Sender) Remember(in *chat.Interaction, reply *discord.Reply, wantsHands bool) {
	ts, key := s.tokens, [2]chat.ID{in.Venue.Channel, in.User.ID}
	ts.mu.Lock()
	defer ts.mu.Unlock()
	t, ok := ts.people.Get(key)
	if !ok {
		t = new(token)
		ts.people.Add(key, t)
	}
	ts.count++
	t.reply, t.order, t.wantsHands = reply, ts.count, t.wantsHands || wantsHands
}

// living lists the tokens of a table's players that can still post, newest first.
func (ts *tokens) living(t game.Public) (replies []*discord.Reply) {
	var all []token
	ts.mu.Lock()
	for _, p := range t.Players {
		if found, ok := ts.people.Peek([2]chat.ID{t.Venue.Channel, p.ID}); ok {
			all = append(all, *found)
		}
	}
	ts.mu.Unlock()
	slices.SortFunc(all, func(a, b token) int { return b.order - a.order })
	for _, t := range all {
		if t.reply.MessagesLeft() > 0 {
			replies = append(replies, t.reply)
		}
	}
	return replies
}

// forHand returns the token through which to show a hand unasked, once.
func (ts *tokens) forHand(dm table.PendingDM, takesDMs bool) *discord.Reply {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	hand := [2]chat.ID{dm.Table.ID, chat.ID(dm.Serial)}
	t, ok := ts.people.Peek([2]chat.ID{dm.Table.Venue.Channel, dm.User})
	if !ok || t.shown == hand || takesDMs && !t.wantsHands {
		return nil
	}
	t.shown = hand
	return t.reply
}
