package bot

import (
	"sync"

	"liarsbot/bot/internal/chat"
)

// sendQueue keeps each game's messages in order, by letting one teller speak at a
// time. It is no lock on the game: moves go on while a teller waits on Discord.
type sendQueue struct {
	mu      sync.Mutex
	talking map[chat.ID]chan struct{} // closed when the newest teller is done
}

// take waits behind the game's earlier tellers.
func (v *sendQueue) take(game chat.ID) (done func()) {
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
