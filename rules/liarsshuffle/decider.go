package liarsshuffle

import "liarsbot/rules/cards"

// CountSuits is the best possible guess: it believes the claim while its true
// suit has at least as many unseen cards as its lying one.
func CountSuits(p Public) Colour {
	seen := p.seen()
	if p.Claim == Red && seen[cards.Hearts] <= seen[cards.Spades] ||
		p.Claim == Black && seen[cards.Clubs] > seen[cards.Diamonds] {
		return Red
	}
	return Black
}

// CountColours ignores the claim, and guesses the colour with more unseen cards.
func CountColours(p Public) Colour {
	seen := p.seen()
	if seen[cards.Hearts]+seen[cards.Diamonds] <= seen[cards.Clubs]+seen[cards.Spades] {
		return Red
	}
	return Black
}

// CounterScore is how many of the cards shown CountSuits would have got right.
func (p Public) CounterScore() int {
	right := 0
	for i, r := range p.Shown {
		if CountSuits(Public{Shown: p.Shown[:i], Claim: ClaimFor(r.Card)}) == ColourOf(r.Card) {
			right++
		}
	}
	return right
}

func (p Public) seen() (bySuit [4]int) {
	for _, r := range p.Shown {
		bySuit[r.Card.Suit()]++
	}
	return bySuit
}
