package liarsshuffle

import (
	"math/rand/v2"
	"testing"
)

// habitGameLength is the number of cards in each game that playWithHabit plays.
const habitGameLength = 10

// playWithHabit plays one game against ReadManner. For the first habit cards, the Liar pleads
// when lying and swears when telling the truth. After that, the Liar does the opposite.
func playWithHabit(t *testing.T, rng *rand.Rand, habit int) Public {
	deck := shuffledDeck(rng)
	g, err := New(deck, habitGameLength)
	if err != nil {
		t.Fatal(err)
	}

	var manners []Manner
	for i, card := range deck[:habitGameLength] {
		pleadsLies := i < habit
		if IsLie(card) == pleadsLies {
			manners = append(manners, Plead)
		} else {
			manners = append(manners, Swear)
		}

		g, err = g.Draw(Liar)
		if err != nil {
			t.Fatal(err)
		}
		g, err = g.Guess(Decider, ReadManner(g.Public(), manners))
		if err != nil {
			t.Fatal(err)
		}
	}
	return g.Public()
}

// winRates returns the share of games that each role wins, when the Liar keeps a habit for that many cards.
func winRates(t *testing.T, habit int) map[Role]float64 {
	const games = 4000

	rng := rand.New(rand.NewPCG(1, 1))
	rates := map[Role]float64{}
	for range games {
		if winner, decided := playWithHabit(t, rng, habit).Leader(); decided {
			rates[winner] += 1.0 / games
		}
	}
	return rates
}

func TestATellLosesAndABrokenHabitWins(t *testing.T) {
	t.Parallel()
	tellLoses := winRates(t, habitGameLength)[Decider]
	winsAfterFour := winRates(t, 4)[Liar]
	winsAfterFive := winRates(t, 5)[Liar]
	t.Logf("a tell loses %.3f; breaking it after four cards wins %.3f, and after five %.3f",
		tellLoses, winsAfterFour, winsAfterFive)

	if tellLoses < 0.7 {
		t.Error("a Liar who keeps a habit loses too seldom")
	}
	if winsAfterFour < 0.6 {
		t.Error("a Liar who breaks a habit wins too seldom")
	}
}
