package table

import (
	"slices"

	"liarsbot/bot/internal/game"
)

// crowdSeat is the only seat of a crowd's game.
const crowdSeat = 0

var vacantSeat = game.Player{Invited: true}

func (t *Table) seating() game.Seating {
	if t.Terms.Crowd {
		return game.Crowd
	}
	return t.description.Seating
}

// DealToCrowd starts a game for the whole channel, with its seat open. The caller holds the seating lock.
func (tx *Tx) DealToCrowd() error {
	if slices.ContainsFunc(tx.manager.InChannel(tx.Request), func(t *Table) bool { return t.seating().Rotating }) {
		return ErrHasCrowd
	}
	return tx.DealTo(vacantSeat)
}

// TakeCrowdSeat gives the asker the seat of a crowd's game, and returns their place in its audience.
// The caller holds the seating lock, and must fail the change if the seat was still someone else's.
func (tx *Tx) TakeCrowdSeat() (game.Member, error) {
	if err := tx.admitAsker(); err != nil {
		return 0, err
	}
	if err := tx.checkRoomInAudience(tx.asker()); err != nil {
		return 0, err
	}

	tx.VacateSeat()
	tx.Players[crowdSeat] = tx.Request.Player
	tx.Audience = slices.Clone(tx.Audience)
	return tx.enterAudience(tx.Request.Player), nil
}

// VacateSeat implements game.Tx.
func (tx *Tx) VacateSeat() {
	// The seat has the latest news of whether its player may speak, which still decides whether they are quoted.
	if seated := tx.Players[crowdSeat]; seated.ID != 0 {
		tx.Audience = slices.Clone(tx.Audience)
		tx.enterAudience(seated)
	}
	tx.Players[crowdSeat] = vacantSeat
	// The next player's cards must not go to this player's DM channel.
	tx.DMs[crowdSeat] = seatDM{}
}

// IsRunBy reports whether the asker may stop a crowd's game, or change how it is played.
func (t *Table) IsRunBy(r Request) bool { return r.Moderator || t.Host == r.Player.ID }

// stopCrowd ends a crowd's game with no result. Nobody has a rating at stake, so even its player may stop it.
func (tx *Tx) stopCrowd() error {
	if !tx.IsRunBy(tx.Request) {
		return ErrNotCrowdsHost
	}
	tx.nextEventBy = tx.asker()
	return tx.callOff()
}
