package proof

import (
	"slices"
	"testing"

	"liarsbot/rules/cards"
)

func TestEveryOrderIsEquallyLikely(t *testing.T) {
	const shuffles, orders = 48_000, 24
	seen := map[string]float64{}
	for id := range uint64(shuffles) {
		seen[Shuffle(cards.Standard.Cards(1)[:4], Seed{ID: id, Round: 1}).String()]++
	}
	chi := 0.0
	for _, n := range seen {
		chi += (n - shuffles/orders) * (n - shuffles/orders) / (shuffles / orders)
	}
	// A fair shuffle passes 49.7 once in a thousand, with 23 degrees of freedom.
	if len(seen) != orders || chi > 49.7 {
		t.Errorf("%d orders, chi-squared %.1f", len(seen), chi)
	}
}

func TestWordsThatWouldBiasAreSkipped(t *testing.T) {
	words := []uint32{1<<32 - 1, 1<<32 - 48, 1<<32 - 49} // 2³² mod 52 is 48
	got := below(52, func() (w uint32) {
		w, words = words[0], words[1:]
		return w
	})
	if got != 51 || len(words) != 0 {
		t.Errorf("got %d with %d words left", got, len(words))
	}
}

func TestAShuffleKeepsItsCardsAndSecretsDiffer(t *testing.T) {
	deck, a, b := cards.Spanish.Cards(100), NewSecret(), NewSecret()
	if got := Shuffle(deck, Seed{Secret: a}); a == b || !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(deck))) {
		t.Error("the secrets are equal, or the cards changed")
	}
}
