package liarsshuffle

import (
	"math/rand/v2"
	"testing"
)

// Half the cards of a deck make the Liar lie, so a Decider who believes every claim gets exactly half right.
func TestABelieverDraws(t *testing.T) {
	t.Parallel()
	const half = FullDeck / 2

	believe := func(p Public) Colour { return p.Claim }
	p := play(t, rand.New(rand.NewPCG(3, 4)), FullDeck, believe)

	if winner, decided := p.Leader(); decided {
		t.Errorf("the %s wins", winner)
	}
	if success, _ := p.Piles(); len(success) != half {
		t.Errorf("%d guesses are right", len(success))
	}
	if told, believed := p.Lies(); told != half || believed != half {
		t.Errorf("%d of %d lies are believed", believed, told)
	}
	if doubts, _ := p.Doubts(); doubts != 0 {
		t.Errorf("%d claims are doubted", doubts)
	}
}
