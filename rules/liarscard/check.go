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
	isSeat := func(i int) bool { return i >= 0 && i < len(g.Seats) }
	switch {
	case g.Variant.Decks == 0 || !slices.Contains([]Phase{Dealing, Picking, Bidding, Over}, g.Phase):
		return errors.New("no such phase or number of decks")
	case !isSeat(g.Turn), g.Winner != Nobody && !isSeat(g.Winner):
		return errors.New("no such seat")
	case g.Caller != Nobody && (!isSeat(g.Caller) || len(g.Bids) == 0 || g.Phase == Picking || g.Phase == Bidding):
		return errors.New("a call that cannot have been made")
	case g.Phase != Over && (g.Seats[g.Turn].Out || g.nextIn(g.Turn+1) == g.Turn):
		return errors.New("nobody is left to move")
	case g.openBidding().Phase != g.Phase:
		return errors.New("nobody is left to discard")
	}
	if err := g.checkHands(); err != nil {
		return err
	}
	a := g.Public().Auction()
	a.Standing = Bid{}
	for _, c := range g.Bids {
		if !isSeat(c.Seat) || a.Check(c.Bid) != nil || g.Seats[c.Seat].Hand == nil {
			return errors.New("a bid that cannot have been made")
		}
		a.Standing = c.Bid
	}
	return nil
}

func (g Game) checkHands() error {
	copies := map[cards.Card]int{}
	for i, s := range g.Seats {
		held := len(s.Hand)
		if g.picking(i) {
			held -= g.Variant.Discards()
		}
		inPlay := !s.Out && (g.Phase == Picking || g.Phase == Bidding)
		if s.Size < 0 || max(s.Size, held) > g.Variant.HandSize() || len(s.Discards) > g.Variant.Discards() ||
			inPlay && held != s.Size || !s.Out && s.Size == 0 || s.Out && g.picking(i) {
			return errors.New("a hand of the wrong size")
		}
		for _, c := range slices.Concat(s.Hand, s.Discards) {
			if copies[c]++; c.Deck() != g.Variant.Deck || copies[c] > g.Variant.Decks {
				return errors.New("a card that the decks do not hold")
			}
		}
	}
	return nil
}
