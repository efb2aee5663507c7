package liarscard

import "liarsbot/rules/liarscard/internal/odds"

// Chance is how likely a bid is to be true, going only by the cards that this
// player has seen and taking the other hands to be random.
func (v SeatView) Chance(b Bid) float64 {
	pool := v.Variant.Decks*v.Variant.Deck.Size() - len(v.Hand) - len(v.Discards)
	good := v.Variant.Supply(b.Category) - Count(v.Hand, v.Discards)[b.Category]
	return odds.Draw(pool, good, v.Auction().Cards-len(v.Hand)).AtLeast(b.Count - Count(v.Hand)[b.Category])
}

// Bluff reports whether this player has reason to think a bid more likely
// false than true.
func (v SeatView) Bluff(b Bid) bool { return v.Chance(b) < 0.5-odds.Epsilon }
