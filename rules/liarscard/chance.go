package liarscard

import "liarsbot/rules/liarscard/internal/odds"

// Chance returns how likely a bid is to be true, going only by the cards that this
// player has seen and taking the other hands to be random.
func (v SeatView) Chance(b Bid) float64 {
	seen := Count(v.Hand, v.Discards)
	unseen := v.Variant.Decks*v.Variant.Deck.Size() - len(v.Hand) - len(v.Discards)
	unseenInCategory := v.Variant.Supply(b.Category) - seen[b.Category]

	inOtherHands := v.Auction().Cards - len(v.Hand)
	needed := b.Count - Count(v.Hand)[b.Category]
	return odds.Draw(unseen, unseenInCategory, inOtherHands).AtLeast(needed)
}

// Bluff reports whether this player has reason to think a bid more likely
// false than true.
func (v SeatView) Bluff(b Bid) bool { return v.Chance(b) < 0.5-odds.Epsilon }
