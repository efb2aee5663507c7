package liarscard

import (
	"slices"

	"liarsbot/bot/internal/game"
	engine "liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
)

// Advance deals rounds and plays the computers' moves until the game is over, must pause, or needs a person to move.
func (s *state) Advance(tx game.Tx) error {
	players := tx.Info().Players

	for !tx.Info().Over() {
		switch {
		case s.Game.Phase == engine.Over:
			tx.End(game.Ending{How: game.Finished})

		case !s.hasPersonPlaying(players):
			tx.End(game.Ending{How: game.Abandoned})

		case s.Game.Phase == engine.Dealing:
			// The players are given time to read how the previous round ended.
			if s.Game.Round > 0 && tx.Pause(game.ReadingTime) {
				return nil
			}
			if err := s.dealRound(tx); err != nil {
				return err
			}

		case s.computerToMove(players) != engine.Nobody:
			if s.Game.Phase == engine.Bidding && tx.Pause(game.ThinkingTime) {
				return nil
			}
			if err := s.playComputers(tx); err != nil {
				return err
			}

		default:
			return nil
		}
	}

	s.Game = new(s.Game.Stop())
	return nil
}

// hasPersonPlaying reports whether any person, as opposed to a computer, is still in the game.
func (s *state) hasPersonPlaying(players []game.Player) bool {
	for seat, player := range players {
		if player.ID != 0 && !s.Game.Seats[seat].Out {
			return true
		}
	}
	return false
}

// computerToMove returns the first seat in which the game is waiting for a computer, or engine.Nobody.
func (s *state) computerToMove(players []game.Player) int {
	waiting := s.Status().Waiting
	index := slices.IndexFunc(waiting, func(seat int) bool { return players[seat].Computer > 0 })
	if index < 0 {
		return engine.Nobody
	}
	return waiting[index]
}

func (s *state) dealRound(tx game.Tx) error {
	if s.Game.Round > 0 {
		// The doubts of a round that ended with no call lapse.
		tx.DropChoices()
		tx.NextTurn()
		s.PastRounds = append(s.PastRounds, computer.RoundOf(*s.Game))
	}

	variant := s.Game.Variant
	deck := tx.Shuffle(variant.Deck.Cards(variant.Decks), s.Game.Round+1)
	if err := s.applyResult(s.Game.Deal(deck)); err != nil {
		return err
	}

	for seat, player := range s.Game.Seats {
		if !player.Out {
			tx.SendHand(seat)
		}
	}
	tx.Emit(game.Event{Type: game.Dealt, Number: s.Game.Round})
	return nil
}

// playComputers moves for computers until a person must move or the phase of the game changes. Computers that bid one
// after another therefore share one pause and one message.
func (s *state) playComputers(tx game.Tx) error {
	phase := s.Game.Phase
	for s.Game.Phase == phase {
		seat := s.computerToMove(tx.Info().Players)
		if seat == engine.Nobody {
			return nil
		}
		if err := s.playComputer(tx, seat); err != nil {
			return err
		}
	}
	return nil
}

func (s *state) playComputer(tx game.Tx, seat int) error {
	seatView := s.Game.SeatView(seat)
	if seatView.Phase == engine.Picking {
		return s.discard(tx, seat, s.Level.Discard(seatView, tx.Random()))
	}

	move := s.Level.Move(seatView, tx.Random())
	if isCall(move) {
		return s.call(tx, seat)
	}
	return s.bid(tx, seat, move)
}
