package cards

import (
	"slices"
	"strings"
	"testing"
)

func TestDecksSurviveBeingWrittenDown(t *testing.T) {
	for deck, size := range map[Deck]int{Standard: 52, Spanish: 40} {
		all := deck.Cards(1)
		if distinct := slices.Compact(slices.Sorted(slices.Values(all))); len(all) != size || len(distinct) != size {
			t.Errorf("%s has %d cards, %d of them different", deck, len(all), len(distinct))
		}
		var back Pile
		if err := back.UnmarshalText([]byte(all.String())); err != nil || !slices.Equal(back, all) {
			t.Errorf("%s came back as %v, %v", deck, back, err)
		}
	}
}

func TestNames(t *testing.T) {
	for card, want := range map[Card]string{
		New(10, Spades): "10♠ ten of spades", New(Queen, Diamonds): "Q♦ queen of diamonds", New(Sota, Oros): "Sota🪙 sota of oros",
	} {
		if got := card.String() + " " + card.Name(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAnErrorDoesNotQuoteThePile(t *testing.T) {
	if err := new(Pile).UnmarshalText([]byte("K♥ 11♥")); err == nil || strings.Contains(err.Error(), "♥") {
		t.Errorf("got %v", err)
	}
}
