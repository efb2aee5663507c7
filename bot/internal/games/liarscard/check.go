package liarscard

import (
	"errors"
	"fmt"
	"slices"

	"liarsbot/bot/internal/game"
	engine "liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
)

// Check returns an error if a state that was read from a file cannot be played on, or if the table's unsent events
// cannot be announced.
func (s *state) Check(info game.Info, unsent []game.Event) error {
	if info.Practice() && !s.Level.Valid() {
		return errors.New("the computers have an unknown level")
	}
	if s.Game == nil && !info.Dealt() {
		return s.Variant.Check(max(len(info.Players), engine.MinSeats))
	}
	if err := s.checkAgreesWithTable(info); err != nil {
		return err
	}

	for _, e := range unsent {
		if e.Type != eventCall {
			continue
		}
		detail := game.DetailOf[eventDetail](e)
		if err := s.checkUnsentCall(info, detail.Showdown); err != nil {
			return err
		}
		if slices.ContainsFunc(detail.Doubts, func(d doubt) bool { return !info.HasMember(d.Member) }) {
			return errors.New("an unsent call has a doubt by nobody")
		}
	}
	for _, round := range s.PastRounds {
		if err := checkPastRound(info, round); err != nil {
			return err
		}
	}
	return s.Game.Check()
}

func (s *state) checkAgreesWithTable(info game.Info) error {
	players := len(info.Players)
	switch {
	case s.Game == nil:
		return errors.New("the table has been dealt, but has no cards")
	case !info.Dealt():
		return errors.New("the table is a lobby, but has cards")
	case len(s.Game.Seats) != players:
		return fmt.Errorf("the deal has %d seats for %d players", len(s.Game.Seats), players)
	case len(s.Bluffs) != players:
		return fmt.Errorf("there are %d counts of bluffs for %d players", len(s.Bluffs), players)
	case len(s.Doubts) > len(info.Audience):
		return fmt.Errorf("there are %d scores for doubts in an audience of %d", len(s.Doubts), len(info.Audience))
	case info.Over() && s.Game.Phase != engine.Over:
		return errors.New("the table has ended, but its cards are still in play")
	case !info.Over() && s.Game.Phase == engine.Over:
		return errors.New("the table is open, but its play has ended")
	case s.Game.Round == 0:
		return errors.New("the table has been dealt, but has no first round")
	}
	return nil
}

func (s *state) checkUnsentCall(info game.Info, showdown *engine.Showdown) error {
	players := len(info.Players)
	switch {
	case showdown == nil:
		return errors.New("an unsent call has no showdown")
	case len(showdown.Hands) != players:
		return fmt.Errorf("an unsent call shows %d hands for %d players", len(showdown.Hands), players)
	case !info.HasSeat(showdown.Caller):
		return errors.New("an unsent call was made from a seat that does not exist")
	case !info.HasSeat(showdown.Claim.Seat):
		return errors.New("an unsent call challenges a seat that does not exist")
	case len(slices.Concat(showdown.Hands...)) > players*s.Game.Variant.HandSize():
		return errors.New("an unsent call shows more cards than the players can hold")
	}
	return nil
}

func checkPastRound(info game.Info, round computer.Round) error {
	players := len(info.Players)
	switch {
	case len(round.Hands) != players:
		return fmt.Errorf("a past round has %d hands for %d players", len(round.Hands), players)
	case round.Discards != nil && len(round.Discards) != players:
		return fmt.Errorf("a past round has %d sets of discards for %d players", len(round.Discards), players)
	case round.Caller != engine.Nobody && !info.HasSeat(round.Caller):
		return errors.New("a past round has a call from a seat that does not exist")
	}

	for _, claim := range round.Bids {
		if !info.HasSeat(claim.Seat) {
			return errors.New("a past round has a bid from a seat that does not exist")
		}
	}
	return nil
}
