package table

import (
	"slices"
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
	if !tx.canExpel(user) {
		return ErrTheyAreNotHere
	}
	return tx.expel(user)
}

// canExpel reports whether a user has anything left to lose here: a seat, or a place in a competition that is still on.
func (t *Table) canExpel(user ID) bool {
	hasPlace := t.IsOpen() && t.isInRecord(user) && !slices.Contains(t.Kicked, user)
	return t.holdsSeat(user) || hasPlace
}

// wasDealtIn reports whether a user was dealt cards in this game or an earlier round, even if they have left since.
func (t *Table) wasDealtIn(user ID) bool {
	isUser := func(p game.Player) bool { return p.ID == user }
	return slices.ContainsFunc(t.everyoneDealtIn(), isUser)
}

// everyoneDealtIn lists this game's players, and then those who played only earlier rounds of its competition.
func (t *Table) everyoneDealtIn() []game.Player {
	if !t.Dealt() {
		return nil
	}
	players := slices.DeleteFunc(slices.Clone(t.Players), isInvited)
	if t.record == nil {
		return players
	}
	for _, p := range t.record.Players() {
		if !slices.ContainsFunc(players, p.Is) {
			players = append(players, p)
		}
	}
	return players
}

// expel takes a user out of the game, its later rounds and its rematches, on the asker's authority. Every kick,
// ban and erasure of another player comes here. If both were dealt in, the asker could gain by it, so nothing counts.
func (tx *Tx) expel(user ID) error {
	tx.Kicked = append(tx.Kicked, user)
	tx.nextEventBy = tx.asker()
	tx.nextEventSubject = user

	mayGain := tx.wasDealtIn(tx.asker()) && tx.wasDealtIn(user)
	if mayGain && !tx.Over() {
		tx.Void = true
	}
	if mayGain && tx.InCompetition() {
		tx.Competition.Void = true
	}

	if !tx.holdsSeat(user) {
		tx.depart(user)
		tx.Emit(game.Event{Type: game.Removed})
		if mayGain && tx.BetweenRounds() {
			tx.EndCompetition()
		}
		return nil
	}

	if tx.seating().FixedSeats > 0 {
		// The game is about to end, and its ending would not say that anyone was removed.
		tx.Emit(game.Event{Type: game.Removed})
	}
	return tx.unseat(tx.SeatOf(user), game.Kicked)
}

// Stop ends a game with no result.
func (tx *Tx) Stop() error {
	if tx.seating().Rotating {
		return tx.stopCrowd()
	}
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
	if t.isInRecord(user) && !t.Competition.Void {
		return true
	}
	return t.IsSeated(user) && !t.Void
}

// wasKeptWaiting reports whether a user is playing in a stale game that waits
// for someone else, and that keeps any other game from starting in its channel.
func (tx *Tx) wasKeptWaiting(user ID) bool {
	if !tx.seating().OnePerChannel {
		return false
	}
	return tx.isStale() && tx.isPlaying(user) && !tx.Public().WaitsOn(user)
}
