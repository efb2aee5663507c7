package liarscard

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// Category is a band of ranks. Suits do not matter.
type Category uint8

// The categories are listed in rising order. Only the Spanish deck has Crown.
const (
	Low Category = iota
	Mid
	High
	Figure
	Crown
)

var categoryNames = []string{"Low", "Mid", "High", "Figure", "Crown"}

func (c Category) String() string { return categoryNames[c] }

// Bid claims that all hands together hold at least Count cards of a Category.
// The zero Bid is no bid.
type Bid struct {
	Count    int
	Category Category
}

func (b Bid) String() string { return strconv.Itoa(b.Count) + " " + b.Category.String() }

// MarshalText implements encoding.TextMarshaler.
func (b Bid) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads a bid such as "3 Mid", in any letter case.
func (b *Bid) UnmarshalText(text []byte) error {
	countText, name, _ := strings.Cut(string(text), " ")
	count, err := strconv.Atoi(countText)
	category := slices.IndexFunc(categoryNames, func(known string) bool { return strings.EqualFold(known, name) })
	if err != nil || category < 0 {
		return errors.New("a bid is a count and a category")
	}

	*b = Bid{Count: count, Category: Category(category)}
	return nil
}

// Claim is a bid and the seat that made it.
type Claim struct {
	Seat int `json:"seat"`
	Bid  Bid `json:"bid"`
}

// Auction is all that decides which bids may come next.
type Auction struct {
	// Standing is the last bid made. It is the zero Bid before the opening bid.
	Standing Bid
	// Cards is the number of cards in all hands together.
	Cards int
	// Top is the highest category that the deck has.
	Top Category
}

// Check returns the rule that a bid breaks, or nil if the bid is legal. The
// opening bid must be in Low. A later bid must lift the count, or move up by one
// category, or do both. No other code decides whether a bid is legal.
func (a Auction) Check(b Bid) error {
	opening := a.Standing == Bid{}
	switch {
	case b.Category > a.Top:
		return ErrNoSuchCategory
	case b.Count < 1 || b.Count > a.Cards:
		return ErrCountOutOfRange
	case opening && b.Category != Low:
		return ErrOpenInLow
	case b.Category > a.Standing.Category+1:
		return ErrSkipsCategory
	case b.Category < a.Standing.Category || b.Count < a.Standing.Count || b == a.Standing:
		return ErrNotARaise
	}
	return nil
}

// Raises lists every legal bid, ordered by count and then by category.
func (a Auction) Raises() []Bid {
	var bids []Bid
	for count := 1; count <= a.Cards; count++ {
		for category := Low; category <= a.Top; category++ {
			bid := Bid{Count: count, Category: category}
			if a.Check(bid) == nil {
				bids = append(bids, bid)
			}
		}
	}
	return bids
}
