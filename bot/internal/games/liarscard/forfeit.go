package liarscard

import (
	"errors"

	"liarsbot/bot/internal/game"
	engine "liarsbot/rules/liarscard"
)

// Forfeit puts out the players who have left, been kicked or run out of time. Running out of time costs less in two
// cases: a late discard is made for the player, and a first missed turn in a match loses only the round.
func (s *state) Forfeit(tx game.Tx, why game.EventType, seats ...int) error {
	if why == game.TimedOut {
		if s.Game.Phase == engine.Picking {
			return s.discardForLatePlayers(tx, seats)
		}
		if s.Variant.Match && !s.MissedLastTurn.has(seats[0]) {
			return s.loseRoundOnTime(tx, seats[0])
		}
	}
	return s.putOut(tx, why, seats)
}

// discardForLatePlayers throws away the last two cards that were dealt to each of the seats.
func (s *state) discardForLatePlayers(tx game.Tx, seats []int) error {
	tx.NextTurn()
	for _, seat := range seats {
		tx.Emit(game.Event{Type: eventLateDiscard, Seat: seat})

		cardsKept := s.Game.Seats[seat].Size
		if err := s.discard(tx, seat, []int{cardsKept, cardsKept + 1}); err != nil {
			// The refusal is replaced by a plain error, because the fault lies with the bot and not with a player.
			return errors.New("a late discard was refused")
		}
	}
	return nil
}

func (s *state) loseRoundOnTime(tx game.Tx, seat int) error {
	if err := s.applyResult(s.Game.LoseRound(seat)); err != nil {
		return err
	}
	s.MissedLastTurn.add(seat)

	detail := eventDetail{LoserIsOut: s.Game.Seats[seat].Out}
	tx.NextTurn()
	tx.Emit(game.Event{Type: eventMissedTurn, Seat: seat, Detail: game.Detail(detail)})
	return nil
}

func (s *state) putOut(tx game.Tx, why game.EventType, seats []int) error {
	before := s.Game
	if err := s.applyResult(s.Game.Forfeit(seats...)); err != nil {
		return err
	}

	// A new turn restarts the timer, so a new turn begins only if the game is waiting for something different.
	// Otherwise the player to move would gain time whenever another player left.
	phaseChanged := s.Game.Phase != before.Phase
	bidderChanged := s.Game.Phase == engine.Bidding && s.Game.Turn != before.Turn
	if phaseChanged || bidderChanged {
		tx.NextTurn()
	}

	for _, seat := range seats {
		tx.Emit(game.Event{Type: why, Seat: seat})
	}
	return nil
}
