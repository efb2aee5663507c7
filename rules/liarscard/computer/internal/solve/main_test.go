package main

import (
	"math"
	"testing"

	"liarsbot/rules/liarscard/computer/internal/duel"
)

func TestSolvingASmallDuel(t *testing.T) {
	g := duel.New(2, 1)
	file, err := solve(g, otherHands)
	if err != nil {
		t.Fatal(err)
	}
	book, err := g.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	// At an equilibrium, what the opener can best get is what the second can best hold them to.
	if opener, second := g.Value(0, nil, book.Choices), g.Value(1, nil, book.Choices); math.Abs(opener+second) > 0.0002 {
		t.Errorf("best responses earn %v and %v", opener, second)
	}
}
