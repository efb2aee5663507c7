package play

import (
	"math"
	"math/rand/v2"
	"slices"

	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/duel"
	"liarsbot/rules/liarscard/internal/odds"
)

const (
	worlds     = 800 // deals sampled for one move
	candidates = 16  // raises tried, besides the lowest ones
)

// A world is one guess at all that is hidden: each seat's hand and style.
type world struct {
	hands  [liarscard.MaxSeats]liarscard.Counts
	styles [liarscard.MaxSeats]uint8
	total  liarscard.Counts
	luck   uint64 // decides who strays when, alike for every candidate
}

// A searcher chooses one move by playing each candidate out in many worlds.
type searcher struct {
	view   liarscard.SeatView
	table  *table
	rng    *rand.Rand
	worlds []world
	belief [liarscard.Crown + 1]odds.Tail // how likely each bid is, over all the worlds
	next   []int                          // the seat that moves after each
}

func newSearcher(v liarscard.SeatView, rng *rand.Rand) (*searcher, position) {
	s := &searcher{view: v, table: newTable(v), rng: rng}
	for seat := range v.Seats {
		next := (seat + 1) % len(v.Seats)
		for v.Seats[next].Out {
			next = (next + 1) % len(v.Seats)
		}
		s.next = append(s.next, next)
	}
	s.imagine()
	now := position{seat: v.Seat, bidder: liarscard.Nobody, Auction: v.Auction()}
	if n := len(v.Bids); n > 0 {
		now.bidder = v.Bids[n-1].Seat
	}
	return s, now
}

// Estimate returns the chance that each move does well, by one search: a win
// counts 1, and a round that others settle a half, or in a match 1. With no
// moves given, it tries the search's own.
func Estimate(v liarscard.SeatView, moves []liarscard.Bid, rng *rand.Rand) (values []duel.Choice) {
	s, now := newSearcher(v, rng)
	if moves == nil {
		moves = s.candidates()
	}
	for _, move := range moves {
		chance := 1 + s.worth(now, move)/worlds
		if !v.Variant.Match {
			chance /= 2
		}
		values = append(values, duel.Choice{Move: move, Chance: chance})
	}
	return values
}

func search(v liarscard.SeatView, rng *rand.Rand) liarscard.Bid {
	s, now := newSearcher(v, rng)
	best, bestWorth := duel.Call, math.Inf(-1)
	for _, move := range s.candidates() {
		if worth := s.worth(now, move); worth > bestWorth {
			best, bestWorth = move, worth
		}
	}
	return best
}

// candidates are the call, the lowest raises, and the highest that are not far-fetched.
func (s *searcher) candidates() []liarscard.Bid {
	a := s.view.Auction()
	moves := nearRaises(a)
	bold := slices.DeleteFunc(a.Raises(), func(b liarscard.Bid) bool {
		return slices.Contains(moves, b) || s.belief[b.Category].AtLeast(b.Count) < 0.3
	})
	moves = append(moves, bold[max(0, len(bold)-candidates):]...)
	if a.Standing.Count > 0 {
		moves = append(moves, duel.Call)
	}
	return moves
}

// A position is a point in an imagined round.
type position struct {
	liarscard.Auction
	seat, bidder int
}

// worth is what a move earns over all the worlds. Where the turn comes round
// again, the searcher takes the best answer to each bid that it may then face:
// best over all the worlds that lead there, since it could not tell them apart.
func (s *searcher) worth(now position, move liarscard.Bid) float64 {
	type answers struct {
		moves []liarscard.Bid
		worth []float64
	}
	var order []*answers // a map's order would make the sum differ from run to run
	byBid, total := map[liarscard.Bid]*answers{}, 0.0
	for i := range s.worlds {
		w := &s.worlds[i]
		p, called := s.lap(w, now, move)
		if called {
			total += s.payoff(w, p)
			continue
		}
		a := byBid[p.Standing]
		if a == nil {
			a = &answers{moves: append(nearRaises(p.Auction), duel.Call)}
			a.worth = make([]float64, len(a.moves))
			byBid[p.Standing], order = a, append(order, a)
		}
		for k, answer := range a.moves {
			end, called := s.lap(w, p, answer)
			for !called {
				end, called = s.lap(w, end, s.followUp(end.Auction))
			}
			a.worth[k] += s.payoff(w, end)
		}
	}
	for _, a := range order {
		total += slices.Max(a.worth)
	}
	return total
}

// lap makes the searcher's move and plays on, to a call or to its next turn.
func (s *searcher) lap(w *world, p position, move liarscard.Bid) (_ position, called bool) {
	for move != duel.Call {
		p.Standing, p.bidder, p.seat = move, p.seat, s.next[p.seat]
		if p.seat == s.view.Seat {
			return p, false
		}
		st, size, hand := styles[w.styles[p.seat]], s.view.Seats[p.seat].Cards, w.hands[p.seat]
		move = st.move(s.table, p.Auction, size, hand)
		roll := rand.NewPCG(w.luck, uint64(p.Standing.Count<<3)|uint64(p.Standing.Category)).Uint64()
		if move != duel.Call && float64(roll>>32) < st.noise*(1<<32) {
			lift := int(1 + roll%3) // the count, the category or both
			stray := liarscard.Bid{Count: p.Standing.Count + lift&1, Category: p.Standing.Category + liarscard.Category(lift>>1)}
			if p.Check(stray) == nil {
				move = st.jump(s.table, stray, size, hand)
			}
		}
	}
	return p, true
}

// payoff is what the searcher gets when the seat to move calls.
func (s *searcher) payoff(w *world, p position) float64 {
	winner, loser := p.seat, p.bidder
	if w.total[p.Standing.Category] >= p.Standing.Count {
		winner, loser = loser, winner
	}
	switch {
	case loser == s.view.Seat:
		return -1
	case winner == s.view.Seat && !s.view.Variant.Match: // in a match, all that counts is keeping your cards
		return 1
	}
	return 0
}

// followUp is the searcher's move after the next: whichever is likeliest to be right.
func (s *searcher) followUp(a liarscard.Auction) liarscard.Bid {
	n, c := a.Standing.Count, a.Standing.Category
	best, chance := duel.Call, 1-s.belief[c].AtLeast(n)
	for _, b := range [...]liarscard.Bid{{Count: n, Category: c + 1}, {Count: n + 1, Category: c}} {
		if a.Check(b) == nil && s.belief[b.Category].AtLeast(b.Count) > chance {
			best, chance = b, s.belief[b.Category].AtLeast(b.Count)
		}
	}
	return best
}
