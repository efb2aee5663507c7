package main

import (
	"math"
	"slices"

	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/duel"
)

// A solver runs discounted counterfactual regret minimisation, on all hands at
// once and for one player at a time.
type solver struct {
	game    *duel.Game
	root    *node
	round   int
	decay   []float64 // running sum of the log of each round's discount on positive regret
	scratch []float64
}

// A node is a run of bids. Its tables hold a row of hands for each move.
type node struct {
	standing liarscard.Bid
	moves    []liarscard.Bid
	player   int
	next     []*node // made on first visit
	regret   []float64
	average  []float64
	updated  int // the round up to which regret has been discounted
}

func newSolver(g *duel.Game) *solver {
	s := &solver{game: g, decay: []float64{0}, scratch: make([]float64, 1<<20)}
	s.root = s.newNode(liarscard.Bid{}, 0)
	return s
}

func (s *solver) newNode(standing liarscard.Bid, player int) *node {
	moves := s.game.Moves(standing)
	size := len(moves) * len(s.game.Hands[player])
	return &node{
		standing: standing, moves: moves, player: player, next: make([]*node, len(moves)),
		regret: make([]float64, size), average: make([]float64, size),
	}
}

func (s *solver) iterate() {
	s.round++
	t := math.Pow(float64(s.round), 1.5)
	s.decay = append(s.decay, s.decay[s.round-1]+math.Log(t/(t+1)))
	for player, hands := range s.game.Hands {
		reach := slices.Repeat([]float64{1}, len(s.game.Hands[1-player]))
		s.visit(s.root, player, reach, make([]float64, len(hands)), s.scratch)
	}
}

// visit adds to value the worth of each of player's hands at n, against the
// other's hands weighted by reach. It updates player's regrets and the other's
// average strategy, and skips whatever the other never plays into.
func (s *solver) visit(n *node, player int, reach, value, scratch []float64) {
	hands := len(s.game.Hands[n.player])
	policy, scratch := scratch[:len(n.regret)], scratch[len(n.regret):]
	s.normalise(policy, n.regret, n)
	follow := func(k int, reach, value, scratch []float64) {
		if n.moves[k] == duel.Call {
			s.game.Showdown(value, player, n.player != player, n.standing, reach)
			return
		}
		if n.next[k] == nil {
			n.next[k] = s.newNode(n.moves[k], 1-n.player)
		}
		s.visit(n.next[k], player, reach, value, scratch)
	}

	if n.player != player {
		weight := math.Pow(float64(s.round), 3)
		for k := range n.moves {
			row, reached := policy[k*hands:][:hands], false
			for h := range row {
				row[h] *= reach[h]
				n.average[k*hands+h] += weight * row[h]
				reached = reached || row[h] > 0
			}
			if reached {
				follow(k, row, value, scratch)
			}
		}
		return
	}

	worth, mean, scratch := scratch[:len(policy)], scratch[len(policy):][:hands], scratch[len(policy)+hands:]
	clear(worth)
	clear(mean)
	for k := range n.moves {
		row := worth[k*hands:][:hands]
		follow(k, reach, row, scratch)
		for h, v := range row {
			mean[h] += policy[k*hands+h] * v
		}
	}
	// The discounts of the rounds that skipped this node are owed too.
	gain := math.Exp(s.decay[s.round] - s.decay[n.updated])
	loss := math.Pow(0.5, float64(min(s.round-n.updated, 60)))
	n.updated = s.round
	for k := range n.moves {
		row := n.regret[k*hands:][:hands]
		for h, r := range row {
			if r > 0 {
				r *= gain
			} else {
				r *= loss
			}
			row[h] = r + worth[k*hands+h] - mean[h]
		}
	}
	for h, v := range mean {
		value[h] += v
	}
}

// normalise turns each hand's positive scores into chances. A hand with none
// makes the plain move.
func (s *solver) normalise(policy, scores []float64, n *node) {
	hands := s.game.Hands[n.player]
	for h, hand := range hands {
		total := 0.0
		for i := h; i < len(scores); i += len(hands) {
			policy[i] = 0
			if scores[i] > 0 {
				policy[i] = scores[i]
				total += scores[i]
			}
		}
		if total == 0 {
			policy[plainMove(n.standing, n.moves, hand)*len(hands)+h] = 1
			continue
		}
		for i := h; i < len(scores); i += len(hands) {
			policy[i] /= total
		}
	}
}

// plainMove is for positions that good play never visits: call, unless the
// hand itself shows that the bid is true.
func plainMove(standing liarscard.Bid, moves []liarscard.Bid, hand liarscard.Counts) int {
	if len(moves) == 1 || hand[standing.Category] < standing.Count {
		return 0
	}
	return 1
}

// weights is the average strategy, rounded to multiples of step, without the
// moves that it makes less often than floor.
func (s *solver) weights(floor float64, step int) duel.Weights {
	return func(bids []liarscard.Bid, hand int) []int {
		n, standing := s.root, liarscard.Bid{}
		for _, standing = range bids {
			if n != nil {
				n = n.next[slices.Index(n.moves, standing)]
			}
		}
		hands, moves := s.game.Hands[len(bids)%2], s.game.Moves(standing)
		shares := make([]float64, len(moves))
		if n != nil {
			for k := range moves {
				shares[k] = n.average[k*len(hands)+hand]
			}
		}
		if slices.Max(shares) == 0 {
			shares[plainMove(standing, moves, hands[hand])] = 1
		}
		return round(shares, floor, step)
	}
}

func round(shares []float64, floor float64, step int) []int {
	top, kept := slices.Max(shares), 0.0
	for k, share := range shares {
		if share < floor*top {
			shares[k] = 0
		}
		kept += shares[k]
	}
	weights, left := make([]int, len(shares)), duel.Whole
	for k, share := range shares {
		weights[k] = int(math.Round(share/kept*duel.Whole/float64(step))) * step
		left -= weights[k]
	}
	weights[slices.Index(shares, top)] += left
	return weights
}
