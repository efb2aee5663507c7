// Solve writes the hard computer's strategy for every two-player round into a
// folder. It is run by go generate, and is no part of the bot.
//
// The method is discounted counterfactual regret minimisation (CFR), in which two
// players who start out knowing nothing play each other over and over:
//
//  1. For each position, hand and move, a player keeps a regret. The regret is how
//     much more the player would have earned so far by always making that move there.
//  2. In each iteration, a player makes each move in proportion to its positive regret.
//  3. Old regrets are discounted, so that the poor play of early iterations soon stops counting.
//
// The play of any one iteration need not be good. But the average of the play over
// all iterations approaches an equilibrium, which no opponent can beat in the long
// run. That average is what Solve rounds and stores.
package main

import (
	"log"
	"os"
	"path/filepath"

	"liarsbot/rules/liarscard/computer/internal/duel"
)

// A goal says when a strategy is good enough, and how finely to store the strategy.
type goal struct {
	// exploitability is the most that a best response may earn a round against the stored strategy.
	exploitability float64
	// floor keeps the file small, by dropping each move that is made less than this
	// fraction as often as the commonest move with the same hand.
	floor float64
	// step keeps the file small, by rounding each move's weight to a multiple of this number.
	step int
}

// Every two-player game starts with full hands, so that duel is solved more finely than the others.
var (
	fullHands  = goal{exploitability: 0.000008, floor: 0.0002, step: 1}
	otherHands = goal{exploitability: 0.0001, floor: 0.001, step: 16}
)

// leastBatch is the fewest iterations that are run between two measurements of the strategy.
const leastBatch = 200

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: solve FOLDER")
	}

	for opener := 1; opener <= duel.MaxHand; opener++ {
		for second := 1; second <= duel.MaxHand; second++ {
			if err := writeBook(os.Args[1], opener, second); err != nil {
				log.Fatal(err)
			}
		}
	}
}

// writeBook solves the duel with the given hand sizes, and writes its strategy into the folder.
func writeBook(folder string, opener, second int) error {
	aim := otherHands
	if opener == duel.MaxHand && second == duel.MaxHand {
		aim = fullHands
	}

	file, err := solve(duel.New(opener, second), aim)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, duel.FileName(opener, second)), file, 0o644)
}

// solve returns the file of a strategy that meets the goal. The strategy is measured
// after being rounded, written and read back, because the file is what the bot plays from.
func solve(g *duel.Game, aim goal) ([]byte, error) {
	s := newSolver(g)
	for {
		// Measuring is slow, so each batch adds a quarter to the iterations run so far.
		for range max(leastBatch, s.iteration/4) {
			s.iterate()
		}

		file, err := g.Write(s.weights(aim.floor, aim.step))
		if err != nil {
			return nil, err
		}
		book, err := g.Read(file)
		if err != nil {
			return nil, err
		}

		exploitability := g.Exploitability(book.Choices)
		log.Printf("hands %v: %d rounds, exploitability %.7f, %d bytes",
			g.Sizes, s.iteration, exploitability, len(file))
		if exploitability <= aim.exploitability {
			return file, nil
		}
	}
}
