package delivery

import (
	"context"
	"sync"

	"liarsbot/bot/internal/chat"
)

// sendQueue keeps each game's messages in order, by letting only one of the game's batches
// work at a time. It does not lock the game: players can move while a batch waits for Discord.
type sendQueue struct {
	mu sync.Mutex
	// lastByGame holds the place at the back of each game's queue. A game with no batch has no entry.
	lastByGame map[chat.ID]*place
}

// A place is one batch's position in its game's queue.
type place struct {
	// finished is closed when the batch leaves the queue.
	finished chan struct{}
	// wanted is cancelled when a newer batch takes over this batch's events.
	wanted context.Context
	// supersede cancels wanted.
	supersede context.CancelFunc
}

func newSendQueue() *sendQueue {
	return &sendQueue{lastByGame: map[chat.ID]*place{}}
}

// enter waits until the game's earlier batches have finished. The caller must call leave when
// its own batch has finished, and should stop waiting for rate limits once wanted is cancelled.
//
// The earlier batches may be stuck behind a rate limit. A batch with a trigger can send their
// events as well as its own without that wait, by answering its interaction. So a batch with
// a trigger cancels the wanted context of every batch ahead of it.
func (q *sendQueue) enter(game chat.ID, hasTrigger bool) (wanted context.Context, leave func()) {
	mine, ahead := q.join(game, hasTrigger)
	if ahead != nil {
		if hasTrigger {
			ahead.supersede()
		}
		<-ahead.finished
	}
	return mine.wanted, func() { q.leave(game, mine) }
}

// join adds a place at the back of a game's queue. ahead is the place in front of it, or nil.
func (q *sendQueue) join(game chat.ID, hasTrigger bool) (mine, ahead *place) {
	q.mu.Lock()
	defer q.mu.Unlock()

	ahead = q.lastByGame[game]
	mine = &place{finished: make(chan struct{})}
	if ahead == nil || hasTrigger {
		mine.wanted, mine.supersede = context.WithCancel(context.Background())
	} else {
		// The two batches share a context, so that the next batch with a trigger cancels both with one call.
		mine.wanted, mine.supersede = ahead.wanted, ahead.supersede
	}
	q.lastByGame[game] = mine
	return mine, ahead
}

// leave lets the game's next batch begin.
func (q *sendQueue) leave(game chat.ID, mine *place) {
	q.mu.Lock()
	defer q.mu.Unlock()

	close(mine.finished)
	if q.lastByGame[game] == mine {
		delete(q.lastByGame, game)
	}
}
