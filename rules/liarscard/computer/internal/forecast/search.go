package forecast

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/duel"
)

// The search is limited by effort, which is about how many lines of play it may follow from
// a position. An opponent's replies share the effort by their chances. A reply whose share is
// a whole line is always followed, and the others are sampled, so that unlikely lines cost little.
const (
	// tableEffort, divided by the number of players, is the effort for each move that is valued.
	tableEffort = 200
	// comparingEffort is the least effort with which the player's later moves are compared by
	// searching them. With less, their samples would be too few, and the luckiest would win.
	comparingEffort = 6
	// movesCompared is how many of the player's later moves are then searched, each with comparedShare of the effort.
	movesCompared = 3
	comparedShare = 0.5
	// leastEffort is the effort below which a line is no longer followed.
	leastEffort = 0.05
)

// A search values one move.
type search struct {
	*Forecast
	rng *rand.Rand
}

// Value returns the player's chance of winning with a legal move, if they play
// well from then on. A round that two other players settle counts as half a win,
// or as a whole one in a match. The same move always gets the same value.
func (f *Forecast) Value(move liarscard.Bid) float64 {
	s := search{Forecast: f, rng: rand.New(rand.NewPCG(1, 1))}
	return s.valueOfMove(move, tableEffort/float64(f.playersIn))
}

// valueOfMove returns the value of one of the player's own moves.
func (s search) valueOfMove(move liarscard.Bid, effort float64) float64 {
	if move == duel.Call {
		return 1 - s.chanceOf(duel.Standing(s.bids))
	}
	return s.valueAfterBid(s.view.Seat, move, effort)
}

// valueAfterBid returns the player's chance once a seat has made a bid.
func (s search) valueAfterBid(bidder int, bid liarscard.Bid, effort float64) float64 {
	s.bids = append(s.bids, bid)
	defer func() { s.bids = s.bids[:len(s.bids)-1] }()

	if effort < leastEffort {
		return s.evenValue()
	}
	if s.nextSeat[bidder] == s.view.Seat {
		return s.valueOfOwnTurn(effort)
	}
	return s.valueOfOpponentsTurn(bidder, effort)
}

// valueOfOpponentsTurn returns the player's chance when the opponent after the bidder is to move.
func (s search) valueOfOpponentsTurn(bidder int, effort float64) float64 {
	seat := s.nextSeat[bidder]
	before := s.beliefs[seat]
	defer func() { s.beliefs[seat] = before }()
	replies := before.repliesTo(s.bids)

	value := 0.0
	raiseChance := 1.0
	for i := range replies {
		if r := &replies[i]; r.move == duel.Call {
			value = r.chance * s.valueOfBeingCalled(bidder, r)
			raiseChance -= r.chance
		}
	}

	// The raises are laid end to end, each as long as its chance, and marked at even intervals from a
	// random start. Each raise that has a mark is followed, and stands for the unmarked raises beside it.
	raiseEffort := effort * raiseChance
	interval := raiseChance / max(raiseEffort, 1)
	untilMark := interval * s.rng.Float64()
	var weightedValues, weights float64
	for i := range replies {
		r := &replies[i]
		if r.move == duel.Call {
			continue
		}
		if r.chance < interval {
			untilMark -= r.chance
			if untilMark >= 0 {
				continue
			}
			untilMark += interval
		}

		weight := max(r.chance, interval)
		s.beliefs[seat] = r.after()
		weightedValues += weight * s.valueAfterBid(seat, r.move, effort*weight)
		weights += weight
	}
	if weights == 0 {
		return value + raiseChance*s.evenValue()
	}
	return value + raiseChance*weightedValues/weights
}

// valueOfBeingCalled returns the player's chance when the opponent after the bidder calls.
func (s search) valueOfBeingCalled(bidder int, call *reply) float64 {
	if bidder != s.view.Seat {
		return s.onlookersValue()
	}

	caller := s.nextSeat[bidder]
	s.beliefs[caller] = call.after()
	defer func() { s.beliefs[caller] = call.before }()
	return s.chanceOf(duel.Standing(s.bids))
}

// valueOfOwnTurn returns the player's chance when it is their turn again. It ranks their
// moves by looking no further than the next opponent's reply, and searches the first few.
func (s search) valueOfOwnTurn(effort float64) float64 {
	const (
		leastChance     = 0.5
		mostPerCategory = 2
	)

	var ranked []duel.Choice
	for _, move := range s.movesWorthTrying(leastChance, mostPerCategory) {
		// With leastEffort, the search stops as soon as the next opponent has raised.
		ranked = append(ranked, duel.Choice{Move: move, Chance: s.valueOfMove(move, leastEffort)})
	}
	slices.SortStableFunc(ranked, func(a, b duel.Choice) int { return cmp.Compare(b.Chance, a.Chance) })
	if effort < comparingEffort {
		return s.valueOfMove(ranked[0].Move, effort)
	}

	best := 0.0
	for _, choice := range ranked[:min(movesCompared, len(ranked))] {
		best = max(best, s.valueOfMove(choice.Move, effort*comparedShare))
	}
	return best
}

// onlookersValue returns the value of a round that two other players settle.
func (s search) onlookersValue() float64 {
	if s.view.Variant.Match {
		return 1
	}
	return 0.5
}

// evenValue returns the value of a round that any player is as likely to lose as any other.
func (s search) evenValue() float64 {
	if s.view.Variant.Match {
		return 1 - 1/float64(s.playersIn)
	}
	return 0.5
}
