package duel

import (
	"math"
	"slices"

	"liarsbot/rules/liarscard"
)

// Choice is a move with a chance. In a strategy, the chance is how often the move
// is made. In a list of values, the chance is how often the move wins.
type Choice struct {
	Move   liarscard.Bid
	Chance float64
}

// Policy is a strategy. Given the bids so far and the hand of the player to move,
// it returns the moves that the player makes, and how often the player makes each.
type Policy func(bids []liarscard.Bid, hand liarscard.Counts) []Choice

// Exploitability returns the most that an opponent who knows the policy, and who
// remembers every bid, can earn a round against it. The figure is exact, and is
// averaged over both seats. It is 0 for perfect play.
func (g *Game) Exploitability(p Policy) float64 {
	return (g.Value(0, nil, p) + g.Value(1, nil, p)) / 2
}

// Value returns exactly what a player earns on average by following the policy own
// against the policy other, where a win earns 1 and a loss -1. If own is nil, the
// player makes the best response, which is the most profitable move in every position.
func (g *Game) Value(player int, own, other Policy) float64 {
	m := matchup{game: g, player: player, own: own, other: other}
	total := 0.0
	for _, value := range m.values(nil, g.FullReach(1-player)) {
		total += value
	}
	return total
}

// FullReach returns the reach of a player's hands before the first bid, which is 1 for every hand.
func (g *Game) FullReach(player int) []float64 {
	return slices.Repeat([]float64{1}, len(g.Hands[player]))
}

// A matchup works out what one player earns against an opponent whose policy is known.
type matchup struct {
	game   *Game
	player int
	// own is the player's policy. If own is nil, the player makes the best response.
	own Policy
	// other is the opponent's policy.
	other Policy
}

// values returns what each of the player's hands earns from the position after bids.
// The reach slice holds the chance that each of the opponent's hands would have bid that way.
func (m matchup) values(bids []liarscard.Bid, reach []float64) []float64 {
	switch {
	case PlayerToMove(len(bids)) != m.player:
		return m.opponentMoves(bids, reach)
	case m.own != nil:
		return m.playerFollowsPolicy(bids, reach)
	}
	return m.playerMovesBest(bids, reach)
}

// valuesAfter returns what each of the player's hands earns once a move is made in the position after bids.
func (m matchup) valuesAfter(bids []liarscard.Bid, move liarscard.Bid, reach []float64) []float64 {
	if move != Call {
		return m.values(append(bids, move), reach)
	}

	values := make([]float64, len(m.game.Hands[m.player]))
	playerIsBidder := PlayerToMove(len(bids)) != m.player
	m.game.Showdown(values, m.player, playerIsBidder, Standing(bids), reach)
	return values
}

// opponentMoves values the player's hands on the opponent's turn, by adding up the
// outcomes of the opponent's moves. Each move carries its share of the opponent's reach.
func (m matchup) opponentMoves(bids []liarscard.Bid, reach []float64) []float64 {
	moves := m.game.Moves(Standing(bids))
	values := make([]float64, len(m.game.Hands[m.player]))
	for k, moveReach := range m.game.splitReach(m.other, bids, reach) {
		if moveReach == nil {
			continue
		}
		for hand, value := range m.valuesAfter(bids, moves[k], moveReach) {
			values[hand] += value
		}
	}
	return values
}

// playerFollowsPolicy values the player's hands on the player's turn, by weighting
// each move by how often the player's own policy makes that move.
func (m matchup) playerFollowsPolicy(bids []liarscard.Bid, reach []float64) []float64 {
	moves := m.game.Moves(Standing(bids))
	values := make([]float64, len(m.game.Hands[m.player]))
	for k, howOften := range m.game.splitReach(m.own, bids, m.game.FullReach(m.player)) {
		if howOften == nil {
			continue
		}
		for hand, value := range m.valuesAfter(bids, moves[k], reach) {
			values[hand] += howOften[hand] * value
		}
	}
	return values
}

// playerMovesBest values the player's hands on the player's turn, by taking the most profitable move for each hand.
func (m matchup) playerMovesBest(bids []liarscard.Bid, reach []float64) []float64 {
	values := slices.Repeat([]float64{math.Inf(-1)}, len(m.game.Hands[m.player]))
	for _, move := range m.game.Moves(Standing(bids)) {
		for hand, value := range m.valuesAfter(bids, move, reach) {
			values[hand] = max(values[hand], value)
		}
	}
	return values
}

// splitReach divides the reach of each hand of the player to move among the legal
// moves, as the policy says. The result is indexed by move and then by hand. A move
// that the policy makes with no hand gets a nil row.
func (g *Game) splitReach(policy Policy, bids []liarscard.Bid, reach []float64) [][]float64 {
	moves := g.Moves(Standing(bids))
	hands := g.Hands[PlayerToMove(len(bids))]

	byMove := make([][]float64, len(moves))
	for i, hand := range hands {
		if reach[i] == 0 {
			continue
		}
		for _, choice := range policy(bids, hand) {
			k := slices.Index(moves, choice.Move)
			if byMove[k] == nil {
				byMove[k] = make([]float64, len(hands))
			}
			byMove[k][i] += reach[i] * choice.Chance
		}
	}
	return byMove
}
