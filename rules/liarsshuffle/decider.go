package liarsshuffle

import "liarsbot/rules/cards"

// CountSuits makes the best possible guess. Each claim comes from two suits, one
// that makes the claim true and one that makes it a lie. CountSuits believes the
// claim while the truthful suit has at least as many unseen cards as the other.
func CountSuits(p Public) Colour {
	shown := p.shownBySuit()
	believesRed := p.Claim == Red && shown[cards.Hearts] <= shown[cards.Spades]
	doubtsBlack := p.Claim == Black && shown[cards.Clubs] > shown[cards.Diamonds]
	if believesRed || doubtsBlack {
		return Red
	}
	return Black
}

// CountColours ignores the claim, and guesses the colour with more unseen cards.
func CountColours(p Public) Colour {
	shown := p.shownBySuit()
	reds := shown[cards.Hearts] + shown[cards.Diamonds]
	blacks := shown[cards.Clubs] + shown[cards.Spades]
	if reds <= blacks {
		return Red
	}
	return Black
}

// CounterScore returns how many of the cards shown so far a Decider would have
// guessed rightly by following CountSuits.
func (p Public) CounterScore() int {
	right := 0
	for i, reveal := range p.Shown {
		beforeGuess := Public{Shown: p.Shown[:i], Claim: ClaimFor(reveal.Card)}
		if CountSuits(beforeGuess) == ColourOf(reveal.Card) {
			right++
		}
	}
	return right
}

// shownBySuit counts the cards shown so far. The result is indexed by cards.Suit.
func (p Public) shownBySuit() [4]int {
	var counts [4]int
	for _, reveal := range p.Shown {
		counts[reveal.Card.Suit()]++
	}
	return counts
}
