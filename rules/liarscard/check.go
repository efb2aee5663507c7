package liarscard

import (
	"errors"
	"slices"

	"liarsbot/rules/cards"
)

// Check reports whether a Game from outside, such as a file, is safe to play on.
func (g Game) Check() error {
	if err := g.Variant.Check(len(g.Seats)); err != nil {
		return err
	}

	knownPhase := slices.Contains([]Phase{Dealing, Picking, Bidding, Over}, g.Phase)
	if !knownPhase || g.Variant.Decks == 0 {
		return errors.New("no such phase or number of decks")
	}

	knownWinner := g.Winner == Nobody || g.isSeat(g.Winner)
	if !knownWinner || !g.isSeat(g.Turn) {
		return errors.New("no such seat")
	}

	possibleCall := g.isSeat(g.Caller) && len(g.Bids) > 0 && !g.roundUnderWay()
	if g.Caller != Nobody && !possibleCall {
		return errors.New("a call that cannot have been made")
	}

	stuck := g.Seats[g.Turn].Out || g.lastOneIn(g.Turn)
	if stuck && g.Phase != Over {
		return errors.New("nobody is left to move")
	}
	if g.openBidding().Phase != g.Phase {
		return errors.New("nobody is left to discard")
	}

	if err := g.checkHands(); err != nil {
		return err
	}
	return g.checkBids()
}

func (g Game) isSeat(seat int) bool { return seat >= 0 && seat < len(g.Seats) }

func (g Game) roundUnderWay() bool { return g.Phase == Picking || g.Phase == Bidding }

// checkHands makes sure that every hand is of a possible size, and that the decks
// could have supplied all the cards held and discarded.
func (g Game) checkHands() error {
	copies := map[cards.Card]int{}
	for seat, s := range g.Seats {
		if !g.possibleHandSize(seat) {
			return errors.New("a hand of the wrong size")
		}

		for _, card := range slices.Concat(s.Hand, s.Discards) {
			copies[card]++
			if card.Deck() != g.Variant.Deck || copies[card] > g.Variant.Decks {
				return errors.New("a card that the decks do not hold")
			}
		}
	}
	return nil
}

// possibleHandSize reports whether play could have left a seat with as many cards as it has.
func (g Game) possibleHandSize(seat int) bool {
	s := g.Seats[seat]
	kept := len(s.Hand)
	if g.picking(seat) {
		kept -= g.Variant.Discards()
	}

	switch {
	case s.Size < 0 || s.Size > g.Variant.HandSize():
		return false
	case kept > g.Variant.HandSize():
		return false
	case len(s.Discards) > g.Variant.Discards():
		return false
	case s.Out:
		return !g.picking(seat)
	case s.Size == 0:
		return false
	case g.roundUnderWay():
		return kept == s.Size
	}
	return true
}

// checkBids replays the round's bids, to make sure that each was legal and came from a seat with cards.
func (g Game) checkBids() error {
	auction := g.Public().Auction()
	auction.Standing = Bid{}
	for _, claim := range g.Bids {
		dealtIn := g.isSeat(claim.Seat) && g.Seats[claim.Seat].Hand != nil
		if !dealtIn || auction.Check(claim.Bid) != nil {
			return errors.New("a bid that cannot have been made")
		}
		auction.Standing = claim.Bid
	}
	return nil
}
