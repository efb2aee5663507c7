// Solve writes the hard computer's strategy for every two-player round into a
// folder. It is run by go generate, and is no part of the bot.
package main

import (
	"log"
	"os"
	"path/filepath"

	"liarsbot/rules/liarscard/computer/internal/duel"
)

// A goal is when to stop, and how finely to store the result.
type goal struct {
	exploitability float64
	floor          float64
	step           int
}

var (
	fullHands  = goal{exploitability: 0.000008, floor: 0.0002, step: 1}
	otherHands = goal{exploitability: 0.0001, floor: 0.001, step: 16}
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: solve FOLDER")
	}
	for opener := 1; opener <= duel.MaxHand; opener++ {
		for second := 1; second <= duel.MaxHand; second++ {
			aim := otherHands
			if opener == duel.MaxHand && second == duel.MaxHand {
				aim = fullHands
			}
			file, err := solve(duel.New(opener, second), aim)
			if err == nil {
				err = os.WriteFile(filepath.Join(os.Args[1], duel.FileName(opener, second)), file, 0o644)
			}
			if err != nil {
				log.Fatal(err)
			}
		}
	}
}

// solve iterates until the file itself, rounded and read back, meets the goal.
func solve(g *duel.Game, aim goal) ([]byte, error) {
	s := newSolver(g)
	for {
		for range max(200, s.round/4) {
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
		e := g.Exploitability(book.Choices)
		log.Printf("hands %v: %d rounds, exploitability %.7f, %d bytes", g.Sizes, s.round, e, len(file))
		if e <= aim.exploitability {
			return file, nil
		}
	}
}
