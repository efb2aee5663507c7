package play

import (
	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/internal/odds"
)

// mostCards is the size of the largest hand in any variant.
const mostCards = 6

// bidOdds works out how likely a bid is to be true in one round, as a player with
// any given hand would reckon it. Each distribution is worked out only once,
// because a search asks for the same few many thousands of times.
type bidOdds struct {
	variant liarscard.Variant
	// cards is the number of cards in all hands together.
	cards int
	// tails caches the distributions. It is indexed by the size of the player's hand,
	// then by the bid's category, then by how many cards of that category the hand holds.
	tails [mostCards + 1][liarscard.Crown + 1][mostCards + 1]odds.Tail
}

func newBidOdds(v liarscard.SeatView) *bidOdds {
	return &bidOdds{variant: v.Variant, cards: v.Auction().Cards}
}

// of returns the chance that a bid is true, for a player who holds a hand of size
// cards and takes all the other hands to be random.
func (o *bidOdds) of(bid liarscard.Bid, size int, hand *liarscard.Counts) float64 {
	held := hand[bid.Category]
	tail := &o.tails[size][bid.Category][held]
	if *tail == nil {
		unseen := o.variant.Decks*o.variant.Deck.Size() - size
		unseenInCategory := o.variant.Supply(bid.Category) - held
		*tail = odds.Draw(unseen, unseenInCategory, o.cards-size)
	}
	return tail.AtLeast(bid.Count - held)
}
