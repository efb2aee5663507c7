package liarsshuffle

import (
	"math/rand/v2"
	"testing"

	"liarsbot/rules/cards"
)

// against plays a Liar who pleads when lying for so many cards, and from then on when not.
func against(t *testing.T, habit int) (wins, losses float64) {
	const games, length = 4000, 10
	rng := rand.New(rand.NewPCG(1, 1))
	for range games {
		deck := cards.Standard.Cards(1)
		rng.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		g, err := New(deck, length)
		var manners []Manner
		for i := 0; i < length && err == nil; i++ {
			manners = append(manners, map[bool]Manner{true: Plead, false: Swear}[IsLie(deck[i]) == (i < habit)])
			g, _ = g.Draw(Liar)
			g, err = g.Guess(Decider, ReadManner(g.Public(), manners))
		}
		if leader, decided := g.Public().Leader(); err != nil {
			t.Fatal(err)
		} else if decided && leader == Liar {
			wins += 1.0 / games
		} else if decided {
			losses += 1.0 / games
		}
	}
	return wins, losses
}

func TestATellLosesAndABrokenHabitWins(t *testing.T) {
	_, tellLoses := against(t, 10)
	breakingWins, _ := against(t, 4)
	halfway, _ := against(t, 5)
	t.Logf("a tell loses %.3f; breaking it after four cards wins %.3f, and after five %.3f", tellLoses, breakingWins, halfway)
	if tellLoses < 0.7 || breakingWins < 0.6 {
		t.Fail()
	}
}
