package liarscard

import (
	"errors"
	"testing"

	"liarsbot/rules/cards"
)

func TestDecksNeeded(t *testing.T) {
	t.Parallel()
	spanish := Variant{Deck: cards.Spanish}
	oneDeck := Variant{Deck: cards.Standard, Decks: 1}

	tests := []struct {
		variant   Variant
		seats     int
		wantDecks int
		wantErr   error
	}{
		{variant: standard, seats: 5, wantDecks: 1},
		{variant: standard, seats: 6, wantDecks: 2},
		{variant: standard, seats: 20, wantDecks: 4},
		{variant: Variant{Deck: cards.Standard, Pick: true}, seats: 4, wantDecks: 2},
		{variant: spanish, seats: 2, wantDecks: 2},
		{variant: spanish, seats: 7, wantDecks: 3},
		{variant: oneDeck, seats: 10, wantDecks: 1},
		{variant: oneDeck, seats: 11, wantErr: ErrTooFewCards},
		{variant: Variant{Deck: cards.Spanish, Decks: 1}, seats: 2, wantErr: ErrTooFewDecks},
		{variant: Variant{Deck: cards.Standard, Decks: 101}, seats: 2, wantErr: ErrNoSuchDeck},
		{variant: standard, seats: 1, wantErr: ErrTooFewSeats},
		{variant: standard, seats: 21, wantErr: ErrTooManySeats},
	}
	for _, test := range tests {
		g, err := New(test.variant, test.seats)
		if g.Variant.Decks != test.wantDecks || !errors.Is(err, test.wantErr) {
			t.Errorf("%+v: got %d decks and the error %v", test, g.Variant.Decks, err)
		}
	}
}
