package play

import (
	"math/rand/v2"

	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/duel"
)

// Random makes any legal move, all equally likely.
func Random(v liarscard.SeatView, rng *rand.Rand) liarscard.Bid {
	moves := v.Auction().Raises()
	if len(v.Bids) > 0 {
		moves = append(moves, duel.Call)
	}
	return moves[rng.IntN(len(moves))]
}

// Counter calls a bid that is more likely false than true, and otherwise makes
// the likeliest raise.
func Counter(v liarscard.SeatView, _ *rand.Rand) liarscard.Bid {
	held := liarscard.Count(v.Hand)
	return counter.move(newBidOdds(v), v.Auction(), len(v.Hand), &held)
}

// Jumper is an opponent that Hard's model of playing styles was tuned against.
// Jumper trusts a bidder to hold one more card of the category than chance
// suggests, and bids as high a count as it dares. A third of the time it bids in
// the category of which it holds fewer cards.
func Jumper(v liarscard.SeatView, rng *rand.Rand) liarscard.Bid {
	auction := v.Auction()
	if jumperCalls(auction, v.Chance) {
		return duel.Call
	}

	held := liarscard.Count(v.Hand)
	lying := rng.IntN(jumperLiesOneIn) == 0
	return jumperBid(auction, v.Chance, &held, lying)
}

const jumperLiesOneIn = 3

// jumperCalls reports whether Jumper calls, given its reckoning of how likely any bid is.
func jumperCalls(auction liarscard.Auction, chance func(liarscard.Bid) float64) bool {
	const callBelow = 0.6

	if len(NearRaises(auction)) == 0 {
		return true
	}
	oneFewer := liarscard.Bid{Count: auction.Standing.Count - 1, Category: auction.Standing.Category}
	return auction.Standing.Count > 0 && chance(oneFewer) < callBelow
}

// jumperBid returns the bid that Jumper makes if it does not call.
func jumperBid(
	auction liarscard.Auction, chance func(liarscard.Bid) float64, hand *liarscard.Counts, lying bool,
) liarscard.Bid {
	const jumpAbove = 0.7

	raises := NearRaises(auction)
	bid := raises[0]
	for _, raise := range raises {
		weaker := hand[raise.Category] < hand[bid.Category]
		if raise.Category != bid.Category && weaker == lying {
			bid = raise
			break
		}
	}

	for bid.Count < auction.Cards && chance(nextCount(bid)) > jumpAbove {
		bid.Count++
	}
	return bid
}

// Bluffer is an opponent that Hard must never be tuned against, so that it stays
// a fair test of Hard's strength. Half the time Bluffer bids as though each of its
// cards were of the next category, and one raise in four is a count higher than
// it need be. Bluffer decides whether to call by its real hand.
func Bluffer(v liarscard.SeatView, rng *rand.Rand) liarscard.Bid {
	const (
		callBelow    = 0.4
		pretendOneIn = 2
		overbidOneIn = 4
	)

	auction := v.Auction()
	chances := newBidOdds(v)
	held := liarscard.Count(v.Hand)
	wary := style{callBelow: callBelow}
	if wary.move(chances, auction, len(v.Hand), &held) == duel.Call {
		return duel.Call
	}

	if rng.IntN(pretendOneIn) == 0 {
		held = shiftedUp(held, auction.Top)
	}
	neverCalls := style{callBelow: 0}
	bid := neverCalls.move(chances, auction, len(v.Hand), &held)
	if bid.Count < auction.Cards && rng.IntN(overbidOneIn) == 0 {
		bid.Count++
	}
	return bid
}

// shiftedUp moves each card of a hand into the next category. Cards of the top category become Low.
func shiftedUp(hand liarscard.Counts, top liarscard.Category) liarscard.Counts {
	var shifted liarscard.Counts
	for category := range top + 1 {
		shifted[(category+1)%(top+1)] = hand[category]
	}
	return shifted
}
