package table

import (
	"time"

	"liarsbot/bot/internal/game"
)

// staleAfter is how long a game with no timer must stand still before anyone may stop it.
const staleAfter = 24 * time.Hour

// askerHasAuthority reports whether the asker is a moderator, or is the host of a game that is not yet dealt.
func (tx *Tx) askerHasAuthority() bool {
	hostsLobby := !tx.Dealt() && tx.Host == tx.asker()
	return tx.Request.Moderator || hostsLobby
}

// Kick takes another player's seat away, and keeps them out of this game and its rematches.
func (tx *Tx) Kick(user ID) error {
	if user == tx.asker() {
		return tx.Leave()
	}
	if !tx.askerHasAuthority() {
		return ErrMayNotKick
	}
	if !tx.holdsSeat(user) && !tx.isInRecord(user) {
		return ErrTheyAreNotHere
	}
	tx.Kicked = append(tx.Kicked, user)
	return tx.expel(user)
}

// expel takes a user out of the game on the asker's authority. If the asker is
// playing, the game becomes void, so that nobody can win by removing an opponent.
func (tx *Tx) expel(user ID) error {
	tx.nextEventBy = tx.asker()
	tx.nextEventSubject = user
	if !tx.holdsSeat(user) {
		tx.depart(user)
		tx.Emit(game.Event{Type: game.Removed})
		return nil
	}

	if tx.Dealt() && tx.isPlaying(tx.asker()) {
		tx.Void = true
	}
	if tx.description.Seating.FixedSeats > 0 {
		// The game is about to end, and its ending would not say that anyone was removed.
		tx.Emit(game.Event{Type: game.Removed})
	}
	return tx.unseat(tx.SeatOf(user), game.Kicked)
}

// Stop ends a game with no result.
func (tx *Tx) Stop() error {
	if !tx.isStale() && !tx.askerHasAuthority() {
		return ErrMayNotStop
	}
	if tx.hasResultAtStake(tx.asker()) && !tx.wasKeptWaiting(tx.asker()) {
		return ErrOwnGame
	}

	tx.nextEventBy = tx.asker()
	return tx.callOff()
}

// callOff ends a game with no result or, between two rounds, ends its competition.
func (tx *Tx) callOff() error {
	if tx.BetweenRounds() {
		tx.EndCompetition()
		return nil
	}
	tx.End(game.Ending{How: game.Stopped})
	return nil
}

// isStale reports whether a dealt game with no timer has stood still for so long that anyone may stop it.
func (tx *Tx) isStale() bool {
	return tx.Dealt() && tx.Terms.Timer() == 0 && tx.now.Sub(tx.Since.Time()) >= staleAfter
}

// hasResultAtStake reports whether stopping the game could spare a user a loss.
func (t *Table) hasResultAtStake(user ID) bool {
	if !t.Dealt() || t.Practice() {
		return false
	}
	if t.isInRecord(user) {
		return true
	}
	return t.IsSeated(user) && !t.Void
}

// wasKeptWaiting reports whether a user is playing in a stale game that waits
// for someone else, and that keeps any other game from starting in its channel.
func (tx *Tx) wasKeptWaiting(user ID) bool {
	if !tx.description.Seating.OnePerChannel {
		return false
	}
	return tx.isStale() && tx.isPlaying(user) && !tx.Public().WaitsOn(user)
}
