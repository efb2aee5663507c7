package liarsshuffle

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"liarsbot/rules/cards"
)

func TestTheSuitFixesTheClaim(t *testing.T) {
	t.Parallel()
	tests := []struct {
		suit  cards.Suit
		claim Colour
		lie   bool
	}{
		{cards.Hearts, Red, false},
		{cards.Spades, Red, true},
		{cards.Clubs, Black, false},
		{cards.Diamonds, Black, true},
	}
	for _, test := range tests {
		card := cards.New(7, test.suit)
		if ClaimFor(card) != test.claim || IsLie(card) != test.lie {
			t.Errorf("%v: claim %s, lie %v", card, ClaimFor(card), IsLie(card))
		}
	}
}

func TestRandomPlay(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 2))
	guessAtRandom := func(Public) Colour { return []Colour{Red, Black}[rng.IntN(2)] }

	for length := 1; length <= FullDeck; length++ {
		p := play(t, rng, length, guessAtRandom)
		success, failure := p.Piles()
		winner, decided := p.Leader()

		wantDecided := len(success) != len(failure)
		wantWinner := Liar
		if len(success) > len(failure) {
			wantWinner = Decider
		}
		if decided != wantDecided {
			t.Errorf("%d to %d: decided is %v", len(success), len(failure), decided)
		}
		if decided && winner != wantWinner {
			t.Errorf("%d to %d: the %s wins", len(success), len(failure), winner)
		}
	}
}

func shuffledDeck(rng *rand.Rand) cards.Pile {
	deck := cards.Standard.Cards(1)
	rng.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	return deck
}

// play plays a whole game with the given Decider, and returns the final public view.
// Before each move, it checks everything that must hold at any point of a game.
func play(t *testing.T, rng *rand.Rand, length int, decide func(Public) Colour) Public {
	t.Helper()
	deck := shuffledDeck(rng)
	g, err := New(deck, length)
	if err != nil {
		t.Fatal(err)
	}

	for range 2 * length {
		checkOnlyOneMoveIsAllowed(t, g)
		checkReloads(t, g)
		checkSecrecy(t, g)

		p := g.Public()
		if p.Turn() == Liar {
			g, err = g.Draw(Liar)
		} else {
			g, err = g.Guess(Decider, decide(p))
		}
		if err != nil {
			t.Fatal(err)
		}
	}

	if _, err := g.Draw(Liar); !errors.Is(err, ErrOver) {
		t.Fatalf("a draw after the last card gives %v", err)
	}

	shown := slices.Concat(g.Public().Piles())
	slices.Sort(shown)
	if !slices.Equal(shown, slices.Sorted(slices.Values(deck[:length]))) {
		t.Fatalf("the piles hold %v", shown)
	}
	return g.Public()
}

func checkOnlyOneMoveIsAllowed(t *testing.T, g Game) {
	t.Helper()
	turn := g.Public().Turn()
	for _, role := range []Role{Liar, Decider} {
		mayDraw := role == Liar && turn == Liar
		if _, err := g.Draw(role); (err == nil) != mayDraw {
			t.Fatalf("on the %s's turn, the %s's draw gives %v", turn, role, err)
		}

		mayGuess := role == Decider && turn == Decider
		if _, err := g.Guess(role, Red); (err == nil) != mayGuess {
			t.Fatalf("on the %s's turn, the %s's guess gives %v", turn, role, err)
		}
	}
}

func checkReloads(t *testing.T, g Game) {
	t.Helper()
	data, err := json.Marshal(g)
	if err != nil {
		t.Fatal(err)
	}

	var reloaded Game
	if err := json.Unmarshal(data, &reloaded); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(reloaded, g) {
		t.Fatalf("%+v reloads as %+v", g, reloaded)
	}
	if err := reloaded.Check(); err != nil {
		t.Fatalf("%+v fails its check: %v", g, err)
	}
}

// sameClaim pairs each suit with the other suit that makes the Liar claim the same colour.
var sameClaim = map[cards.Suit]cards.Suit{
	cards.Hearts:   cards.Spades,
	cards.Spades:   cards.Hearts,
	cards.Clubs:    cards.Diamonds,
	cards.Diamonds: cards.Clubs,
}

// checkSecrecy changes every hidden card without changing the Liar's claim, and
// checks that the public view stays the same.
func checkSecrecy(t *testing.T, g Game) {
	t.Helper()
	changed := g
	changed.Deck = slices.Clone(g.Deck)
	hidden := changed.Deck[len(g.Right):]
	slices.Reverse(hidden)
	if held, ok := g.Held(); ok {
		hidden[0] = cards.New(2, sameClaim[held.Suit()])
	}

	if !reflect.DeepEqual(changed.Public(), g.Public()) {
		t.Fatal("the public view depends on hidden cards")
	}
}
