package play

import (
	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/duel"
	"liarsbot/rules/liarscard/internal/odds"
)

// A style is a simple way of playing by the odds. The search predicts an opponent's
// moves by taking the opponent to play in one of a few styles.
type style struct {
	// callBelow is the chance of being true below which the player calls a bid.
	callBelow float64
	// jumpAbove makes the player lift the count of a raise for as long as the bid's
	// chance of being true stays above this value. If jumpAbove is 0, the player never does so.
	jumpAbove float64
	// noise is how often the player makes a stray raise instead of the likeliest raise.
	noise float64
	// prior is the share of opponents who are taken to play in this style, before any bid is seen.
	prior float64
}

// counter is the style of a player who goes strictly by the odds.
var counter = style{callBelow: 0.5, noise: 0.002, prior: 0.46}

// styles lists the ways in which the search expects an opponent to play. The priors add up to 1.
var styles = [...]style{
	counter,
	{callBelow: 0.42, noise: 0.2, prior: 0.19},
	{callBelow: 0.25, noise: 0.4, prior: 0.08},
	{callBelow: 0.6, noise: 0.9, prior: 0.08},
	{callBelow: 0.45, jumpAbove: 0.6, noise: 0.25, prior: 0.08},
	{callBelow: 0.35, jumpAbove: 0.7, noise: 0.4, prior: 0.11},
}

// smallestRaises is the number of ways to raise a bid by one step: in its count,
// in its category, or in both. A stray raise is any one of these.
const smallestRaises = 3

// move returns the usual move of a player of this style who holds a hand of size
// cards. The player calls an unlikely bid, and otherwise makes the likeliest raise.
// The style's noise plays no part here.
func (s *style) move(chances *bidOdds, auction liarscard.Auction, size int, hand *liarscard.Counts) liarscard.Bid {
	if auction.Standing.Count == 0 {
		return s.jump(chances, liarscard.Bid{Count: 1}, size, hand)
	}
	if chances.of(auction.Standing, size, hand) < s.callBelow-odds.Epsilon {
		return duel.Call
	}

	// A bid only gets less likely as its count grows, so the likeliest raise is
	// either the same count in the next category, or the next count in the same category.
	across := nextCategory(auction.Standing)
	up := nextCount(auction.Standing)
	acrossIsLegal := across.Category <= auction.Top
	upIsLegal := up.Count <= auction.Cards

	var raise liarscard.Bid
	switch {
	case !acrossIsLegal && !upIsLegal:
		return duel.Call
	case !acrossIsLegal:
		raise = up
	case !upIsLegal:
		raise = across
	case chances.of(across, size, hand) >= chances.of(up, size, hand)-odds.Epsilon:
		raise = across
	default:
		raise = up
	}
	return s.jump(chances, raise, size, hand)
}

// jump lifts a bid's count as high as a player of this style dares with the given hand.
func (s *style) jump(chances *bidOdds, bid liarscard.Bid, size int, hand *liarscard.Counts) liarscard.Bid {
	for s.jumpAbove > 0 && chances.of(nextCount(bid), size, hand) > s.jumpAbove {
		bid.Count++
	}
	return bid
}

// likelihood returns roughly how likely a player of this style is to make the bid
// with the given hand. The search compares hands and styles by this figure, to
// infer what an opponent holds from what the opponent has bid.
func (s *style) likelihood(
	chances *bidOdds, auction liarscard.Auction, size int, hand *liarscard.Counts, bid liarscard.Bid,
) float64 {
	const (
		blindShare    = 0.6
		informedShare = 0.4
		missPenalty   = 10
	)

	// Even a player who makes a stray raise leans a little towards bids that the hand supports.
	stray := s.noise * (blindShare + informedShare*chances.of(bid, size, hand)) / smallestRaises

	// A stray raise has the count that the style would choose in that category, or
	// one more. Any other count is far less likely, by the square of the distance.
	lowest := liarscard.Bid{Count: max(auction.Standing.Count, 1), Category: bid.Category}
	miss := bid.Count - s.jump(chances, lowest, size, hand).Count
	if miss < 0 || miss > 1 {
		stray /= missPenalty * float64(miss*miss)
	}

	switch s.move(chances, auction, size, hand) {
	case bid:
		return 1 - s.noise + stray
	case duel.Call:
		// To bid at all where the style would call, the player must have strayed twice.
		return stray * s.noise
	}
	return stray
}
