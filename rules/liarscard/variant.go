package liarscard

import (
	"slices"

	"liarsbot/rules/cards"
)

// Limits on any game.
const (
	MinSeats = 2
	MaxSeats = 20
	MaxDecks = 100
)

// Variant is the rules that one game is played by. Its options all combine.
type Variant struct {
	Deck  cards.Deck `json:"deck"`
	Decks int        `json:"decks,omitzero"` // 0 leaves the number to New
	Pick  bool       `json:"pick,omitzero"`  // draw two extra cards and discard two
	Match bool       `json:"match,omitzero"` // play rounds until one player has cards left
	Lives int        `json:"lives,omitzero"` // in a match, the rounds that a player may lose; 0 is one for each card
}

// A layout is all that the game needs to know about a deck.
type layout struct {
	leastDecks int
	categories [][]cards.Rank
}

var layouts = map[cards.Deck]layout{
	cards.Standard: {1, [][]cards.Rank{{2, 3, 4}, {5, 6, 7}, {8, 9, 10}, {cards.Jack, cards.Queen, cards.King, cards.Ace}}},
	cards.Spanish:  {2, [][]cards.Rank{{2, 3}, {4, 5}, {6, 7}, {cards.Sota, cards.Caballo}, {cards.Rey, cards.As}}},
}

// Top is the deck's highest category.
func (v Variant) Top() Category { return Category(len(layouts[v.Deck].categories) - 1) }

// HandSize is one more than there are categories, so a full hand holds a pair.
func (v Variant) HandSize() int { return len(layouts[v.Deck].categories) + 1 }

// Discards is how many extra cards each player draws and throws away.
func (v Variant) Discards() int {
	if v.Pick {
		return 2
	}
	return 0
}

// Draw is how many cards a player with a full hand is dealt.
func (v Variant) Draw() int { return v.HandSize() + v.Discards() }

// Supply is how many cards of a category the decks hold in all.
func (v Variant) Supply(c Category) int { return 4 * v.Decks * len(layouts[v.Deck].categories[c]) }

// Check reports whether the variant can be dealt to that many players.
func (v Variant) Check(seats int) error {
	l, ok := layouts[v.Deck]
	switch {
	case !ok || v.Decks < 0 || v.Decks > MaxDecks:
		return ErrNoSuchDeck
	case v.Lives < 0 || v.Lives > v.HandSize() || v.Lives > 0 && !v.Match:
		return ErrLives
	case seats < MinSeats:
		return ErrTooFewSeats
	case seats > MaxSeats:
		return ErrTooManySeats
	case v.Decks == 0:
		return nil
	case v.Decks < l.leastDecks:
		return ErrTooFewDecks
	case seats*v.Draw() > v.Decks*v.Deck.Size():
		return ErrTooFewCards
	}
	return nil
}

// defaultDecks is the fewest decks that leave at least half the cards undealt.
func (v Variant) defaultDecks(seats int) int {
	size := v.Deck.Size()
	return max(layouts[v.Deck].leastDecks, (2*seats*v.Draw()+size-1)/size)
}

// CategoryOf returns the category that a card counts for.
func CategoryOf(c cards.Card) Category {
	return Category(slices.IndexFunc(layouts[c.Deck()].categories, func(ranks []cards.Rank) bool {
		return slices.Contains(ranks, c.Rank())
	}))
}

// Counts is how many cards there are of each category.
type Counts [Crown + 1]int

// Count counts the piles' cards by category.
func Count(piles ...cards.Pile) Counts {
	var n Counts
	for _, p := range piles {
		for _, c := range p {
			n[CategoryOf(c)]++
		}
	}
	return n
}
