package table

import (
	"time"

	"liarsbot/bot/internal/game"
)

// staleTable is how long a game with no timer must stand still before anyone may stop it.
const staleTable = 24 * time.Hour

func (tx *Tx) hasAuthority() bool {
	return tx.Request.Moderator || !tx.Dealt() && tx.Host == tx.Request.Player.ID
}

// Kick takes another player's seat away, for good.
func (tx *Tx) Kick(user ID) error {
	switch {
	case user == tx.Request.Player.ID:
		return tx.Leave()
	case !tx.hasAuthority():
		return ErrMayNotKick
	case !tx.holdsSeat(user) && !tx.hasScore(user):
		return ErrTheyAreNotHere
	}
	tx.Kicked = append(tx.Kicked, user)
	return tx.expel(user)
}

// expel takes a seat away by the asker's authority, from which they gain nothing.
func (tx *Tx) expel(user ID) error {
	tx.by, tx.subject = tx.Request.Player.ID, user
	if !tx.holdsSeat(user) {
		tx.sitOut(game.Player{ID: user})
		tx.Emit(game.Event{Type: game.Removed})
		return nil
	}
	if tx.Void = tx.Void || tx.Dealt() && tx.playing(tx.by); tx.description.Seating == game.Duel {
		tx.Emit(game.Event{Type: game.Removed})
	}
	return tx.remove(tx.SeatOf(user), game.Kicked)
}

// Stop ends a game with no result. A player cannot escape a ranked game this way,
// unless another has kept them waiting.
func (tx *Tx) Stop() error {
	by := tx.Request.Player.ID
	stale := tx.Dealt() && tx.Terms.Timer() == 0 && tx.now.Sub(tx.Since.Time()) >= staleTable
	keptWaiting := stale && tx.playing(by) && !tx.Public().WaitsOn(by) && tx.description.Seating == game.Hosted
	switch {
	case !stale && !tx.hasAuthority():
		return ErrMayNotStop
	case tx.Dealt() && !tx.Practice() && (tx.IsSeated(by) && !tx.Void || tx.hasScore(by)) && !keptWaiting:
		return ErrOwnGame
	}
	if tx.by = by; tx.BetweenRounds() {
		return tx.endSeries()
	}
	return ending(game.Stopped)(tx)
}
