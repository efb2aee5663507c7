package liarsshuffle

import "liarsbot/rules/cards"

// Public is what anyone watching knows, and all that the Decider does.
type Public struct {
	Length int
	Shown  []Reveal
	Claim  Colour // empty until the Liar draws
}

// Reveal is a card that has been guessed and shown.
type Reveal struct {
	Card  cards.Card
	Right bool
}

// Public returns the watcher's view.
func (g Game) Public() Public {
	p := Public{Length: len(g.Deck)}
	for i, right := range g.Right {
		p.Shown = append(p.Shown, Reveal{g.Deck[i], right})
	}
	if card, ok := g.Held(); ok {
		p.Claim = ClaimFor(card)
	}
	return p
}

// Left is how many cards are still to be guessed.
func (p Public) Left() int { return p.Length - len(p.Shown) }

// Turn is whose move it is.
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

// Leader is the role whose pile is larger, if one is. When no cards are left,
// that is the winner.
func (p Public) Leader() (Role, bool) {
	success, failure := p.Piles()
	if len(success) > len(failure) {
		return Decider, true
	}
	return Liar, len(failure) > len(success)
}

// Lies counts the lies told so far, and those that the Decider believed.
func (p Public) Lies() (told, believed int) {
	for _, r := range p.Shown {
		if IsLie(r.Card) {
			told++
			if !r.Right {
				believed++
			}
		}
	}
	return told, believed
}

// Doubts counts the guesses that went against the claim, and those that were right.
func (p Public) Doubts() (made, right int) {
	for _, r := range p.Shown {
		if IsLie(r.Card) == r.Right {
			made++
			if r.Right {
				right++
			}
		}
	}
	return made, right
}
