package computer

import (
	"slices"

	"liarsbot/rules/cards"
	"liarsbot/rules/liarscard"
)

// Round is what grading needs of a round that has ended. It holds every hand.
type Round struct {
	Number   int               `json:"number"`
	Hands    []cards.Pile      `json:"hands"`              // by seat
	Discards []cards.Pile      `json:"discards,omitempty"` // by seat, under Pick
	Bids     []liarscard.Claim `json:"bids,omitempty"`
	Caller   int               `json:"caller"` // or Nobody
}

// RoundOf records the round that a game dealt last.
func RoundOf(g liarscard.Game) Round {
	r := Round{Number: g.Round, Bids: g.Bids, Caller: g.Caller}
	for _, s := range g.Seats {
		if r.Hands = append(r.Hands, s.Hand); g.Variant.Pick {
			r.Discards = append(r.Discards, s.Discards)
		}
	}
	return r
}

// Showdown returns the call that ended the round, if one did.
func (r Round) Showdown() (liarscard.Showdown, bool) {
	if r.Caller == liarscard.Nobody || len(r.Bids) == 0 {
		return liarscard.Showdown{}, false
	}
	return liarscard.Showdown{Claim: r.Bids[len(r.Bids)-1], Caller: r.Caller, Hands: r.Hands}, true
}

// Decision is a move, and all that its maker could see. The zero Bid is a call.
type Decision struct {
	View liarscard.SeatView
	Move liarscard.Bid
}

// Decisions lists one seat's bids and call, in order.
func (r Round) Decisions(v liarscard.Variant, seat int) (made []Decision) {
	view := liarscard.SeatView{Seat: seat, Hand: r.Hands[seat], Public: liarscard.Public{
		Variant: v, Phase: liarscard.Bidding, Round: r.Number, Turn: seat, Winner: liarscard.Nobody,
	}}
	if r.Discards != nil {
		view.Discards = r.Discards[seat]
	}
	for _, hand := range r.Hands {
		view.Seats = append(view.Seats, liarscard.PublicSeat{Cards: len(hand), Out: len(hand) == 0})
	}
	moves := r.Bids
	if r.Caller != liarscard.Nobody {
		moves = append(slices.Clip(moves), liarscard.Claim{Seat: r.Caller})
	}
	for i, move := range moves {
		// A seat that the turn passed over had left.
		for n, s := len(r.Hands), moves[max(i-1, 0)].Seat; i > 0 && (s+1)%n != move.Seat; s++ {
			view.Seats[(s+1)%n].Out = true
		}
		if move.Seat == seat {
			view.Bids = r.Bids[:i]
			made = append(made, Decision{view, move.Bid})
			view.Seats = slices.Clone(view.Seats)
		}
	}
	return made
}
