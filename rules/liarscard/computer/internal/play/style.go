package play

import (
	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/duel"
	"liarsbot/rules/liarscard/internal/odds"
)

// mostCards is the largest hand in any variant.
const mostCards = 6

// A table answers, for any seat's hand, how likely a bid is. It works out each
// distribution once, since a search asks many thousands of times.
type table struct {
	variant liarscard.Variant
	cards   int
	tails   [mostCards + 1][liarscard.Crown + 1][mostCards + 1]odds.Tail // by hand size, category, cards held
}

func newTable(v liarscard.SeatView) *table {
	return &table{variant: v.Variant, cards: v.Auction().Cards}
}

func (t *table) chance(b liarscard.Bid, size int, hand *liarscard.Counts) float64 {
	held := hand[b.Category]
	tail := &t.tails[size][b.Category][held]
	if *tail == nil {
		*tail = odds.Draw(t.variant.Decks*t.variant.Deck.Size()-size, t.variant.Supply(b.Category)-held, t.cards-size)
	}
	return tail.AtLeast(b.Count - held)
}

// A style is a way of playing the odds, and the search's model of an opponent.
type style struct {
	callBelow float64 // the chance under which it calls a bid
	jumpAbove float64 // it lifts the count while the chance stays above this; 0 never jumps
	noise     float64 // how often a raise is not the likeliest one
	prior     float64 // the share of opponents taken to play so
}

var counter = style{callBelow: 0.5, noise: 0.002, prior: 0.46}

var styles = [...]style{
	counter,
	{callBelow: 0.42, noise: 0.2, prior: 0.19},
	{callBelow: 0.25, noise: 0.4, prior: 0.08},
	{callBelow: 0.6, noise: 0.9, prior: 0.08},
	{callBelow: 0.45, jumpAbove: 0.6, noise: 0.25, prior: 0.08},
	{callBelow: 0.35, jumpAbove: 0.7, noise: 0.4, prior: 0.11},
}

// move is what the style does, noise apart.
func (s style) move(t *table, a liarscard.Auction, size int, hand liarscard.Counts) liarscard.Bid {
	if a.Standing.Count == 0 {
		return s.jump(t, liarscard.Bid{Count: 1}, size, hand)
	}
	if t.chance(a.Standing, size, &hand) < s.callBelow-odds.Epsilon {
		return duel.Call
	}
	// A bid only gets less likely as its count grows, so two are worth a look.
	across, up := a.Standing, a.Standing
	across.Category++
	up.Count++
	switch canCross, canRise := across.Category <= a.Top, up.Count <= a.Cards; {
	case canCross && (!canRise || t.chance(across, size, &hand) >= t.chance(up, size, &hand)-odds.Epsilon):
		return s.jump(t, across, size, hand)
	case canRise:
		return s.jump(t, up, size, hand)
	}
	return duel.Call
}

func (s style) jump(t *table, b liarscard.Bid, size int, hand liarscard.Counts) liarscard.Bid {
	for s.jumpAbove > 0 && t.chance(liarscard.Bid{Count: b.Count + 1, Category: b.Category}, size, &hand) > s.jumpAbove {
		b.Count++
	}
	return b
}

// likelihood is how likely the style is to make that bid with that hand.
func (s style) likelihood(t *table, a liarscard.Auction, size int, hand liarscard.Counts, bid liarscard.Bid) float64 {
	// Even a stray bid leans a little towards the cards behind it.
	stray := s.noise * (0.6 + 0.4*t.chance(bid, size, &hand)) / 3
	least := liarscard.Bid{Count: max(a.Standing.Count, 1), Category: bid.Category}
	if miss := bid.Count - s.jump(t, least, size, hand).Count; miss < 0 || miss > 1 {
		stray /= 10 * float64(miss*miss)
	}
	switch s.move(t, a, size, hand) {
	case bid:
		return 1 - s.noise + stray
	case duel.Call:
		return stray * s.noise
	}
	return stray
}
