package liarscard

import (
	"slices"

	"liarsbot/rules/cards"
)

// These limits hold in every variant.
const (
	MinSeats = 2
	MaxSeats = 20
	MaxDecks = 100
)

const (
	// suitsPerDeck is the same for the standard deck and the Spanish deck.
	suitsPerDeck = 4
	// pickedCards is how many extra cards each player draws and discards when Variant.Pick is set.
	pickedCards = 2
)

// Variant is the rules that one game is played by. Any of its options can be combined.
type Variant struct {
	Deck cards.Deck `json:"deck"`
	// Decks is how many copies of the deck are shuffled together. If Decks is 0,
	// New chooses a number to suit the players.
	Decks int `json:"decks,omitzero"`
	// Pick has each player draw two extra cards, and discard two before the bidding.
	Pick bool `json:"pick,omitzero"`
	// Match has the game go on, round after round, until only one player is left.
	Match bool `json:"match,omitzero"`
	// Lives is how many lost rounds put a player out of a match. If Lives is 0, a
	// player has one life for each card of a full hand.
	Lives int `json:"lives,omitzero"`
}

// A layout is all that the game needs to know about a kind of deck.
type layout struct {
	// leastDecks is the fewest copies of the deck that a game may be played with.
	leastDecks int
	// categories lists the ranks that belong to each Category.
	categories [][]cards.Rank
}

var layouts = map[cards.Deck]layout{
	cards.Standard: {
		leastDecks: 1,
		categories: [][]cards.Rank{
			Low:    {2, 3, 4},
			Mid:    {5, 6, 7},
			High:   {8, 9, 10},
			Figure: {cards.Jack, cards.Queen, cards.King, cards.Ace},
		},
	},
	cards.Spanish: {
		leastDecks: 2,
		categories: [][]cards.Rank{
			Low:    {2, 3},
			Mid:    {4, 5},
			High:   {6, 7},
			Figure: {cards.Sota, cards.Caballo},
			Crown:  {cards.Rey, cards.As},
		},
	},
}

// Top returns the deck's highest category.
func (v Variant) Top() Category { return Category(len(layouts[v.Deck].categories) - 1) }

// HandSize returns the number of cards in a full hand. A hand has one more card
// than the deck has categories, so a full hand always holds two of some category.
func (v Variant) HandSize() int { return len(layouts[v.Deck].categories) + 1 }

// Discards returns how many extra cards each player draws and throws away.
func (v Variant) Discards() int {
	if v.Pick {
		return pickedCards
	}
	return 0
}

// Draw returns how many cards are dealt to a player who is owed a full hand.
func (v Variant) Draw() int { return v.HandSize() + v.Discards() }

// Supply returns how many cards of a category the decks hold in all.
func (v Variant) Supply(c Category) int {
	return suitsPerDeck * v.Decks * len(layouts[v.Deck].categories[c])
}

// startingLives returns how many lost rounds put a player out of a match.
func (v Variant) startingLives() int {
	if v.Lives == 0 {
		return v.HandSize()
	}
	return v.Lives
}

// Check returns the reason why the variant cannot be dealt to that many players, or nil if it can be.
func (v Variant) Check(seats int) error {
	deck, known := layouts[v.Deck]
	switch {
	case !known:
		return ErrNoSuchDeck
	case v.Decks < 0 || v.Decks > MaxDecks:
		return ErrNoSuchDeck
	case v.Lives < 0 || v.Lives > v.HandSize():
		return ErrLives
	case v.Lives > 0 && !v.Match:
		return ErrLives
	case seats < MinSeats:
		return ErrTooFewSeats
	case seats > MaxSeats:
		return ErrTooManySeats
	case v.Decks == 0:
		// New will choose enough decks for the players.
		return nil
	case v.Decks < deck.leastDecks:
		return ErrTooFewDecks
	case seats*v.Draw() > v.Decks*v.Deck.Size():
		return ErrTooFewCards
	}
	return nil
}

// defaultDecks returns the fewest decks that leave at least half the cards undealt.
func (v Variant) defaultDecks(seats int) int {
	cardsWanted := 2 * seats * v.Draw()
	decks := (cardsWanted + v.Deck.Size() - 1) / v.Deck.Size()
	return max(layouts[v.Deck].leastDecks, decks)
}

// CategoryOf returns the category that a card counts for.
func CategoryOf(c cards.Card) Category {
	includesCard := func(ranks []cards.Rank) bool { return slices.Contains(ranks, c.Rank()) }
	return Category(slices.IndexFunc(layouts[c.Deck()].categories, includesCard))
}

// Counts holds a number of cards for each category, indexed by Category.
type Counts [Crown + 1]int

// Count counts the piles' cards by category.
func Count(piles ...cards.Pile) Counts {
	var counts Counts
	for _, pile := range piles {
		for _, card := range pile {
			counts[CategoryOf(card)]++
		}
	}
	return counts
}
