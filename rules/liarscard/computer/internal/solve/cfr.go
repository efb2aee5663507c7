package main

import (
	"math"

	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/duel"
)

// These constants set how fast the solver forgets its early iterations.
const (
	// After iteration t, positive regrets are multiplied by p/(p+1), where p is t to this power.
	positiveRegretPower = 1.5
	// After each iteration, negative regrets are multiplied by this factor.
	negativeRegretFactor = 0.5
	// A negative regret is discounted for at most this many iterations at once, by when next to nothing is left of it.
	mostNegativeDiscounts = 60
	// The play of iteration t counts towards the average strategy with a weight of t to this power.
	averagePower = 3
)

// scratchSize is more than enough numbers for the temporary tables of the longest run of bids.
const scratchSize = 1 << 20

// A solver runs discounted counterfactual regret minimisation on one duel. Each
// iteration walks the tree of bids once for each player, for all hands at once.
// The player whose regrets a walk updates is called the learner.
type solver struct {
	game *duel.Game
	root *node
	// iteration is the number of the iteration under way, counting from 1.
	iteration int
	// logDiscounts holds, at index t, the logarithm of the product of the discounts on
	// positive regret from iterations 1 to t. One subtraction then gives the discount for any span.
	logDiscounts []float64
	// scratch is the memory for a walk's temporary tables, which saves allocating them at every node.
	scratch scratch
}

// scratch is spare memory that is used as a stack. It is passed down a walk by value,
// so whatever a function takes from its own copy is free again when the function returns.
type scratch []float64

// take returns n numbers, which may hold old values, and the memory that is left.
func (s scratch) take(n int) ([]float64, scratch) { return s[:n], s[n:] }

// A node is one position of the duel, which is the bids made so far. Each of a node's
// tables has a row for each move, and each row has an entry for each hand of the player to move.
type node struct {
	standing liarscard.Bid
	moves    []liarscard.Bid
	// player is the player who is to move.
	player int
	// children holds the node that follows each move. A child is nil until a walk first reaches it.
	children []*node
	// regret is the table of how much more each hand would have earned by always making each move.
	regret []float64
	// average is the table of how often each hand has made each move, as a weighted sum over the iterations.
	average []float64
	// discountedTo is the last iteration whose discount has been applied to regret.
	discountedTo int
}

func newSolver(g *duel.Game) *solver {
	s := &solver{game: g, logDiscounts: []float64{0}, scratch: make(scratch, scratchSize)}
	s.root = s.newNode(liarscard.Bid{}, 0)
	return s
}

func (s *solver) newNode(standing liarscard.Bid, player int) *node {
	moves := s.game.Moves(standing)
	tableSize := len(moves) * len(s.game.Hands[player])
	return &node{
		standing: standing,
		moves:    moves,
		player:   player,
		children: make([]*node, len(moves)),
		regret:   make([]float64, tableSize),
		average:  make([]float64, tableSize),
	}
}

// iterate runs one iteration, in which each player in turn learns from the other's current play.
func (s *solver) iterate() {
	s.iteration++
	power := math.Pow(float64(s.iteration), positiveRegretPower)
	s.logDiscounts = append(s.logDiscounts, s.logDiscounts[s.iteration-1]+math.Log(power/(power+1)))

	for learner, hands := range s.game.Hands {
		value := make([]float64, len(hands))
		s.visit(s.root, learner, s.game.FullReach(1-learner), value, s.scratch)
	}
}

// visit works out what each of the learner's hands earns from node n onwards, and adds
// the earnings to value. The reach slice holds the chance that each of the opponent's
// hands would have bid its way to n. On the way, visit updates the learner's regrets
// and the opponent's average strategy.
func (s *solver) visit(n *node, learner int, reach, value []float64, spare scratch) {
	policy, spare := spare.take(len(n.regret))
	s.matchRegrets(n, policy)

	if n.player == learner {
		s.visitLearner(n, policy, reach, value, spare)
	} else {
		s.visitOpponent(n, policy, reach, value, spare)
	}
}

// follow makes the move with index k at node n, and adds to value what each of the learner's hands then earns.
func (s *solver) follow(n *node, k, learner int, reach, value []float64, spare scratch) {
	if n.moves[k] == duel.Call {
		learnerIsBidder := n.player != learner
		s.game.Showdown(value, learner, learnerIsBidder, n.standing, reach)
		return
	}

	if n.children[k] == nil {
		n.children[k] = s.newNode(n.moves[k], 1-n.player)
	}
	s.visit(n.children[k], learner, reach, value, spare)
}

// visitOpponent handles a node at which the learner's opponent moves by the given policy.
// It adds that play to the opponent's average strategy, and follows each move that the
// opponent makes with some hand. Skipping the other moves leaves most of the tree unvisited.
func (s *solver) visitOpponent(n *node, policy, reach, value []float64, spare scratch) {
	learner := 1 - n.player
	hands := len(s.game.Hands[n.player])
	weight := math.Pow(float64(s.iteration), averagePower)

	for k := range n.moves {
		// The policy's row is not needed again, so it is turned into the reach after the move.
		moveReach := policy[k*hands:][:hands]
		reached := false
		for hand := range moveReach {
			moveReach[hand] *= reach[hand]
			n.average[k*hands+hand] += weight * moveReach[hand]
			reached = reached || moveReach[hand] > 0
		}

		if reached {
			s.follow(n, k, learner, moveReach, value, spare)
		}
	}
}

// visitLearner handles a node at which the learner moves. It tries every move, even
// moves that the learner's policy never makes, to see what each move would have earned.
func (s *solver) visitLearner(n *node, policy, reach, value []float64, spare scratch) {
	hands := len(s.game.Hands[n.player])
	moveValues, spare := spare.take(len(policy))
	policyValue, spare := spare.take(hands)
	clear(moveValues)
	clear(policyValue)

	for k := range n.moves {
		row := moveValues[k*hands:][:hands]
		s.follow(n, k, n.player, reach, row, spare)
		for hand, earned := range row {
			policyValue[hand] += policy[k*hands+hand] * earned
		}
	}

	s.updateRegrets(n, moveValues, policyValue)
	for hand, earned := range policyValue {
		value[hand] += earned
	}
}

// updateRegrets discounts a node's old regrets. It then adds to each regret the amount
// by which the move earned more than the current policy did with the same hand.
func (s *solver) updateRegrets(n *node, moveValues, policyValue []float64) {
	// Earlier iterations may have skipped this node, so their discounts are applied here too.
	owed := s.iteration - n.discountedTo
	positiveDiscount := math.Exp(s.logDiscounts[s.iteration] - s.logDiscounts[n.discountedTo])
	negativeDiscount := math.Pow(negativeRegretFactor, float64(min(owed, mostNegativeDiscounts)))
	n.discountedTo = s.iteration

	hands := len(policyValue)
	for k := range n.moves {
		row := n.regret[k*hands:][:hands]
		for hand, regret := range row {
			if regret > 0 {
				regret *= positiveDiscount
			} else {
				regret *= negativeDiscount
			}
			row[hand] = regret + moveValues[k*hands+hand] - policyValue[hand]
		}
	}
}

// matchRegrets fills in the policy table for a node, so that each hand makes each move
// in proportion to the move's positive regret. A hand with no positive regret makes the default move.
func (s *solver) matchRegrets(n *node, policy []float64) {
	hands := s.game.Hands[n.player]
	regrets := n.regret
	for hand := range hands {
		// One hand's entries form a column of the table, so they lie a row's length apart.
		total := 0.0
		for i := hand; i < len(regrets); i += len(hands) {
			policy[i] = 0
			if regrets[i] > 0 {
				policy[i] = regrets[i]
				total += regrets[i]
			}
		}

		if total == 0 {
			k := defaultMove(n.standing, n.moves, hands[hand])
			policy[k*len(hands)+hand] = 1
			continue
		}
		for i := hand; i < len(regrets); i += len(hands) {
			policy[i] /= total
		}
	}
}

// defaultMove returns the index of the move to make where the solver has learnt nothing,
// as in positions that good play never reaches. The move is to call, unless the hand
// alone makes the standing bid true, in which case it is the lowest raise. With no
// standing bid to call, the move is the second lowest opening.
func defaultMove(standing liarscard.Bid, moves []liarscard.Bid, hand liarscard.Counts) int {
	if len(moves) == 1 || hand[standing.Category] < standing.Count {
		return 0
	}
	return 1
}
