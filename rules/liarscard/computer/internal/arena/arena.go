// Package arena measures computer players against each other.
package arena

import (
	"fmt"
	"math"
	"math/rand/v2"

	"liarsbot/rules/cards"
	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/duel"
	"liarsbot/rules/liarscard/computer/internal/play"
)

// Score is a mean and its standard error.
type Score struct{ Mean, Error float64 }

func (s Score) String() string { return fmt.Sprintf("%+.3f ± %.3f", s.Mean, s.Error) }

// Table is one player among others who all play alike.
type Table struct {
	Variant      liarscard.Variant
	Seats        int
	Hero, Others play.Player
}

// Net is what the hero nets a game, a win being 1 and a loss -1, taking each
// seat in turn.
func (t Table) Net(games int, seed uint64) (Score, error) {
	rng := rand.New(rand.NewPCG(seed, uint64(t.Seats)))
	var sum, squares float64
	for i := range games {
		hero := i % t.Seats
		g, err := t.play(hero, rng)
		if err != nil {
			return Score{}, err
		}
		switch {
		case g.Winner == hero:
			sum, squares = sum+1, squares+1
		case g.Seats[hero].Out:
			sum, squares = sum-1, squares+1
		}
	}
	n := float64(games)
	mean := sum / n
	return Score{mean, math.Sqrt((squares/n - mean*mean) / (n - 1))}, nil
}

func (t Table) play(hero int, rng *rand.Rand) (liarscard.Game, error) {
	g, err := liarscard.New(t.Variant, t.Seats)
	for err == nil && g.Phase != liarscard.Over {
		if g.Phase == liarscard.Dealing {
			deck := g.Variant.Deck.Cards(g.Variant.Decks)
			rng.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
			g, err = g.Deal(deck)
			continue
		}
		seat, player := g.Public().Waiting()[0], t.Others
		if seat == hero {
			player = t.Hero
		}
		if g.Phase == liarscard.Picking {
			g, err = g.Discard(seat, play.Discard(g.SeatView(seat)))
		} else if move := player(g.SeatView(seat), rng); move == duel.Call {
			g, err = g.Call(seat)
		} else {
			g, err = g.Bid(seat, move)
		}
	}
	return g, err
}

// Policy turns the choices that a player makes from a seat's view into a duel
// policy, so that it can be measured exactly.
func Policy(g *duel.Game, choose func(liarscard.SeatView) []duel.Choice) duel.Policy {
	var byCategory [liarscard.Crown]cards.Pile
	for _, c := range cards.Standard.Cards(1) {
		byCategory[liarscard.CategoryOf(c)] = append(byCategory[liarscard.CategoryOf(c)], c)
	}
	return func(bids []liarscard.Bid, hand liarscard.Counts) []duel.Choice {
		v := liarscard.SeatView{Seat: len(bids) % 2, Public: liarscard.Public{
			Variant: duel.Variant, Phase: liarscard.Bidding, Turn: len(bids) % 2,
			Seats: []liarscard.PublicSeat{{Cards: g.Sizes[0]}, {Cards: g.Sizes[1]}},
		}}
		for i, b := range bids {
			v.Bids = append(v.Bids, liarscard.Claim{Seat: i % 2, Bid: b})
		}
		for c, pile := range byCategory {
			v.Hand = append(v.Hand, pile[:hand[c]]...)
		}
		return choose(v)
	}
}

// Counter is play.Counter as a list of choices.
func Counter(v liarscard.SeatView) []duel.Choice {
	return []duel.Choice{{Move: play.Counter(v, nil), Chance: 1}}
}

// Random is play.Random as a duel policy.
func Random(g *duel.Game) duel.Policy {
	return func(bids []liarscard.Bid, _ liarscard.Counts) []duel.Choice {
		moves := g.Moves(duel.Standing(bids))
		choices := make([]duel.Choice, len(moves))
		for i, m := range moves {
			choices[i] = duel.Choice{Move: m, Chance: 1 / float64(len(moves))}
		}
		return choices
	}
}

// WinRate is exactly how often a beats b, over both seats.
func WinRate(g *duel.Game, a, b duel.Policy) float64 {
	return 0.5 + (g.Value(0, a, b)+g.Value(1, a, b))/4
}
