package liarscard

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// Category is a band of ranks. Suits do not matter.
type Category uint8

// The categories, in rising order. Only the Spanish deck has Crown.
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
	count, name, _ := strings.Cut(string(text), " ")
	n, err := strconv.Atoi(count)
	c := slices.IndexFunc(categoryNames, func(s string) bool { return strings.EqualFold(s, name) })
	if err != nil || c < 0 {
		return errors.New("a bid is a count and a category")
	}
	*b = Bid{n, Category(c)}
	return nil
}

// Claim is a bid and the seat that made it.
type Claim struct {
	Seat int `json:"seat"`
	Bid  Bid `json:"bid"`
}

// Auction is all that decides which bids may come next.
type Auction struct {
	Standing Bid      // zero before the opening bid
	Cards    int      // in all hands
	Top      Category // the deck's highest
}

// Check is the one judge of whether a bid is legal.
func (a Auction) Check(b Bid) error {
	switch {
	case b.Category > a.Top:
		return ErrNoSuchCategory
	case b.Count < 1 || b.Count > a.Cards:
		return ErrCountOutOfRange
	case a.Standing == Bid{} && b.Category != Low:
		return ErrOpenInLow
	case b.Category > a.Standing.Category+1:
		return ErrSkipsCategory
	case b.Category < a.Standing.Category || b.Count < a.Standing.Count || b == a.Standing:
		return ErrNotARaise
	}
	return nil
}

// Raises lists every legal bid, by count and then by category.
func (a Auction) Raises() []Bid {
	var bids []Bid
	for count := 1; count <= a.Cards; count++ {
		for c := Low; c <= a.Top; c++ {
			if b := (Bid{count, c}); a.Check(b) == nil {
				bids = append(bids, b)
			}
		}
	}
	return bids
}
