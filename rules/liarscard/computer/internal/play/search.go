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
	// mostBoldRaises is how many raises the search tries besides the smallest raises.
	mostBoldRaises = 16
	// leastBoldChance is the chance of being true that a bold raise needs for the search to try it.
	leastBoldChance = 0.3
)

// A searcher chooses one move for one seat, by playing each candidate move out in many worlds.
type searcher struct {
	view    liarscard.SeatView
	chances *bidOdds
	rng     *rand.Rand
	worlds  []world
	// belief holds, for each category and count, the share of the worlds in which that bid is true.
	belief [liarscard.Crown + 1]odds.Tail
	// nextSeat holds, for each seat, the seat that moves after it.
	nextSeat []int
	// start is the real position, in which the searcher is to move.
	start position
}

// A position is a point in a real or imagined round.
type position struct {
	liarscard.Auction
	// seat is the seat that is to move.
	seat int
	// bidder is the seat that made the standing bid, or liarscard.Nobody before the opening bid.
	bidder int
}

func newSearcher(v liarscard.SeatView, rng *rand.Rand) *searcher {
	s := &searcher{
		view:     v,
		chances:  newBidOdds(v),
		rng:      rng,
		nextSeat: NextSeats(v),
		start:    position{Auction: v.Auction(), seat: v.Seat, bidder: liarscard.Nobody},
	}
	if len(v.Bids) > 0 {
		s.start.bidder = v.Bids[len(v.Bids)-1].Seat
	}

	s.imagine()
	return s
}

// NextSeats returns, for each seat, the seat that moves after it.
func NextSeats(v liarscard.SeatView) []int {
	var nextSeats []int
	for seat := range v.Seats {
		next := (seat + 1) % len(v.Seats)
		for v.Seats[next].Out {
			next = (next + 1) % len(v.Seats)
		}
		nextSeats = append(nextSeats, next)
	}
	return nextSeats
}

// search returns the candidate move that earns the most over all the sampled worlds.
func search(v liarscard.SeatView, rng *rand.Rand) liarscard.Bid {
	s := newSearcher(v, rng)
	best := duel.Call
	bestWorth := math.Inf(-1)
	for _, move := range s.candidates() {
		if worth := s.worth(move); worth > bestWorth {
			best = move
			bestWorth = worth
		}
	}
	return best
}

// candidates lists the moves that the search tries: the smallest raises, the
// highest raises that still have a fair chance of being true, and the call.
func (s *searcher) candidates() []liarscard.Bid {
	moves := NearRaises(s.start.Auction)
	bold := slices.DeleteFunc(s.start.Raises(), func(bid liarscard.Bid) bool {
		return slices.Contains(moves, bid) || s.chanceOf(bid) < leastBoldChance
	})
	highest := bold[max(0, len(bold)-mostBoldRaises):]
	moves = append(moves, highest...)

	if s.start.Standing.Count > 0 {
		moves = append(moves, duel.Call)
	}
	return moves
}

// chanceOf returns the share of the sampled worlds in which a bid is true.
func (s *searcher) chanceOf(bid liarscard.Bid) float64 {
	return s.belief[bid.Category].AtLeast(bid.Count)
}

// A secondTurn is a bid that the searcher may face when its turn comes round again.
type secondTurn struct {
	// answers lists the moves that the searcher considers against the bid.
	answers []liarscard.Bid
	// worth holds each answer's total payoff, over the worlds in which the searcher faces the bid.
	worth []float64
}

func newSecondTurn(auction liarscard.Auction) *secondTurn {
	answers := append(NearRaises(auction), duel.Call)
	return &secondTurn{answers: answers, worth: make([]float64, len(answers))}
}

// worth returns the total payoff of a move over all the worlds.
//
// In some worlds the turn comes round to the searcher again. The searcher then
// gives one answer to each bid that it may face: the answer that does best over
// all the worlds that lead to that bid. Choosing an answer for each world would be
// cheating, because a real player could not tell those worlds apart.
func (s *searcher) worth(move liarscard.Bid) float64 {
	// The turns are kept in a slice as well, because summing them in a map's order
	// could round the total differently from run to run.
	var turns []*secondTurn
	turnsByBid := map[liarscard.Bid]*secondTurn{}

	total := 0.0
	for i := range s.worlds {
		w := &s.worlds[i]
		p, called := s.lap(w, s.start, move)
		if called {
			total += s.payoff(w, p)
			continue
		}

		turn := turnsByBid[p.Standing]
		if turn == nil {
			turn = newSecondTurn(p.Auction)
			turnsByBid[p.Standing] = turn
			turns = append(turns, turn)
		}
		for k, answer := range turn.answers {
			turn.worth[k] += s.playOut(w, p, answer)
		}
	}

	for _, turn := range turns {
		total += slices.Max(turn.worth)
	}
	return total
}

// playOut makes the searcher's move in one world, plays the round to its end, and returns the searcher's payoff.
func (s *searcher) playOut(w *world, p position, move liarscard.Bid) float64 {
	p, called := s.lap(w, p, move)
	for !called {
		p, called = s.lap(w, p, s.likeliestMove(p.Auction))
	}
	return s.payoff(w, p)
}

// lap makes the searcher's move in one world, and has the opponents move in their
// styles until somebody calls or the turn comes back to the searcher. It returns
// the position reached, and whether the seat to move in that position has called.
func (s *searcher) lap(w *world, p position, move liarscard.Bid) (position, bool) {
	for move != duel.Call {
		p.Standing = move
		p.bidder = p.seat
		p.seat = s.nextSeat[p.seat]
		if p.seat == s.view.Seat {
			return p, false
		}

		style := &styles[w.styles[p.seat]]
		size := s.view.Seats[p.seat].Cards
		hand := &w.hands[p.seat]
		move = style.move(s.chances, p.Auction, size, hand)
		if move == duel.Call {
			break
		}

		stray, strays := w.strayRaise(p.Standing, style.noise)
		if strays && p.Check(stray) == nil {
			move = style.jump(s.chances, stray, size, hand)
		}
	}
	return p, true
}

// strayRaise decides whether an opponent with the given noise answers a bid with a
// random small raise, and returns that raise, which may not be legal. The outcome
// depends only on the world and the bid, so it is the same for every candidate move.
func (w *world) strayRaise(standing liarscard.Bid, noise float64) (liarscard.Bid, bool) {
	const categoryBits = 3
	bidSeed := uint64(standing.Count<<categoryBits) | uint64(standing.Category)
	roll := rand.NewPCG(w.luck, bidSeed).Uint64()

	// The top 32 bits of the roll serve as a fraction between 0 and 1.
	if float64(roll>>32) >= noise*(1<<32) {
		return liarscard.Bid{}, false
	}

	switch roll % smallestRaises {
	case 0:
		return nextCount(standing), true
	case 1:
		return nextCategory(standing), true
	default:
		return nextCount(nextCategory(standing)), true
	}
}

// payoff returns what the searcher earns in one world when the seat to move calls:
// -1 for losing the round, 1 for winning it, and 0 if two other players settle it.
// In a match a win also earns 0, because all that counts there is not losing a card.
func (s *searcher) payoff(w *world, p position) float64 {
	winner, loser := p.seat, p.bidder
	if w.total[p.Standing.Category] >= p.Standing.Count {
		winner, loser = loser, winner
	}

	switch {
	case loser == s.view.Seat:
		return -1
	case winner == s.view.Seat && !s.view.Variant.Match:
		return 1
	}
	return 0
}

// likeliestMove returns whichever of the call and the two lowest raises is most
// likely to be right. The searcher plays by this cheap rule from its third turn on.
func (s *searcher) likeliestMove(auction liarscard.Auction) liarscard.Bid {
	best := duel.Call
	bestChance := 1 - s.chanceOf(auction.Standing)
	for _, raise := range [...]liarscard.Bid{nextCategory(auction.Standing), nextCount(auction.Standing)} {
		if auction.Check(raise) != nil {
			continue
		}
		if chance := s.chanceOf(raise); chance > bestChance {
			best = raise
			bestChance = chance
		}
	}
	return best
}
