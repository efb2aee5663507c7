package duel

import (
	"math"
	"slices"

	"liarsbot/rules/liarscard"
)

// Choice is a move and how often it is made.
type Choice struct {
	Move   liarscard.Bid
	Chance float64
}

// Policy says what the player to move does with a hand after those bids.
type Policy func(bids []liarscard.Bid, hand liarscard.Counts) []Choice

// Exploitability is what an exact best response with perfect recall earns
// against a policy, averaged over both seats. It is 0 for perfect play.
func (g *Game) Exploitability(p Policy) float64 {
	return (g.Value(0, nil, p) + g.Value(1, nil, p)) / 2
}

// Value is exactly what a player earns with own against other, winning 1 and
// losing 1. A nil own stands for the best response.
func (g *Game) Value(player int, own, other Policy) float64 {
	m := matchup{g, player, own, other}
	total := 0.0
	for _, v := range m.walk(nil, slices.Repeat([]float64{1}, len(g.Hands[1-player]))) {
		total += v
	}
	return total
}

type matchup struct {
	*Game
	player     int
	own, other Policy
}

// walk returns the worth of each of the player's hands after bids. Reach is how
// likely each of the other's hands was to play its part in them.
func (m matchup) walk(bids []liarscard.Bid, reach []float64) []float64 {
	standing := Standing(bids)
	moves, mine := m.Moves(standing), len(bids)%2 == m.player
	value := make([]float64, len(m.Hands[m.player]))
	after := func(move liarscard.Bid, reach []float64) []float64 {
		if move != Call {
			return m.walk(append(bids, move), reach)
		}
		v := make([]float64, len(value))
		m.Showdown(v, m.player, !mine, standing, reach)
		return v
	}
	switch {
	case !mine:
		for k, r := range spread(m.other, bids, moves, m.Hands[1-m.player], reach) {
			if r != nil {
				for i, v := range after(moves[k], r) {
					value[i] += v
				}
			}
		}
	case m.own != nil:
		all := slices.Repeat([]float64{1}, len(value))
		for k, share := range spread(m.own, bids, moves, m.Hands[m.player], all) {
			if share != nil {
				for i, v := range after(moves[k], reach) {
					value[i] += share[i] * v
				}
			}
		}
	default:
		value = slices.Repeat([]float64{math.Inf(-1)}, len(value))
		for _, move := range moves {
			for i, v := range after(move, reach) {
				value[i] = max(value[i], v)
			}
		}
	}
	return value
}

// spread shares each hand's reach among the moves. A move that no hand makes gets nil.
func spread(p Policy, bids, moves []liarscard.Bid, hands []liarscard.Counts, reach []float64) [][]float64 {
	byMove := make([][]float64, len(moves))
	for i, hand := range hands {
		if reach[i] == 0 {
			continue
		}
		for _, c := range p(bids, hand) {
			k := slices.Index(moves, c.Move)
			if byMove[k] == nil {
				byMove[k] = make([]float64, len(hands))
			}
			byMove[k][i] += reach[i] * c.Chance
		}
	}
	return byMove
}
