package main

import (
	"math/rand/v2"
	"slices"

	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
	"liarsbot/rules/liarscard/computer/internal/arena"
	"liarsbot/rules/liarscard/computer/internal/duel"
	"liarsbot/rules/liarscard/computer/internal/forecast"
	"liarsbot/rules/liarscard/computer/internal/play"
)

// A trial seats one graded player among opponents who all play alike.
type trial struct {
	seats    int
	opponent opponent
	graded   play.Player
}

// beginner lifts the count by one for as long as that is legal, and calls only when no raise is left.
func beginner(v liarscard.SeatView, _ *rand.Rand) liarscard.Bid {
	auction := v.Auction()
	oneMore := liarscard.Bid{Count: auction.Standing.Count + 1, Category: auction.Standing.Category}
	if auction.Check(oneMore) == nil {
		return oneMore
	}
	return append(auction.Raises(), duel.Call)[0]
}

// followHints is a play.Player that makes the first move of each hint that the coach gives against this opponent.
func (o opponent) followHints(v liarscard.SeatView, _ *rand.Rand) liarscard.Bid {
	coach := computer.Coach{Computers: map[int]computer.Level{}}
	for seat := range v.Seats {
		coach.Computers[seat] = o.level
	}
	values, _ := coach.Values(v)
	return values[0].Move
}

// chanceOf returns the chance that the coach gives to one move. It leaves the other moves
// unvalued, which is many times quicker than asking a computer.Coach.
func (o opponent) chanceOf(v liarscard.SeatView, move liarscard.Bid) float64 {
	if o.level == computer.Hard && play.BookFor(v) != nil {
		exact := play.Exact(v)
		return exact[slices.IndexFunc(exact, func(c duel.Choice) bool { return c.Move == move })].Chance
	}
	return forecast.New(v, func(int) *forecast.Mix { return o.mix }).Value(move)
}

// run plays rounds until it has tried that many calls and bids. At each of the graded player's turns it
// tries a call, unless that player's own cards settle it, and tries the bid that the player really makes.
func (t trial) run(callCount, bidCount int, seed uint64) (calls, bids record, err error) {
	rng := rand.New(rand.NewPCG(seed, uint64(t.seats)))
	table := arena.Table{Variant: singleRound, Seats: t.seats, Hero: t.graded, Others: t.opponent.player}

	for round := 0; len(calls) < callCount || len(bids) < bidCount; round++ {
		hero := round % t.seats
		g, err := liarscard.New(singleRound, t.seats)
		for err == nil && g.Phase != liarscard.Over {
			before := g
			g, err = table.Step(g, hero, rng)
			if err != nil || before.Phase != liarscard.Bidding || before.Turn != hero {
				continue
			}

			if len(calls) < callCount && isOpenToDoubt(before.SeatView(hero)) {
				calls = append(calls, t.tryCall(before))
			}
			if len(bids) < bidCount && g.Phase != liarscard.Over {
				var tried result
				tried, err = t.tryBid(before, g, rng)
				bids = append(bids, tried)
			}
		}
		if err != nil {
			return nil, nil, err
		}
	}
	return calls, bids, nil
}

// isOpenToDoubt reports whether a bid stands that the player's own cards do not settle.
func isOpenToDoubt(v liarscard.SeatView) bool {
	chance := v.Chance(v.Auction().Standing)
	return chance > 0 && chance < 1
}

func (t trial) tryCall(g liarscard.Game) result {
	// The call is legal, since a bid stands and it is this seat's turn.
	called, _ := g.Call(g.Turn)
	return result{said: t.opponent.chanceOf(g.SeatView(g.Turn), duel.Call), happened: worth(called, g.Turn)}
}

// tryBid plays a copy of the round to its end from just after a bid, with the bidder following hints from then on.
func (t trial) tryBid(before, after liarscard.Game, rng *rand.Rand) (result, error) {
	hero := before.Turn
	said := t.opponent.chanceOf(before.SeatView(hero), after.Public().Auction().Standing)

	table := arena.Table{Hero: t.opponent.followHints, Others: t.opponent.player}
	ended, err := table.Finish(after, hero, rng)
	return result{said: said, happened: worth(ended, hero)}, err
}

// worth returns 1 if a seat won a finished round, 0 if it lost, and a half if two other players settled the round.
func worth(g liarscard.Game, seat int) float64 {
	switch {
	case g.Winner == seat:
		return 1
	case g.Seats[seat].Out:
		return 0
	}
	return 0.5
}
