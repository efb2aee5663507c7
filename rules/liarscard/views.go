package liarscard

import (
	"cmp"
	"slices"

	"liarsbot/rules/cards"
)

// Public is what anyone watching knows.
type Public struct {
	Variant Variant
	Phase   Phase
	Round   int
	Seats   []PublicSeat
	Turn    int
	Bids    []Claim
	Winner  int
}

// PublicSeat is what anyone knows of one seat.
type PublicSeat struct {
	Cards   int // that count in this round
	Out     bool
	Picking bool
	Lives   int // the rounds of a match that they may still lose
	Place   int // in a match, from 1; 0 while they are in. Those who go out together share one
}

// Public returns the watcher's view.
func (g Game) Public() Public {
	seats := make([]PublicSeat, len(g.Seats))
	for i, s := range g.Seats {
		seats[i] = PublicSeat{Cards: len(s.Hand), Out: s.Out, Picking: g.picking(i)}
		switch v := g.Variant; {
		case !v.Match:
		case s.Out:
			seats[i].Place = cmp.Or(s.Place, len(seats)) // places were not always saved
		case g.Winner == i:
			seats[i].Place = 1
		default:
			seats[i].Lives = cmp.Or(v.Lives, v.HandSize()) - v.HandSize() + s.Size
		}
		if seats[i].Picking {
			seats[i].Cards = s.Size
		}
	}
	return Public{
		Variant: g.Variant, Phase: g.Phase, Round: g.Round, Seats: seats,
		Turn: g.Turn, Bids: slices.Clone(g.Bids), Winner: g.Winner,
	}
}

// Auction returns the state of the bidding.
func (p Public) Auction() Auction {
	a := Auction{Top: p.Variant.Top()}
	for _, s := range p.Seats {
		a.Cards += s.Cards
	}
	if len(p.Bids) > 0 {
		a.Standing = p.Bids[len(p.Bids)-1].Bid
	}
	return a
}

// Waiting lists the seats that the game is waiting for.
func (p Public) Waiting() []int {
	var seats []int
	for i, s := range p.Seats {
		if s.Picking || p.Phase == Bidding && p.Turn == i {
			seats = append(seats, i)
		}
	}
	return seats
}

// SeatView is what one player knows.
type SeatView struct {
	Public
	Seat     int
	Hand     cards.Pile
	Discards cards.Pile
}

// SeatView returns one player's view.
func (g Game) SeatView(seat int) SeatView {
	s := g.Seats[seat]
	return SeatView{g.Public(), seat, slices.Clone(s.Hand), slices.Clone(s.Discards)}
}

// Showdown is a call and the hands that it turned over.
type Showdown struct {
	Claim  Claim        `json:"claim"`
	Caller int          `json:"caller"`
	Hands  []cards.Pile `json:"hands"` // by seat
}

// Showdown returns the call that ended this round, if one did.
func (g Game) Showdown() (Showdown, bool) {
	if g.Caller == Nobody {
		return Showdown{}, false
	}
	s := Showdown{Claim: g.Bids[len(g.Bids)-1], Caller: g.Caller}
	for _, seat := range g.Seats {
		s.Hands = append(s.Hands, slices.Clone(seat.Hand))
	}
	return s, true
}

// Found is how many cards of the bid's category there were.
func (s Showdown) Found() int { return Count(s.Hands...)[s.Claim.Bid.Category] }

// Winner is whichever of bidder and caller was right.
func (s Showdown) Winner() int {
	if s.Found() >= s.Claim.Bid.Count {
		return s.Claim.Seat
	}
	return s.Caller
}

// Loser is whichever of bidder and caller was wrong.
func (s Showdown) Loser() int {
	if s.Winner() == s.Caller {
		return s.Claim.Seat
	}
	return s.Caller
}
