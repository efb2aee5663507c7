package computer

import (
	"cmp"
	"slices"

	"liarsbot/rules/cards"
	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/play"
)

// Verdict is one move of a round, judged afterwards.
type Verdict struct {
	Seat int
	// Call is true if the move was a call, and false if it was a bid.
	Call bool
	// Bid is the bid that the player made, or the bid that the player called a lie.
	Bid liarscard.Bid
	// Right is true if the player's bid was true, or if the player's call caught a false bid.
	Right bool
	// Chance is how likely the move was to be right, going by the player's own cards.
	Chance float64
	// Bluff is true for a bid that had less than an even chance of being true.
	Bluff bool
	// Solved lists what the solved strategy does in the player's position, likeliest
	// move first. It is nil if the solved strategy does not cover the position.
	Solved []Advice
}

// Advice is a move that the solved strategy makes, and how often the strategy
// makes that move. The zero Bid stands for a call.
type Advice struct {
	Move   liarscard.Bid
	Chance float64
}

// Review judges each move of the last round. The verdicts give away every hand,
// so Review returns nothing until the game is over.
func Review(g liarscard.Game) []Verdict {
	if g.Phase != liarscard.Over {
		return nil
	}

	var hands []cards.Pile
	for _, seat := range g.Seats {
		hands = append(hands, seat.Hand)
	}
	onTable := liarscard.Count(hands...)

	var verdicts []Verdict
	for i, claim := range g.Bids {
		view := g.SeatView(claim.Seat)
		view.Bids = view.Bids[:i]
		verdicts = append(verdicts, judgeBid(view, claim.Bid, onTable))
	}
	if showdown, ok := g.Showdown(); ok {
		verdicts = append(verdicts, judgeCall(g.SeatView(showdown.Caller), showdown.Claim.Bid, onTable))
	}
	return verdicts
}

// judgeBid judges a bid, given what the bidder could see and the cards that all the hands really held.
func judgeBid(view liarscard.SeatView, bid liarscard.Bid, onTable liarscard.Counts) Verdict {
	return Verdict{
		Seat:   view.Seat,
		Bid:    bid,
		Right:  onTable[bid.Category] >= bid.Count,
		Chance: view.Chance(bid),
		Bluff:  view.Bluff(bid),
		Solved: solvedAdvice(view),
	}
}

// judgeCall judges a call, given what the caller could see and the cards that all the hands really held.
func judgeCall(view liarscard.SeatView, called liarscard.Bid, onTable liarscard.Counts) Verdict {
	return Verdict{
		Seat:   view.Seat,
		Call:   true,
		Bid:    called,
		Right:  onTable[called.Category] < called.Count,
		Chance: 1 - view.Chance(called),
		Solved: solvedAdvice(view),
	}
}

func solvedAdvice(view liarscard.SeatView) []Advice {
	var advice []Advice
	for _, choice := range play.Solved(view) {
		advice = append(advice, Advice(choice))
	}
	slices.SortStableFunc(advice, func(a, b Advice) int { return cmp.Compare(b.Chance, a.Chance) })
	return advice
}
