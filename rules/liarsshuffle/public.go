package liarsshuffle

import "liarsbot/rules/cards"

// Public is what anyone watching the game knows. The Decider knows no more than this.
type Public struct {
	// Length is the number of cards in the whole game.
	Length int
	// Shown lists the cards guessed so far, in the order played.
	Shown []Reveal
	// Claim is the colour that the Liar is arguing for. It is empty until the Liar draws.
	Claim Colour
}

// Reveal is a card that has been guessed and shown.
type Reveal struct {
	Card cards.Card
	// Right is true if the Decider guessed the card's colour.
	Right bool
}

// Public returns what anyone watching the game knows.
func (g Game) Public() Public {
	p := Public{Length: len(g.Deck)}
	for i, right := range g.Right {
		p.Shown = append(p.Shown, Reveal{Card: g.Deck[i], Right: right})
	}
	if card, ok := g.Held(); ok {
		p.Claim = ClaimFor(card)
	}
	return p
}

// Left returns how many cards are still to be guessed.
func (p Public) Left() int { return p.Length - len(p.Shown) }

// Turn returns the role that moves next.
func (p Public) Turn() Role {
	if p.Claim != "" {
		return Decider
	}
	return Liar
}

// Piles returns the cards guessed rightly and wrongly, each in the order played.
func (p Public) Piles() (success, failure cards.Pile) {
	for _, r := range p.Shown {
		if r.Right {
			success = append(success, r.Card)
		} else {
			failure = append(failure, r.Card)
		}
	}
	return success, failure
}

// Leader returns the role that is ahead, or false if the two piles are equal.
// Right guesses count for the Decider, and wrong guesses for the Liar. When no
// cards are left, the leader is the winner.
func (p Public) Leader() (Role, bool) {
	success, failure := p.Piles()
	if len(success) > len(failure) {
		return Decider, true
	}
	return Liar, len(failure) > len(success)
}

// Lies counts the lies told so far, and how many of them the Decider believed.
func (p Public) Lies() (told, believed int) {
	for _, reveal := range p.Shown {
		if !IsLie(reveal.Card) {
			continue
		}
		told++
		if !reveal.Right {
			believed++
		}
	}
	return told, believed
}

// Doubts counts the guesses that went against the Liar's claim, and how many of them were right.
func (p Public) Doubts() (made, right int) {
	for _, reveal := range p.Shown {
		// The Decider doubted the claim if they were right about a lie, or wrong about a truth.
		doubted := IsLie(reveal.Card) == reveal.Right
		if !doubted {
			continue
		}
		made++
		if reveal.Right {
			right++
		}
	}
	return made, right
}
