package liarsshuffle

import (
	"math/big"
	"math/bits"
	"math/rand/v2"
	"testing"

	"liarsbot/rules/cards"
)

func TestCounterScoreIsWhatTheCounterGets(t *testing.T) {
	t.Parallel()
	p := play(t, rand.New(rand.NewPCG(5, 6)), FullDeck, CountSuits)
	success, _ := p.Piles()
	if p.CounterScore() != len(success) {
		t.Errorf("CounterScore is %d, but the counter got %d right", p.CounterScore(), len(success))
	}
}

func TestCountingDecidersExactly(t *testing.T) {
	t.Parallel()
	const drawnScore = FullDeck / 2

	tests := []struct {
		name                 string
		decide               func(Public) Colour
		winChance, meanScore string
	}{
		{"CountSuits", CountSuits, "195/196", "31.452403"},
		{"CountColours", CountColours, "26/27", "30.040665"},
	}
	for _, test := range tests {
		var orders, wins, totalScore big.Int
		for score, count := range ordersByScore(test.decide) {
			n := count.big()
			orders.Add(&orders, n)
			totalScore.Add(&totalScore, new(big.Int).Mul(n, big.NewInt(int64(score))))

			if score > drawnScore {
				wins.Add(&wins, n)
			}
			if score < drawnScore && n.Sign() != 0 {
				t.Errorf("%s can lose, with a score of %d", test.name, score)
			}
		}

		winChance := new(big.Rat).SetFrac(&wins, &orders).String()
		if winChance != test.winChance {
			t.Errorf("%s wins %s of games, want %s", test.name, winChance, test.winChance)
		}
		meanScore := new(big.Rat).SetFrac(&totalScore, &orders).FloatString(6)
		if meanScore != test.meanScore {
			t.Errorf("%s has a mean score of %s, want %s", test.name, meanScore, test.meanScore)
		}
	}
}

// An orderCount is a 128-bit number, which is enough for the 52!/13!⁴ orders in which
// the suits of a deck can come. Counting with big.Int would take many times as long.
type orderCount struct{ high, low uint64 }

func (c *orderCount) add(other orderCount) {
	var carry uint64
	c.low, carry = bits.Add64(c.low, other.low, 0)
	c.high += other.high + carry
}

func (c orderCount) big() *big.Int {
	high := new(big.Int).SetUint64(c.high)
	high.Lsh(high, 64)
	return high.Add(high, new(big.Int).SetUint64(c.low))
}

// suitCounts says how many cards of each suit have been shown. It is indexed by cards.Suit.
type suitCounts [4]int

const cardsPerSuit = 13

// ordersByScore returns, for each score, how many orders of the deck's suits give a Decider
// that many right guesses. The Decider must go only by the claim and by how many cards of
// each suit have been shown, because orders that agree on those numbers are counted together.
func ordersByScore(decide func(Public) Colour) []orderCount {
	positions := map[suitCounts][]orderCount{{}: {{low: 1}}}
	for range FullDeck {
		positions = showOneMoreCard(positions, decide)
	}
	return positions[suitCounts{cardsPerSuit, cardsPerSuit, cardsPerSuit, cardsPerSuit}]
}

// showOneMoreCard takes the number of orders that reach each position with each score,
// and returns the same numbers for the positions that are one card further on.
func showOneMoreCard(positions map[suitCounts][]orderCount, decide func(Public) Colour) map[suitCounts][]orderCount {
	next := map[suitCounts][]orderCount{}
	for shown, byScore := range positions {
		p := publicAfter(shown)
		for suit := range shown {
			if shown[suit] == cardsPerSuit {
				continue
			}

			card := cards.New(2, cards.Suit(suit))
			p.Claim = ClaimFor(card)
			gained := 0
			if decide(p) == ColourOf(card) {
				gained = 1
			}

			after := shown
			after[suit]++
			if next[after] == nil {
				next[after] = make([]orderCount, len(byScore)+1)
			}
			byNewScore := next[after]
			for score, count := range byScore {
				byNewScore[score+gained].add(count)
			}
		}
	}
	return next
}

// publicAfter returns a view in which the given number of cards of each suit have been shown.
func publicAfter(shown suitCounts) Public {
	reveals := make([]Reveal, 0, FullDeck)
	for suit, count := range shown {
		for range count {
			reveals = append(reveals, Reveal{Card: cards.New(2, cards.Suit(suit))})
		}
	}
	return Public{Shown: reveals}
}
