// Package liarsshuffle is the rules of Liar's Shuffle, a slow duel for two.
//
// The Liar draws a card and must argue for the colour that its suit dictates.
// The Decider guesses the true colour. A Game is a value: a move returns a new
// Game or a Refusal. Game holds the deck; Public holds only what both know.
package liarsshuffle

import (
	"errors"
	"slices"

	"liarsbot/rules/cards"
)

// FullDeck is the length of the longest game.
const FullDeck = 52

// Role is a player's part. It is also their seat.
type Role int

// The roles.
const (
	Liar Role = iota
	Decider
)

func (r Role) String() string { return [...]string{"Liar", "Decider"}[r] }

// Other is the opposing role.
func (r Role) Other() Role { return 1 - r }

// Colour is red or black.
type Colour string

// The colours.
const (
	Red   Colour = "red"
	Black Colour = "black"
)

// ColourOf is a card's true colour.
func ColourOf(c cards.Card) Colour { return colours[c.Suit()].truth }

// ClaimFor is the colour that the Liar must argue a card is.
func ClaimFor(c cards.Card) Colour { return colours[c.Suit()].claim }

// IsLie reports whether a card makes the Liar lie.
func IsLie(c cards.Card) bool { return ColourOf(c) != ClaimFor(c) }

var colours = [...]struct{ truth, claim Colour }{
	cards.Hearts:   {Red, Red},
	cards.Spades:   {Black, Red},
	cards.Clubs:    {Black, Black},
	cards.Diamonds: {Red, Black},
}

// Refusal is the rule that a move breaks.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The refusals.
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
	Deck  cards.Pile `json:"deck"`            // every card of this game, in drawing order
	Right []bool     `json:"right,omitempty"` // for each guess so far
	Drawn bool       `json:"drawn,omitzero"`  // the Liar holds the next card
}

// New starts a game on the top length cards of a shuffled deck.
func New(deck cards.Pile, length int) (Game, error) {
	if length < 1 || length > min(len(deck), FullDeck) {
		return Game{}, ErrLength
	}
	return Game{Deck: slices.Clone(deck[:length])}, nil
}

// Draw gives the Liar the top card.
func (g Game) Draw(r Role) (Game, error) {
	switch {
	case len(g.Right) == len(g.Deck):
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
	case len(g.Right) == len(g.Deck):
		return g, ErrOver
	case r != Decider:
		return g, ErrNotDecider
	case !drawn:
		return g, ErrNotDrawn
	case c != Red && c != Black:
		return g, ErrNoSuchColour
	}
	g.Right, g.Drawn = append(slices.Clip(g.Right), c == ColourOf(card)), false
	return g, nil
}

// Held is the Liar's secret: the card that is drawn and not yet guessed.
func (g Game) Held() (cards.Card, bool) {
	if !g.Drawn {
		return 0, false
	}
	return g.Deck[len(g.Right)], true
}

// Check reports whether a Game from outside, such as a file, is safe to play on.
func (g Game) Check() error {
	if len(g.Deck) == 0 || len(g.Right) > len(g.Deck) || g.Drawn && len(g.Right) == len(g.Deck) {
		return errors.New("more cards played than the deck holds")
	}
	for i, c := range g.Deck {
		if c.Deck() != cards.Standard || slices.Contains(g.Deck[:i], c) {
			return errors.New("a card that the deck does not hold")
		}
	}
	return nil
}
