package shuffle

import (
	"errors"
	"fmt"
	"slices"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/localtime"
	"liarsbot/rules/liarsshuffle"
)

// Check returns an error if a state that was read from a file cannot be played on, or if the table's unsent events
// cannot be announced. It also restores computerDecides, which is not saved.
func (s *state) Check(info game.Info, unsent []game.Event) error {
	s.computerDecides = info.Players[decider].IsComputer()

	if info.Practice() && !s.Level.valid() {
		return errors.New("the computer has an unknown level")
	}
	if info.Terms.Seconds != 0 {
		return errors.New("the table has a turn timer, which a Shuffle never has")
	}
	for seat := range seatCount {
		if err := checkRitual(s.ritualOf(seat)); err != nil {
			return err
		}
	}

	isLobby := s.Game == nil && !info.Dealt()
	if isLobby {
		return nil
	}

	if err := s.checkAgreesWithTable(info); err != nil {
		return err
	}
	for _, e := range unsent {
		if err := checkUnsentEvent(e, *s.Game, s.Lines); err != nil {
			return err
		}
	}
	for _, spoken := range s.Lines {
		if err := spoken.check(cardsDrawn(*s.Game)); err != nil {
			return err
		}
	}
	return s.Game.Check()
}

func checkRitual(r ritual) error {
	// A player can turn nudges off without ever having chosen a time and a zone.
	wasNeverSet := r == ritual{Off: r.Off}
	if wasNeverSet {
		return nil
	}

	if _, ok := localtime.Zone(r.Zone); !ok {
		return errors.New("a ritual has an unknown time zone")
	}
	if !r.TimeOfDay.Valid() {
		return errors.New("a ritual has an impossible time of day")
	}
	return nil
}

func (s *state) checkAgreesWithTable(info game.Info) error {
	switch {
	case s.Game == nil:
		return errors.New("the table has been dealt, but has no cards")
	case !info.Dealt():
		return errors.New("the table is a lobby, but has cards")
	case !info.Over() && s.cardsGuessed() == len(s.Game.Deck):
		return errors.New("the table is open, but every card has been guessed")
	case s.CoinGuesses < 0 || s.CoinGuesses > s.cardsGuessed():
		return errors.New("a coin made an impossible number of the guesses")
	}
	return nil
}

// checkUnsentEvent returns an error if an event refers to a card or a line that the game does not have.
func checkUnsentEvent(e game.Event, g liarsshuffle.Game, lines []line) error {
	var highest int
	switch e.Type {
	case eventDrew:
		highest = cardsDrawn(g)
	case eventGuessed:
		highest = len(g.Right)
	case eventSaid:
		highest = len(lines)
	default:
		return nil
	}

	if e.Number < 1 || e.Number > highest {
		return fmt.Errorf("an unsent %q event has the number %d, but the game has only %d", e.Type, e.Number, highest)
	}
	return nil
}

func (spoken line) check(drawn int) error {
	switch {
	case spoken.Card < 1 || spoken.Card > drawn:
		return errors.New("a line is about a card that has not been drawn")
	case spoken.Seat != liar && spoken.Seat != decider:
		return errors.New("a line was said from a seat that does not exist")
	case spoken.Manner != liarsshuffle.OwnWords && !slices.Contains(stockManners, spoken.Manner):
		return errors.New("a line has an unknown manner")
	}
	return nil
}

func cardsDrawn(g liarsshuffle.Game) int {
	if g.Drawn {
		return len(g.Right) + 1
	}
	return len(g.Right)
}
