package delivery

import (
	"sync"

	"liarsbot/bot/internal/chat"
)

// sendQueue keeps each game's messages in order, by letting one sender work at a
// time. It is no lock on the game: moves go on while a sender waits on Discord.
type sendQueue struct {
	mu     sync.Mutex
	newest map[chat.ID]chan struct{} // closed when the newest sender is done
}

// take waits behind the game's earlier senders.
func (v *sendQueue) take(game chat.ID) (done func()) {
	mine := make(chan struct{})
	v.mu.Lock()
	if v.newest == nil {
		v.newest = map[chat.ID]chan struct{}{}
	}
	ahead := v.newest[game]
	v.newest[game] = mine
	v.mu.Unlock()
	if ahead != nil {
		<-ahead
	}
	return func() {
		v.mu.Lock()
		defer v.mu.Unlock()
		if close(mine); v.newest[game] == mine {
			delete(v.newest, game)
		}
	}
}
