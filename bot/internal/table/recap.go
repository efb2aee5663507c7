package table

import (
	"time"

	"liarsbot/bot/internal/game"
)

// recapGap is the least time between two recaps of one turn, so that several people asking cause one post.
const recapGap = 10 * time.Second

// Recap posts a game again, at the bottom of its channel.
func (tx *Tx) Recap() error {
	if tx.Over() {
		return ErrBetweenRounds
	}
	if tx.now.Sub(tx.Recapped.Time()) < recapGap {
		return ErrJustShown
	}
	tx.Recapped = game.InstantOf(tx.now)
	tx.Emit(game.Event{Type: game.Recap})
	return nil
}
