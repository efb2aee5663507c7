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

// Bluffer is the yardstick that Hard was not tuned on, and must never be. Half
// the time it bids as though each of its cards were of the next category, and
// one raise in four is a count higher than it need be. It calls by its real hand.
func Bluffer(v liarscard.SeatView, rng *rand.Rand) liarscard.Bid {
	a, t, held := v.Auction(), newTable(v), liarscard.Count(v.Hand)
	if (style{callBelow: 0.4}).move(t, a, len(v.Hand), held) == duel.Call {
		return duel.Call
	}
	if rng.IntN(2) == 0 {
		truth := held
		for c := range a.Top + 1 {
			held[(c+1)%(a.Top+1)] = truth[c]
		}
	}
	bid := style{}.move(t, a, len(v.Hand), held)
	if bid.Count < a.Cards && rng.IntN(4) == 0 {
		bid.Count++
	}
	return bid
}
