package liarscard

import (
	"cmp"
	"slices"

	"liarsbot/rules/cards"
)

// Public is what anyone watching the game knows. Its fields mean the same as the
// fields of Game that have the same names.
type Public struct {
	Variant Variant
	Phase   Phase
	Round   int
	Seats   []PublicSeat
	Turn    int
	Bids    []Claim
	Winner  int
}

// PublicSeat is what anyone watching the game knows about one seat.
type PublicSeat struct {
	// Cards is how many of the seat's cards count in this round. Extra cards that
	// the player has yet to discard are left out.
	Cards int
	// Out is true once the player has lost or left the game.
	Out bool
	// Picking is true while the player has yet to discard.
	Picking bool
	// Lives is how many more lost rounds would put the player out of a match.
	Lives int
	// Place is where the player finished in a match, counting from 1. It is 0 while
	// the player is still in. Players who go out together share a place.
	Place int
}

// Public returns what anyone watching the game knows.
func (g Game) Public() Public {
	seats := make([]PublicSeat, len(g.Seats))
	for seat := range g.Seats {
		seats[seat] = g.publicSeat(seat)
	}

	return Public{
		Variant: g.Variant,
		Phase:   g.Phase,
		Round:   g.Round,
		Seats:   seats,
		Turn:    g.Turn,
		Bids:    slices.Clone(g.Bids),
		Winner:  g.Winner,
	}
}

func (g Game) publicSeat(seat int) PublicSeat {
	s := g.Seats[seat]
	public := PublicSeat{Cards: len(s.Hand), Out: s.Out, Picking: g.picking(seat)}
	if public.Picking {
		public.Cards = s.Size
	}
	if !g.Variant.Match {
		return public
	}

	switch {
	case s.Out:
		// A match from an older save has no places, so its losers all count as last.
		public.Place = cmp.Or(s.Place, len(g.Seats))
	case g.Winner == seat:
		public.Place = 1
	default:
		public.Lives = g.livesLeft(seat)
	}
	return public
}

// Auction returns the state of the bidding.
func (p Public) Auction() Auction {
	auction := Auction{Top: p.Variant.Top()}
	for _, s := range p.Seats {
		auction.Cards += s.Cards
	}
	if len(p.Bids) > 0 {
		auction.Standing = p.Bids[len(p.Bids)-1].Bid
	}
	return auction
}

// Waiting lists the seats that the game is waiting for.
func (p Public) Waiting() []int {
	var seats []int
	for seat, s := range p.Seats {
		hasTurn := p.Phase == Bidding && p.Turn == seat
		if s.Picking || hasTurn {
			seats = append(seats, seat)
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

// SeatView returns what the player in one seat knows.
func (g Game) SeatView(seat int) SeatView {
	return SeatView{
		Public:   g.Public(),
		Seat:     seat,
		Hand:     slices.Clone(g.Seats[seat].Hand),
		Discards: slices.Clone(g.Seats[seat].Discards),
	}
}

// Showdown is a call, and the hands that the call turned over.
type Showdown struct {
	// Claim is the bid that was called a lie.
	Claim Claim `json:"claim"`
	// Caller is the seat that made the call.
	Caller int `json:"caller"`
	// Hands holds every player's hand, indexed by seat.
	Hands []cards.Pile `json:"hands"`
}

// Showdown returns the call that ended this round, or false if nobody has called.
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

// Found returns how many cards of the bid's category the hands held in all.
func (s Showdown) Found() int { return Count(s.Hands...)[s.Claim.Bid.Category] }

// Winner returns the bidder's seat if the bid was true, and otherwise the caller's seat.
func (s Showdown) Winner() int {
	if s.Found() >= s.Claim.Bid.Count {
		return s.Claim.Seat
	}
	return s.Caller
}

// Loser returns the caller's seat if the bid was true, and otherwise the bidder's seat.
func (s Showdown) Loser() int {
	if s.Winner() == s.Caller {
		return s.Claim.Seat
	}
	return s.Caller
}
