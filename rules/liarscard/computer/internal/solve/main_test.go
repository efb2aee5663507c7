package main

import (
	"math"
	"testing"

	"liarsbot/rules/liarscard/computer/internal/duel"
)

func TestSolvingASmallDuel(t *testing.T) {
	t.Parallel()
	g := duel.New(2, 1)
	file, err := solve(g, otherHands)
	if err != nil {
		t.Fatal(err)
	}
	book, err := g.Read(file)
	if err != nil {
		t.Fatal(err)
	}

	// At an equilibrium, the most that the opener can win is the least that the second player can lose.
	opener := g.Value(0, nil, book.Choices)
	second := g.Value(1, nil, book.Choices)
	if math.Abs(opener+second) > 0.0002 {
		t.Errorf("best responses earn %v and %v", opener, second)
	}
}
