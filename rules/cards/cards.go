// Package cards names the cards of the standard and Spanish decks.
package cards

import (
	"errors"
	"slices"
	"strings"
)

// Suit is one of the four suits of either deck.
type Suit uint8

// The first four suits belong to the standard deck, and the last four to the Spanish deck.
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

// String returns the suit's name, such as "hearts".
func (s Suit) String() string { return suitNames[s] }

// Rank is a card's number or figure. Ranks 2 to 10 are their own value.
type Rank uint8

// The first four figures belong to the standard deck, and the last four to the Spanish deck.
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

var rankSigns = [...]string{
	2: "2", "3", "4", "5", "6", "7", "8", "9", "10",
	Jack: "J", "Q", "K", "A",
	Sota: "Sota", "Caballo", "Rey", "As",
}

var rankNames = [...]string{
	2: "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
	Jack: "jack", "queen", "king", "ace",
	Sota: "sota", "caballo", "rey", "as",
}

// String returns the rank as a card shows it, such as "10", "Q" or "Sota".
func (r Rank) String() string { return rankSigns[r] }

// Card is a rank in a suit. Cards sort by rank, then suit.
type Card uint8

// A Card keeps its suit in its lowest bits, and its rank in the bits above them.
const (
	suitBits = 3
	suitMask = 1<<suitBits - 1
)

// New returns the card of that rank and suit.
func New(r Rank, s Suit) Card { return Card(r)<<suitBits | Card(s) }

// Rank returns the card's rank.
func (c Card) Rank() Rank { return Rank(c >> suitBits) }

// Suit returns the card's suit.
func (c Card) Suit() Suit { return Suit(c & suitMask) }

// Deck returns the deck that the card comes from.
func (c Card) Deck() Deck {
	if c.Suit() >= Oros {
		return Spanish
	}
	return Standard
}

// String returns the card's rank and the sign of its suit, such as "10♠".
func (c Card) String() string { return c.Rank().String() + suitSigns[c.Suit()] }

// Name returns the card's name in words, such as "ten of spades".
func (c Card) Name() string { return rankNames[c.Rank()] + " of " + c.Suit().String() }

// Deck is a kind of deck.
type Deck string

// The standard deck has 52 cards, and the Spanish deck has 40.
const (
	Standard Deck = "standard"
	Spanish  Deck = "spanish"
)

var unshuffled = map[Deck]Pile{
	Standard: everyCard(
		[]Suit{Clubs, Diamonds, Hearts, Spades},
		[]Rank{2, 3, 4, 5, 6, 7, 8, 9, 10, Jack, Queen, King, Ace},
	),
	Spanish: everyCard(
		[]Suit{Oros, Copas, Espadas, Bastos},
		[]Rank{2, 3, 4, 5, 6, 7, Sota, Caballo, Rey, As},
	),
}

// everyCard returns one card of each rank in each suit, suit by suit.
func everyCard(suits []Suit, ranks []Rank) Pile {
	var pile Pile
	for _, suit := range suits {
		for _, rank := range ranks {
			pile = append(pile, New(rank, suit))
		}
	}
	return pile
}

// Size is the number of cards in one deck, or 0 if there is no such deck.
func (d Deck) Size() int { return len(unshuffled[d]) }

// Cards returns n unshuffled decks, each suit by suit in rising rank.
// Published deals are rebuilt from this order, so the order can never change.
func (d Deck) Cards(n int) Pile { return slices.Repeat(unshuffled[d], n) }

// Pile is a run of cards, with the top card first. As text, a pile is its cards
// with spaces between them, such as "10♠ Q♦".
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

// cardsByText finds a card of either deck by what Card.String returns for it.
var cardsByText = func() map[string]Card {
	byText := map[string]Card{}
	for _, deck := range unshuffled {
		for _, card := range deck {
			byText[card.String()] = card
		}
	}
	return byText
}()

// UnmarshalText implements encoding.TextUnmarshaler.
func (p *Pile) UnmarshalText(text []byte) error {
	*p = nil
	for word := range strings.FieldsSeq(string(text)) {
		card, ok := cardsByText[word]
		if !ok {
			// The error must not quote the text, because the text may be a
			// player's hand and errors are logged.
			return errors.New("a pile holds something that is not a card")
		}
		*p = append(*p, card)
	}
	return nil
}
