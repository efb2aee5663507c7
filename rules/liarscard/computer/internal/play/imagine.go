package play

import (
	"slices"

	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/duel"
	"liarsbot/rules/liarscard/internal/odds"
)

// alike is how far players at one table are taken to share a style. It lets
// the bids of some say something of those who have not bid yet.
const alike = 0.96

// A read is what one opponent's bids say about them.
type read struct {
	hands   []liarscard.Counts
	weights []float64            // of each style with each hand; later, their running total
	fit     [len(styles)]float64 // how well each style explains the bids; 1 is as well as any
}

// imagine samples the worlds, and from them the belief.
func (s *searcher) imagine() {
	v := s.view
	var unseen liarscard.Counts
	held, seen := liarscard.Count(v.Hand), liarscard.Count(v.Hand, v.Discards)
	for c := range v.Variant.Top() + 1 {
		unseen[c] = v.Variant.Supply(c) - seen[c]
		s.belief[c] = make(odds.Tail, s.table.cards+1)
	}
	reads := make([]read, len(v.Seats))
	for seat := range v.Seats {
		if seat != v.Seat {
			reads[seat] = s.read(seat, unseen)
		}
	}
	for seat := range reads {
		weigh(reads, seat)
	}
	s.worlds = make([]world, worlds)
	for i := range s.worlds {
		w := &s.worlds[i]
		w.hands[v.Seat], w.luck = held, s.rng.Uint64()
		s.deal(w, reads, unseen)
		for c := range v.Variant.Top() + 1 {
			for _, hand := range w.hands[:len(v.Seats)] {
				w.total[c] += hand[c]
			}
			for n := range w.total[c] + 1 {
				s.belief[c][n] += 1.0 / worlds
			}
		}
	}
}

func (s *searcher) read(seat int, unseen liarscard.Counts) read {
	v := s.view
	size := v.Seats[seat].Cards
	r := read{hands: duel.Hands(size, v.Variant.Top())}
	dealt := make([]float64, len(r.hands))
	for i, hand := range r.hands {
		dealt[i] = 1
		for c, n := range hand {
			dealt[i] *= odds.Choose(unseen[c], n)
		}
	}
	total, a := 0.0, v.Auction()
	for n, st := range styles {
		for i, hand := range r.hands {
			weight := dealt[i]
			a.Standing = liarscard.Bid{}
			for _, claim := range v.Bids {
				if claim.Seat == seat && weight > 0 {
					weight *= st.likelihood(s.table, a, size, hand, claim.Bid)
				}
				a.Standing = claim.Bid
			}
			r.weights = append(r.weights, weight)
			r.fit[n] += weight
		}
		total += st.prior * r.fit[n]
	}
	for n := range r.fit {
		r.fit[n] /= total
	}
	return r
}

// weigh brings what the other seats' bids say of styles into one seat's read,
// and turns its weights into a running total to sample from.
func weigh(reads []read, seat int) {
	r, total := reads[seat], 0.0
	for n, st := range styles {
		prior := st.prior
		for other, o := range reads {
			if other != seat && o.hands != nil {
				prior *= 1 - alike + alike*o.fit[n]
			}
		}
		for i := n * len(r.hands); i < (n+1)*len(r.hands); i++ {
			total += prior * r.weights[i]
			r.weights[i] = total
		}
	}
}

// deal gives each opponent a hand and a style by their read. The reads do not
// know of each other, so a hand that the cards still unseen cannot supply is
// drawn again, and in the end is made up from what is left.
func (s *searcher) deal(w *world, reads []read, unseen liarscard.Counts) {
	for seat, r := range reads {
		if r.hands == nil {
			continue
		}
		supplied := func(hand liarscard.Counts) bool {
			for c, n := range hand {
				if n > unseen[c] {
					return false
				}
			}
			return true
		}
		for try := 0; ; try++ {
			i, _ := slices.BinarySearch(r.weights, (1-s.rng.Float64())*r.weights[len(r.weights)-1])
			w.hands[seat], w.styles[seat] = r.hands[i%len(r.hands)], uint8(i/len(r.hands))
			if supplied(w.hands[seat]) {
				break
			}
			if try == 8 {
				w.hands[seat] = r.hands[slices.IndexFunc(r.hands, supplied)]
				break
			}
		}
		for c, n := range w.hands[seat] {
			unseen[c] -= n
		}
	}
}
