package arena

import (
	"liarsbot/rules/cards"
	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/duel"
	"liarsbot/rules/liarscard/computer/internal/play"
)

// cardsByCategory lists the standard deck's cards of each category.
var cardsByCategory = func() [liarscard.Crown]cards.Pile {
	var piles [liarscard.Crown]cards.Pile
	for _, card := range cards.Standard.Cards(1) {
		category := liarscard.CategoryOf(card)
		piles[category] = append(piles[category], card)
	}
	return piles
}()

// View returns what the player to move would see in a real game, given a duel's
// bids so far and how many cards of each category that player holds.
func View(g *duel.Game, bids []liarscard.Bid, hand liarscard.Counts) liarscard.SeatView {
	mover := duel.PlayerToMove(len(bids))
	view := liarscard.SeatView{
		Public: liarscard.Public{
			Variant: duel.Variant,
			Phase:   liarscard.Bidding,
			Turn:    mover,
			Seats:   []liarscard.PublicSeat{{Cards: g.Sizes[0]}, {Cards: g.Sizes[1]}},
			Bids:    make([]liarscard.Claim, len(bids)),
		},
		Seat: mover,
	}

	for i, bid := range bids {
		view.Bids[i] = liarscard.Claim{Seat: duel.PlayerToMove(i), Bid: bid}
	}
	for category, pile := range cardsByCategory {
		view.Hand = append(view.Hand, pile[:hand[category]]...)
	}
	return view
}

// Policy turns a player who chooses from a seat's view into a duel.Policy, so that
// the player's strength can be worked out exactly instead of sampled.
func Policy(g *duel.Game, choose func(liarscard.SeatView) []duel.Choice) duel.Policy {
	return func(bids []liarscard.Bid, hand liarscard.Counts) []duel.Choice {
		return choose(View(g, bids, hand))
	}
}

// Counter returns the move of play.Counter as a list of one choice, which is the form that Policy takes.
func Counter(v liarscard.SeatView) []duel.Choice {
	return []duel.Choice{{Move: play.Counter(v, nil), Chance: 1}}
}

// Random returns the duel.Policy of play.Random, which makes every legal move equally often.
func Random(g *duel.Game) duel.Policy {
	return func(bids []liarscard.Bid, _ liarscard.Counts) []duel.Choice {
		moves := g.Moves(duel.Standing(bids))
		choices := make([]duel.Choice, len(moves))
		for i, move := range moves {
			choices[i] = duel.Choice{Move: move, Chance: 1 / float64(len(moves))}
		}
		return choices
	}
}

// WinRate returns exactly how often policy a beats policy b, when each opens half the time.
func WinRate(g *duel.Game, a, b duel.Policy) float64 {
	meanEarnings := (g.Value(0, a, b) + g.Value(1, a, b)) / 2
	return 0.5 + meanEarnings/2
}
