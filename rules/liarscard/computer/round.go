package computer

import (
	"slices"

	"liarsbot/rules/cards"
	"liarsbot/rules/liarscard"
)

// Round is the record of a round that has ended, from which its moves can be graded. It holds every hand.
type Round struct {
	Number int `json:"number"`
	// Hands holds every player's hand, indexed by seat.
	Hands []cards.Pile `json:"hands"`
	// Discards holds the cards that each seat threw away. It is nil unless the variant has Pick.
	Discards []cards.Pile      `json:"discards,omitempty"`
	Bids     []liarscard.Claim `json:"bids,omitempty"`
	// Caller is the seat whose call ended the round, or liarscard.Nobody.
	Caller int `json:"caller"`
}

// RoundOf records the round that a game dealt last.
func RoundOf(g liarscard.Game) Round {
	r := Round{Number: g.Round, Bids: g.Bids, Caller: g.Caller}
	for _, seat := range g.Seats {
		r.Hands = append(r.Hands, seat.Hand)
		if g.Variant.Pick {
			r.Discards = append(r.Discards, seat.Discards)
		}
	}
	return r
}

// Showdown returns the call that ended the round, or false if the round ended without a call.
func (r Round) Showdown() (liarscard.Showdown, bool) {
	if r.Caller == liarscard.Nobody || len(r.Bids) == 0 {
		return liarscard.Showdown{}, false
	}
	return liarscard.Showdown{Claim: r.Bids[len(r.Bids)-1], Caller: r.Caller, Hands: r.Hands}, true
}

// Decision is a move, and all that the player could see when making it. The zero Bid stands for a call.
type Decision struct {
	View liarscard.SeatView
	Move liarscard.Bid
}

// Decisions lists one seat's bids and call, in the order made.
func (r Round) Decisions(v liarscard.Variant, seat int) (made []Decision) {
	moves := r.Bids
	if r.Caller != liarscard.Nobody {
		moves = append(slices.Clip(moves), liarscard.Claim{Seat: r.Caller})
	}

	view := r.openingView(v, seat)
	for i, move := range moves {
		if i > 0 {
			markSkippedOut(view.Seats, moves[i-1].Seat, move.Seat)
		}
		if move.Seat != seat {
			continue
		}

		view.Bids = r.Bids[:i]
		made = append(made, Decision{View: view, Move: move.Bid})
		// A seat that leaves later in the round must not show as out in this decision's view.
		view.Seats = slices.Clone(view.Seats)
	}
	return made
}

// openingView returns what a seat could see before the round's first bid, as though it were that seat's turn.
func (r Round) openingView(v liarscard.Variant, seat int) liarscard.SeatView {
	public := liarscard.Public{
		Variant: v,
		Phase:   liarscard.Bidding,
		Round:   r.Number,
		Turn:    seat,
		Winner:  liarscard.Nobody,
	}
	for _, hand := range r.Hands {
		public.Seats = append(public.Seats, liarscard.PublicSeat{Cards: len(hand), Out: len(hand) == 0})
	}

	view := liarscard.SeatView{Public: public, Seat: seat, Hand: r.Hands[seat]}
	if r.Discards != nil {
		view.Discards = r.Discards[seat]
	}
	return view
}

// markSkippedOut marks as out every seat between two seats that moved one after
// the other. A Round does not record who left, but the turn skips only such players.
func markSkippedOut(seats []liarscard.PublicSeat, from, to int) {
	for seat := (from + 1) % len(seats); seat != to; seat = (seat + 1) % len(seats) {
		seats[seat].Out = true
	}
}
