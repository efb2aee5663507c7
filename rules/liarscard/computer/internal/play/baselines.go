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
	return counter.move(newTable(v), v.Auction(), len(v.Hand), liarscard.Count(v.Hand))
}

// Jumper is a sparring partner, against which Hard's styles were tuned. It
// trusts the bidder to hold one more than chance says, jumps as high as it
// dares, and a third of the time does so in the category where it is weaker.
func Jumper(v liarscard.SeatView, rng *rand.Rand) liarscard.Bid {
	a, held := v.Auction(), liarscard.Count(v.Hand)
	raises := a.Raises()
	doubted := liarscard.Bid{Count: a.Standing.Count - 1, Category: a.Standing.Category}
	if len(raises) == 0 || len(v.Bids) > 0 && v.Chance(doubted) < 0.6 {
		return duel.Call
	}
	bid, lying := raises[0], rng.IntN(3) == 0
	for _, b := range raises {
		if b.Category != bid.Category && (held[b.Category] < held[bid.Category]) == lying {
			bid = b
			break
		}
	}
	for bid.Count < a.Cards && v.Chance(liarscard.Bid{Count: bid.Count + 1, Category: bid.Category}) > 0.7 {
		bid.Count++
	}
	return bid
}
