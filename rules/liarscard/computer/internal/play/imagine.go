package play

import (
	"math/rand/v2"
	"slices"

	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/duel"
	"liarsbot/rules/liarscard/internal/odds"
)

const (
	// worldCount is how many worlds a search samples in order to choose one move.
	worldCount = 800
	// alike is how strongly the players at one table are taken to share a style, from
	// 0 to 1. It lets the bids of some players say something about players who have not bid yet.
	alike = 0.96
	// mostRedraws is how often an opponent's hand is drawn again when the unseen cards cannot supply it.
	mostRedraws = 8
)

// A world is one guess at all that is hidden from the searcher: each opponent's hand and style.
type world struct {
	// hands holds every hand, the searcher's included, indexed by seat.
	hands [liarscard.MaxSeats]liarscard.Counts
	// styles holds each opponent's style, as an index into the package's list of styles.
	styles [liarscard.MaxSeats]uint8
	// total counts the cards of all the hands together.
	total liarscard.Counts
	// luck is the seed that decides when opponents make stray raises in this world.
	// Every candidate move meets the same luck, so that the moves are compared fairly.
	luck uint64
}

// An inference is what one opponent's bids say about that opponent's hand and style.
type inference struct {
	// hands lists every hand that the opponent could hold. It is nil for the searcher's own seat.
	hands []liarscard.Counts
	// weights says how well each pair of a style and a hand explains the opponent's
	// bids. It has a row for each style, with an entry for each hand in each row.
	weights []float64
	// fit says how well each style explains the opponent's bids, over all the hands.
	// A style that explains the bids as well as the average style has a fit of 1.
	fit [len(styles)]float64
	// cumulative is the running total of weights, once each row has been scaled by the
	// chance of its style. A pair of a style and a hand is sampled by searching this list.
	cumulative []float64
}

// imagine samples the worlds in which the search will try its moves, and works
// out from those worlds how likely each bid is to be true.
func (s *searcher) imagine() {
	unseen := UnseenCards(s.view)
	inferences := make([]inference, len(s.view.Seats))
	for seat := range inferences {
		if seat != s.view.Seat {
			inferences[seat] = s.infer(seat, unseen)
		}
	}
	for seat := range inferences {
		inferences[seat].accumulate(styleChances(inferences, seat))
	}

	held := liarscard.Count(s.view.Hand)
	s.worlds = make([]world, worldCount)
	for i := range s.worlds {
		w := &s.worlds[i]
		w.hands[s.view.Seat] = held
		w.luck = s.rng.Uint64()
		s.dealOpponents(w, inferences, unseen)
		for seat := range s.view.Seats {
			for category, count := range &w.hands[seat] {
				w.total[category] += count
			}
		}
	}

	for category := range s.view.Variant.Top() + 1 {
		s.belief[category] = s.beliefIn(category)
	}
}

// UnseenCards counts the cards of the decks that a player neither holds nor has discarded.
func UnseenCards(v liarscard.SeatView) liarscard.Counts {
	seen := liarscard.Count(v.Hand, v.Discards)
	var unseen liarscard.Counts
	for category := range v.Variant.Top() + 1 {
		unseen[category] = v.Variant.Supply(category) - seen[category]
	}
	return unseen
}

// beliefIn returns, for each count, the share of the worlds that hold at least that many cards of the category.
func (s *searcher) beliefIn(category liarscard.Category) odds.Tail {
	belief := make(odds.Tail, s.chances.cards+1)
	for i := range s.worlds {
		for count := range s.worlds[i].total[category] + 1 {
			belief[count] += 1.0 / worldCount
		}
	}
	return belief
}

// infer applies Bayes' rule to one opponent. The weight of a style and a hand is
// the number of ways to be dealt that hand, times the likelihood that a player of
// that style would have made each of the opponent's bids with that hand.
func (s *searcher) infer(seat int, unseen liarscard.Counts) inference {
	size := s.view.Seats[seat].Cards
	hands := duel.Hands(size, s.view.Variant.Top())
	ways := make([]float64, len(hands))
	for i, hand := range hands {
		ways[i] = WaysToDeal(hand, unseen)
	}

	inferred := inference{hands: hands, weights: make([]float64, 0, len(styles)*len(hands))}
	auction := s.view.Auction()
	averageFit := 0.0
	for n, style := range styles {
		for i := range hands {
			weight := ways[i]
			auction.Standing = liarscard.Bid{}
			for _, claim := range s.view.Bids {
				if claim.Seat == seat && weight > 0 {
					weight *= style.likelihood(s.chances, auction, size, &hands[i], claim.Bid)
				}
				auction.Standing = claim.Bid
			}

			inferred.weights = append(inferred.weights, weight)
			inferred.fit[n] += weight
		}
		averageFit += style.prior * inferred.fit[n]
	}

	for n := range inferred.fit {
		inferred.fit[n] /= averageFit
	}
	return inferred
}

// WaysToDeal returns the number of ways to deal a hand from the unseen cards.
func WaysToDeal(hand, unseen liarscard.Counts) float64 {
	ways := 1.0
	for category, count := range hand {
		ways *= odds.Choose(unseen[category], count)
	}
	return ways
}

// styleChances returns the relative chance that one seat plays in each style, going
// by the style's prior and by how well the style fits the bids of the other opponents.
func styleChances(inferences []inference, seat int) [len(styles)]float64 {
	var chances [len(styles)]float64
	for n, style := range styles {
		chances[n] = style.prior
		for other := range inferences {
			if other != seat && inferences[other].hands != nil {
				chances[n] *= 1 - alike + alike*inferences[other].fit[n]
			}
		}
	}
	return chances
}

// accumulate makes the inference ready to sample from, given the relative chance
// of each style. It uses up the weights, whose memory becomes the running total.
func (in *inference) accumulate(styleChances [len(styles)]float64) {
	in.cumulative = in.weights
	in.weights = nil

	total := 0.0
	for n, chance := range styleChances {
		row := in.cumulative[n*len(in.hands):][:len(in.hands)]
		for i, weight := range row {
			total += chance * weight
			row[i] = total
		}
	}
}

// dealOpponents gives each opponent in a world a hand and a style, sampled from
// what that opponent's bids suggest.
func (s *searcher) dealOpponents(w *world, inferences []inference, unseen liarscard.Counts) {
	for seat := range inferences {
		if seat == s.view.Seat {
			continue
		}

		hand, style := inferences[seat].sample(&unseen, s.rng)
		w.hands[seat] = *hand
		w.styles[seat] = style
		for category, count := range hand {
			unseen[category] -= count
		}
	}
}

// sample draws a hand and the index of a style for the opponent.
//
// An inference knows nothing of the hands already given to other opponents, so it
// can draw a hand that the remaining unseen cards cannot supply. Such a hand is
// drawn again, and after mostRedraws the opponent gets the first hand that can be supplied.
func (in *inference) sample(unseen *liarscard.Counts, rng *rand.Rand) (*liarscard.Counts, uint8) {
	total := in.cumulative[len(in.cumulative)-1]
	var style uint8
	for range 1 + mostRedraws {
		// The roll is never 0, so that a pair with no weight is never drawn.
		roll := (1 - rng.Float64()) * total
		pair, _ := slices.BinarySearch(in.cumulative, roll)

		hand := &in.hands[pair%len(in.hands)]
		style = uint8(pair / len(in.hands))
		if canSupply(unseen, hand) {
			return hand, style
		}
	}

	first := slices.IndexFunc(in.hands, func(hand liarscard.Counts) bool { return canSupply(unseen, &hand) })
	return &in.hands[first], style
}

func canSupply(unseen, hand *liarscard.Counts) bool {
	for category, count := range hand {
		if count > unseen[category] {
			return false
		}
	}
	return true
}
