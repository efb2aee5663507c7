package computer

import (
	"cmp"
	"slices"

	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/play"
)

// Verdict is one move of a round, judged afterwards.
type Verdict struct {
	Seat   int
	Call   bool          // the move was a call, not a bid
	Bid    liarscard.Bid // made, or called
	Right  bool          // the bid was true, or the call caught a false one
	Chance float64       // of being right, from the mover's own cards
	Bluff  bool          // a bid with less than an even chance
	Solved []Advice      // likeliest first; nil where the solved strategy is silent
}

// Advice is a move that the solved strategy makes, and how often. The zero Bid
// is a call.
type Advice struct {
	Move   liarscard.Bid
	Chance float64
}

// Review judges each move of the last round. It gives away every hand, so it
// returns nothing until the game is over.
func Review(g liarscard.Game) []Verdict {
	if g.Phase != liarscard.Over {
		return nil
	}
	var all liarscard.Counts
	for _, s := range g.Seats {
		for c, n := range liarscard.Count(s.Hand) {
			all[c] += n
		}
	}
	judge := func(seat, bidsBefore int, bid liarscard.Bid) Verdict {
		view := g.SeatView(seat)
		view.Bids = view.Bids[:bidsBefore]
		v := Verdict{Seat: seat, Bid: bid, Right: all[bid.Category] >= bid.Count, Chance: view.Chance(bid), Bluff: view.Bluff(bid)}
		for _, c := range play.Solved(view) {
			v.Solved = append(v.Solved, Advice(c))
		}
		slices.SortStableFunc(v.Solved, func(a, b Advice) int { return cmp.Compare(b.Chance, a.Chance) })
		return v
	}
	var verdicts []Verdict
	for i, claim := range g.Bids {
		verdicts = append(verdicts, judge(claim.Seat, i, claim.Bid))
	}
	if show, ok := g.Showdown(); ok {
		v := judge(show.Caller, len(g.Bids), show.Claim.Bid)
		v.Call, v.Right, v.Chance, v.Bluff = true, !v.Right, 1-v.Chance, false
		verdicts = append(verdicts, v)
	}
	return verdicts
}
