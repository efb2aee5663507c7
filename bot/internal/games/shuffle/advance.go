package shuffle

import "liarsbot/bot/internal/game"

// pauseBeforeComputerDraws lets the player read the last verdict, which is shorter than other games' reveals.
const pauseBeforeComputerDraws = game.ReadingTime / 2

// Advance makes the computer's moves, and ends the game after its last card. It returns when the game is over, is
// paused, or is waiting for a person.
func (s *state) Advance(tx game.Tx) error {
	for !tx.Info().Over() {
		if s.Game.Public().Left() == 0 {
			tx.End(game.Ending{How: game.Finished})
			return nil
		}

		if s.Shuffling {
			if tx.Pause(game.ThinkingTime) {
				return nil
			}
			s.Shuffling = false
			tx.NextTurn()
			tx.Emit(game.Event{Type: eventShuffled})
		}

		if !tx.Info().Players[s.seatToMove()].IsComputer() {
			return nil
		}
		if s.pauseForComputer(tx) {
			return nil
		}
		if err := s.moveForComputer(tx); err != nil {
			return err
		}
	}
	return nil
}

// pauseForComputer asks for the pause that comes before the computer's move, and reports whether the game must wait.
func (s *state) pauseForComputer(tx game.Tx) bool {
	if s.seatToMove() == decider {
		return tx.Pause(game.ThinkingTime)
	}
	if s.cardsGuessed() == 0 {
		// Before the first draw there is no verdict to read.
		return false
	}
	return tx.Pause(pauseBeforeComputerDraws)
}

func (s *state) moveForComputer(tx game.Tx) error {
	if s.seatToMove() == liar {
		return s.draw(tx, liar)
	}
	return s.guess(tx, decider, s.computerGuess(tx.Random()))
}
