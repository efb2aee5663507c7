package delivery

import (
	"context"
	"sync"

	"liarsbot/bot/internal/chat"
)

// sendQueue keeps each game's messages in order, by letting one sender work at a
// time. It is no lock on the game: moves go on while a sender waits on Discord.
type sendQueue struct {
	mu     sync.Mutex
	newest map[chat.ID]*sender
}

type sender struct {
	done      chan struct{}
	wanted    context.Context
	supersede context.CancelFunc
}

// take waits behind the game's earlier senders. One that has a trigger ends their
// wanted, since it can send all that they have not without waiting on a rate limit.
func (q *sendQueue) take(game chat.ID, hasTrigger bool) (wanted context.Context, done func()) {
	mine := &sender{done: make(chan struct{})}
	q.mu.Lock()
	if q.newest == nil {
		q.newest = map[chat.ID]*sender{}
	}
	ahead := q.newest[game]
	if q.newest[game] = mine; ahead == nil || hasTrigger {
		mine.wanted, mine.supersede = context.WithCancel(context.Background())
	} else {
		mine.wanted, mine.supersede = ahead.wanted, ahead.supersede
	}
	q.mu.Unlock()
	if ahead != nil {
		if hasTrigger {
			ahead.supersede()
		}
		<-ahead.done
	}
	return mine.wanted, func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		if close(mine.done); q.newest[game] == mine {
			delete(q.newest, game)
		}
	}
}
