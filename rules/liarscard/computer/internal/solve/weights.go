package main

import (
	"math"
	"slices"

	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/duel"
)

// weights returns the solver's average strategy, in the form in which a strategy is
// stored. The floor and the step mean the same as the fields of goal with those names.
func (s *solver) weights(floor float64, step int) duel.Weights {
	return func(bids []liarscard.Bid, hand int) []int {
		return roundShares(s.averageShares(bids, hand), floor, step)
	}
}

// averageShares returns how often the average strategy makes each legal move with
// one hand after the given bids. The numbers are relative, and need not add up to 1.
func (s *solver) averageShares(bids []liarscard.Bid, hand int) []float64 {
	standing := duel.Standing(bids)
	moves := s.game.Moves(standing)
	hands := s.game.Hands[duel.PlayerToMove(len(bids))]

	shares := make([]float64, len(moves))
	if n := s.find(bids); n != nil {
		for k := range moves {
			shares[k] = n.average[k*len(hands)+hand]
		}
	}
	if slices.Max(shares) == 0 {
		shares[defaultMove(standing, moves, hands[hand])] = 1
	}
	return shares
}

// find returns the node that the bids lead to, or nil if no iteration has reached that node.
func (s *solver) find(bids []liarscard.Bid) *node {
	n := s.root
	for _, bid := range bids {
		n = n.children[slices.Index(n.moves, bid)]
		if n == nil {
			return nil
		}
	}
	return n
}

// roundShares turns relative shares into weights that add up to duel.Whole. It zeroes
// each share that is less than floor times the largest, and rounds the others to multiples of step.
func roundShares(shares []float64, floor float64, step int) []int {
	largest := slices.Max(shares)
	total := 0.0
	for k, share := range shares {
		if share < floor*largest {
			shares[k] = 0
		}
		total += shares[k]
	}

	weights := make([]int, len(shares))
	left := duel.Whole
	for k, share := range shares {
		steps := math.Round(share / total * duel.Whole / float64(step))
		weights[k] = int(steps) * step
		left -= weights[k]
	}

	// The commonest move absorbs the rounding error, so that the weights add up exactly.
	weights[slices.Index(shares, largest)] += left
	return weights
}
