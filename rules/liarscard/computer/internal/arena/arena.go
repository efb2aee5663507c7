// Package arena measures computer players against each other. It samples games at
// any table (arena.go), and works out exact figures for a duel (exact.go).
package arena

import (
	"fmt"
	"math"
	"math/rand/v2"

	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/duel"
	"liarsbot/rules/liarscard/computer/internal/play"
)

// Score is a mean and its standard error.
type Score struct{ Mean, Error float64 }

func (s Score) String() string { return fmt.Sprintf("%+.3f ± %.3f", s.Mean, s.Error) }

// Table seats one player, the hero, among opponents who all play alike.
type Table struct {
	Variant      liarscard.Variant
	Seats        int
	Hero, Others play.Player
}

// Net plays a number of games, and returns the hero's mean score. A win scores 1, a
// loss -1, and a game that other players settle 0. The hero takes each seat in turn.
func (t Table) Net(games int, seed uint64) (Score, error) {
	rng := rand.New(rand.NewPCG(seed, uint64(t.Seats)))
	var wins, losses float64
	for i := range games {
		hero := i % t.Seats
		g, err := t.play(hero, rng)
		if err != nil {
			return Score{}, err
		}

		switch {
		case g.Winner == hero:
			wins++
		case g.Seats[hero].Out:
			losses++
		}
	}

	n := float64(games)
	mean := (wins - losses) / n
	meanSquare := (wins + losses) / n
	variance := meanSquare - mean*mean
	return Score{Mean: mean, Error: math.Sqrt(variance / (n - 1))}, nil
}

// play plays one whole game, with the hero in the given seat.
func (t Table) play(hero int, rng *rand.Rand) (liarscard.Game, error) {
	g, err := liarscard.New(t.Variant, t.Seats)
	if err != nil {
		return g, err
	}
	return t.Finish(g, hero, rng)
}

// Finish plays a game on to its end.
func (t Table) Finish(g liarscard.Game, hero int, rng *rand.Rand) (liarscard.Game, error) {
	var err error
	for err == nil && g.Phase != liarscard.Over {
		g, err = t.Step(g, hero, rng)
	}
	return g, err
}

// Step makes the deal, discard, bid or call that the game is waiting for.
func (t Table) Step(g liarscard.Game, hero int, rng *rand.Rand) (liarscard.Game, error) {
	if g.Phase == liarscard.Dealing {
		deck := g.Variant.Deck.Cards(g.Variant.Decks)
		rng.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		return g.Deal(deck)
	}

	seat := g.Public().Waiting()[0]
	view := g.SeatView(seat)
	if g.Phase == liarscard.Picking {
		return g.Discard(seat, play.Discard(view))
	}

	player := t.Others
	if seat == hero {
		player = t.Hero
	}
	move := player(view, rng)
	if move == duel.Call {
		return g.Call(seat)
	}
	return g.Bid(seat, move)
}
