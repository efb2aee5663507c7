// Package liarsshuffle is the rules of Liar's Shuffle, a slow duel for two.
//
// The Liar draws a card and must argue for the colour that its suit dictates.
// The Decider guesses the true colour. A Game is a value: a move returns a new
// Game or a Refusal. Game holds the deck; Public holds only what both
// players know.
package liarsshuffle

import (
	"errors"
	"slices"

	"liarsbot/rules/cards"
)

// FullDeck is the length of the longest game.
const FullDeck = 52

// Role is a player's part in the game. A role's number is also that player's seat.
type Role int

// The Liar sees each card and argues for a colour, and the Decider guesses.
const (
	Liar Role = iota
	Decider
)

func (r Role) String() string { return [...]string{"Liar", "Decider"}[r] }

// Other returns the opposing role.
func (r Role) Other() Role { return 1 - r }

// Colour is red or black.
type Colour string

// Hearts and diamonds are red, and clubs and spades are black.
const (
	Red   Colour = "red"
	Black Colour = "black"
)

// ColourOf returns a card's true colour.
func ColourOf(c cards.Card) Colour { return colours[c.Suit()].truth }

// ClaimFor returns the colour that the Liar must claim while holding the card.
func ClaimFor(c cards.Card) Colour { return colours[c.Suit()].claim }

// IsLie reports whether a card makes the Liar lie.
func IsLie(c cards.Card) bool { return ColourOf(c) != ClaimFor(c) }

// colours gives each suit's true colour, and the colour that the suit makes the Liar claim.
var colours = [...]struct{ truth, claim Colour }{
	cards.Hearts:   {truth: Red, claim: Red},
	cards.Spades:   {truth: Black, claim: Red},
	cards.Clubs:    {truth: Black, claim: Black},
	cards.Diamonds: {truth: Red, claim: Black},
}

// Refusal is the rule that a move breaks.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// New, Draw and Guess return these refusals.
const (
	ErrLength       Refusal = "a game is 1 to 52 cards"
	ErrOver         Refusal = "the deck has run out"
	ErrNotTheLiar   Refusal = "only the Liar draws"
	ErrNotDecider   Refusal = "only the Decider guesses"
	ErrAlreadyDrawn Refusal = "the last card awaits its guess"
	ErrNotDrawn     Refusal = "no card is drawn"
	ErrNoSuchColour Refusal = "a guess is red or black"
)

// Game is the whole state of a game.
type Game struct {
	// Deck holds every card of this game, in the order of drawing.
	Deck cards.Pile `json:"deck"`
	// Right records whether each guess so far was right.
	Right []bool `json:"right,omitempty"`
	// Drawn is true while the Liar holds a card that the Decider has yet to guess.
	Drawn bool `json:"drawn,omitzero"`
}

// New starts a game that takes length cards from the top of a shuffled deck.
func New(deck cards.Pile, length int) (Game, error) {
	if length < 1 || length > min(len(deck), FullDeck) {
		return Game{}, ErrLength
	}
	return Game{Deck: slices.Clone(deck[:length])}, nil
}

// Draw gives the Liar the top card.
func (g Game) Draw(r Role) (Game, error) {
	switch {
	case g.over():
		return g, ErrOver
	case r != Liar:
		return g, ErrNotTheLiar
	case g.Drawn:
		return g, ErrAlreadyDrawn
	}

	g.Drawn = true
	return g, nil
}

// Guess names the colour of the Liar's card, which is then shown.
func (g Game) Guess(r Role, c Colour) (Game, error) {
	card, drawn := g.Held()
	switch {
	case g.over():
		return g, ErrOver
	case r != Decider:
		return g, ErrNotDecider
	case !drawn:
		return g, ErrNotDrawn
	case c != Red && c != Black:
		return g, ErrNoSuchColour
	}

	// Clipping makes append copy the slice, which the old Game still shares.
	g.Right = append(slices.Clip(g.Right), c == ColourOf(card))
	g.Drawn = false
	return g, nil
}

func (g Game) over() bool { return len(g.Right) == len(g.Deck) }

// Held returns the card that the Liar has drawn and the Decider has yet to
// guess, if there is one. Only the Liar may be shown this card.
func (g Game) Held() (cards.Card, bool) {
	if !g.Drawn {
		return 0, false
	}
	return g.Deck[len(g.Right)], true
}

// Check reports whether a Game from outside, such as a file, is safe to play on.
func (g Game) Check() error {
	played := len(g.Right)
	if g.Drawn {
		played++
	}
	if len(g.Deck) == 0 || played > len(g.Deck) {
		return errors.New("more cards played than the deck holds")
	}

	for i, card := range g.Deck {
		repeated := slices.Contains(g.Deck[:i], card)
		if card.Deck() != cards.Standard || repeated {
			return errors.New("a card that the deck does not hold")
		}
	}
	return nil
}
