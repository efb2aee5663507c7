// Package cards names the cards of the standard and Spanish decks.
package cards

import (
	"errors"
	"slices"
	"strings"
)

// Suit is one of the four suits of either deck.
type Suit uint8

// The standard suits, then the Spanish.
const (
	Clubs Suit = iota
	Diamonds
	Hearts
	Spades
	Oros
	Copas
	Espadas
	Bastos
)

var (
	suitSigns = [...]string{"♣", "♦", "♥", "♠", "🪙", "🍷", "🗡", "🪵"}
	suitNames = [...]string{"clubs", "diamonds", "hearts", "spades", "oros", "copas", "espadas", "bastos"}
)

// String spells the suit out.
func (s Suit) String() string { return suitNames[s] }

// Rank is a card's number or figure. Ranks 2 to 10 are their own value.
type Rank uint8

// The standard figures, then the Spanish.
const (
	Jack Rank = iota + 11
	Queen
	King
	Ace
	Sota
	Caballo
	Rey
	As
)

var (
	rankSigns = [...]string{2: "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "Sota", "Caballo", "Rey", "As"}
	rankNames = [...]string{2: "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace", "sota", "caballo", "rey", "as"}
)

// String is the rank as a card shows it: 10, Q, Sota.
func (r Rank) String() string { return rankSigns[r] }

// Card is a rank in a suit. Cards sort by rank, then suit.
type Card uint8

// New returns the card of that rank and suit.
func New(r Rank, s Suit) Card { return Card(r)<<3 | Card(s) }

// Rank returns the card's rank.
func (c Card) Rank() Rank { return Rank(c >> 3) }

// Suit returns the card's suit.
func (c Card) Suit() Suit { return Suit(c & 7) }

// Deck returns the deck that the card comes from.
func (c Card) Deck() Deck {
	if c.Suit() >= Oros {
		return Spanish
	}
	return Standard
}

// String writes rank then suit: 10♠.
func (c Card) String() string { return c.Rank().String() + suitSigns[c.Suit()] }

// Name spells the card out: ten of spades.
func (c Card) Name() string { return rankNames[c.Rank()] + " of " + c.Suit().String() }

// Deck is a kind of deck.
type Deck string

// The decks.
const (
	Standard Deck = "standard"
	Spanish  Deck = "spanish"
)

var unshuffled = map[Deck]Pile{
	Standard: cross([]Suit{Clubs, Diamonds, Hearts, Spades}, []Rank{2, 3, 4, 5, 6, 7, 8, 9, 10, Jack, Queen, King, Ace}),
	Spanish:  cross([]Suit{Oros, Copas, Espadas, Bastos}, []Rank{2, 3, 4, 5, 6, 7, Sota, Caballo, Rey, As}),
}

func cross(suits []Suit, ranks []Rank) Pile {
	var p Pile
	for _, s := range suits {
		for _, r := range ranks {
			p = append(p, New(r, s))
		}
	}
	return p
}

// Size is the number of cards in one deck, or 0 if there is no such deck.
func (d Deck) Size() int { return len(unshuffled[d]) }

// Cards returns n unshuffled decks, each suit by suit in rising rank.
// Published deals are rebuilt from this order, so it can never change.
func (d Deck) Cards(n int) Pile { return slices.Repeat(unshuffled[d], n) }

// Pile is cards in order, top first. Its text is the cards with spaces between.
type Pile []Card

func (p Pile) String() string {
	words := make([]string, len(p))
	for i, c := range p {
		words[i] = c.String()
	}
	return strings.Join(words, " ")
}

// MarshalText implements encoding.TextMarshaler.
func (p Pile) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

var byText = func() map[string]Card {
	m := map[string]Card{}
	for _, deck := range unshuffled {
		for _, c := range deck {
			m[c.String()] = c
		}
	}
	return m
}()

// UnmarshalText implements encoding.TextUnmarshaler.
func (p *Pile) UnmarshalText(text []byte) error {
	*p = nil
	for word := range strings.FieldsSeq(string(text)) {
		c, ok := byText[word]
		if !ok {
			// The text is not quoted: it may be a hand, and errors are logged.
			return errors.New("a pile holds something that is not a card")
		}
		*p = append(*p, c)
	}
	return nil
}
