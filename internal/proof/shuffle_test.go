package proof

import (
	"slices"
	"testing"

	"liarsbot/rules/cards"
)

func TestEveryOrderIsEquallyLikely(t *testing.T) {
	t.Parallel()
	const (
		shuffles = 48_000
		// Four cards can be put in 24 orders.
		orders   = 24
		expected = shuffles / orders
		// With 23 degrees of freedom, a fair shuffle exceeds this chi-squared only once in a thousand trials.
		chiSquaredLimit = 49.7
	)
	fourCards := cards.Standard.Cards(1)[:4]

	timesSeen := map[string]float64{}
	for id := range uint64(shuffles) {
		order := Shuffle(fourCards, Seed{ID: id, Round: 1})
		timesSeen[order.String()]++
	}

	chiSquared := 0.0
	for _, times := range timesSeen {
		chiSquared += (times - expected) * (times - expected) / expected
	}
	if len(timesSeen) != orders || chiSquared > chiSquaredLimit {
		t.Errorf("%d orders, chi-squared %.1f", len(timesSeen), chiSquared)
	}
}

func TestWordsThatWouldBiasAreSkipped(t *testing.T) {
	t.Parallel()
	// 2³² mod 52 is 48, so the 48 highest words must be skipped.
	words := []uint32{wordValues - 1, wordValues - 48, wordValues - 49}
	nextWord := func() uint32 {
		word := words[0]
		words = words[1:]
		return word
	}

	got := pickBelow(52, nextWord)

	if got != 51 || len(words) != 0 {
		t.Errorf("got %d with %d words left", got, len(words))
	}
}

func TestAShuffleKeepsItsCards(t *testing.T) {
	t.Parallel()
	deck := cards.Spanish.Cards(100)

	shuffled := Shuffle(deck, Seed{Secret: NewSecret()})

	before := slices.Sorted(slices.Values(deck))
	after := slices.Sorted(slices.Values(shuffled))
	if !slices.Equal(before, after) {
		t.Error("the cards changed")
	}
}

func TestNewSecretsDiffer(t *testing.T) {
	t.Parallel()
	first := NewSecret()
	second := NewSecret()
	if first == second {
		t.Error("two secrets are equal")
	}
}
