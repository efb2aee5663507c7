package cards

import (
	"slices"
	"strings"
	"testing"
)

func TestDecksSurviveBeingWrittenDown(t *testing.T) {
	t.Parallel()
	for deck, size := range map[Deck]int{Standard: 52, Spanish: 40} {
		all := deck.Cards(1)
		distinct := slices.Compact(slices.Sorted(slices.Values(all)))
		if len(all) != size || len(distinct) != size {
			t.Errorf("%s has %d cards, %d of them different", deck, len(all), len(distinct))
		}

		var read Pile
		if err := read.UnmarshalText([]byte(all.String())); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(read, all) {
			t.Errorf("%s came back as %v", deck, read)
		}
	}
}

func TestNames(t *testing.T) {
	t.Parallel()
	tests := []struct {
		card       Card
		text, name string
	}{
		{New(10, Spades), "10♠", "ten of spades"},
		{New(Queen, Diamonds), "Q♦", "queen of diamonds"},
		{New(Sota, Oros), "Sota🪙", "sota of oros"},
	}
	for _, test := range tests {
		if test.card.String() != test.text || test.card.Name() != test.name {
			t.Errorf("got %q and %q, want %q and %q", test.card, test.card.Name(), test.text, test.name)
		}
	}
}

func TestAnErrorDoesNotQuoteThePile(t *testing.T) {
	t.Parallel()
	var pile Pile
	err := pile.UnmarshalText([]byte("K♥ 11♥"))
	if err == nil || strings.Contains(err.Error(), "♥") {
		t.Errorf("got the error %v, want an error that shows no card", err)
	}
}
