package liarsshuffle

import (
	"encoding/json"
	"errors"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"liarsbot/rules/cards"
)

func TestTheSuitFixesTheClaim(t *testing.T) {
	for suit, want := range map[cards.Suit]struct {
		claim Colour
		lie   bool
	}{cards.Hearts: {Red, false}, cards.Spades: {Red, true}, cards.Clubs: {Black, false}, cards.Diamonds: {Black, true}} {
		if c := cards.New(7, suit); ClaimFor(c) != want.claim || IsLie(c) != want.lie {
			t.Errorf("%v: claim %s, lie %v", c, ClaimFor(c), IsLie(c))
		}
	}
}

// play goes through a game, checking on the way what must always hold.
func play(t *testing.T, rng *rand.Rand, length int, decide func(Public) Colour) Public {
	t.Helper()
	deck := cards.Standard.Cards(1)
	rng.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	g, err := New(deck, length)
	for moves := 0; err == nil && moves < 2*length; moves++ {
		p := g.Public()
		for _, role := range []Role{Liar, Decider} {
			_, draw := g.Draw(role)
			_, guess := g.Guess(role, Red)
			if (draw == nil) != (role == Liar && p.Turn() == Liar) || (guess == nil) != (role == Decider && p.Turn() == Decider) {
				t.Fatalf("on the %s's turn, the %s's draw: %v; guess: %v", p.Turn(), role, draw, guess)
			}
		}
		var reloaded Game
		if data, _ := json.Marshal(g); json.Unmarshal(data, &reloaded) != nil || !reflect.DeepEqual(reloaded, g) || reloaded.Check() != nil {
			t.Fatalf("%+v reloads as %+v", g, reloaded)
		}
		// The card of the other suit with the same claim, and the rest in another order.
		twin := reloaded
		slices.Reverse(twin.Deck[len(g.Right):])
		if held, ok := g.Held(); ok {
			twin.Deck[len(g.Right)] = cards.New(2, held.Suit()^1)
		}
		if !reflect.DeepEqual(twin.Public(), p) {
			t.Fatal("the public view depends on hidden cards")
		}
		if p.Turn() == Liar {
			g, err = g.Draw(Liar)
		} else {
			g, err = g.Guess(Decider, decide(p))
		}
	}
	if _, after := g.Draw(Liar); err != nil || !errors.Is(after, ErrOver) {
		t.Fatalf("%v; then %v", err, after)
	}
	success, failure := g.Public().Piles()
	if got := slices.Concat(success, failure); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(deck[:length]))) {
		t.Fatalf("the piles hold %v", got)
	}
	return g.Public()
}

func TestRandomPlay(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for length := 1; length <= FullDeck; length++ {
		p := play(t, rng, length, func(Public) Colour { return []Colour{Red, Black}[rng.IntN(2)] })
		success, failure := p.Piles()
		if winner, decided := p.Leader(); decided != (len(success) != len(failure)) || decided && (winner == Decider) != (len(success) > len(failure)) {
			t.Errorf("%d to %d: winner %s, decided %v", len(success), len(failure), winner, decided)
		}
	}
}

func TestABelieverDraws(t *testing.T) {
	p := play(t, rand.New(rand.NewPCG(3, 4)), FullDeck, func(p Public) Colour { return p.Claim })
	success, _ := p.Piles()
	told, believed := p.Lies()
	doubts, _ := p.Doubts()
	if _, decided := p.Leader(); decided || len(success) != 26 || told != 26 || believed != 26 || doubts != 0 {
		t.Errorf("%d right, %d of %d lies believed, %d doubts", len(success), believed, told, doubts)
	}
}

func TestCounterScoreIsWhatTheCounterGets(t *testing.T) {
	p := play(t, rand.New(rand.NewPCG(5, 6)), FullDeck, CountSuits)
	if success, _ := p.Piles(); p.CounterScore() != len(success) {
		t.Errorf("scored %d, got %d", p.CounterScore(), len(success))
	}
}

// scores counts, over every order of the deck's suits, how many give a Decider
// each number of right guesses. There are 52!/13!⁴ orders.
func scores(decide func(Public) Colour) (orders []*big.Int) {
	level := map[[4]int][]*big.Int{{}: {big.NewInt(1)}}
	for n := range FullDeck {
		next := map[[4]int][]*big.Int{}
		for seen, ways := range level {
			var p Public
			for suit, count := range seen {
				p.Shown = append(p.Shown, slices.Repeat([]Reveal{{Card: cards.New(2, cards.Suit(suit))}}, count)...)
			}
			for suit := range seen {
				card, after, right := cards.New(2, cards.Suit(suit)), seen, 0
				if after[suit]++; after[suit] > 13 {
					continue
				}
				if p.Claim = ClaimFor(card); decide(p) == ColourOf(card) {
					right = 1
				}
				for len(next[after]) < n+2 {
					next[after] = append(next[after], new(big.Int))
				}
				for score, w := range ways {
					next[after][score+right].Add(next[after][score+right], w)
				}
			}
		}
		level = next
	}
	return level[[4]int{13, 13, 13, 13}]
}

func TestCountingDecidersExactly(t *testing.T) {
	for _, c := range []struct {
		decide     func(Public) Colour
		wins, mean string
	}{{CountSuits, "195/196", "31.452403"}, {CountColours, "26/27", "30.040665"}} {
		all, wins, right := new(big.Int), new(big.Int), new(big.Int)
		for score, n := range scores(c.decide) {
			all.Add(all, n)
			right.Add(right, new(big.Int).Mul(n, big.NewInt(int64(score))))
			if score > 26 {
				wins.Add(wins, n)
			} else if score < 26 && n.Sign() != 0 {
				t.Errorf("the Decider who wins %s can lose with %d", c.wins, score)
			}
		}
		if won, mean := new(big.Rat).SetFrac(wins, all).String(), new(big.Rat).SetFrac(right, all).FloatString(6); won != c.wins || mean != c.mean {
			t.Errorf("wins %s with a mean of %s, want %s and %s", won, mean, c.wins, c.mean)
		}
	}
}
