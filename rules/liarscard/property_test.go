package liarscard

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"liarsbot/rules/cards"
)

// legal restates the bidding rules apart from the engine.
func legal(p Public, b Bid) bool {
	onTable := 0
	for _, s := range p.Seats {
		onTable += s.Cards
	}
	if b.Count < 1 || b.Count > onTable || b.Category == Crown && p.Variant.Deck != cards.Spanish {
		return false
	}
	if len(p.Bids) == 0 {
		return b.Category == Low
	}
	last := p.Bids[len(p.Bids)-1].Bid
	return b.Category == last.Category && b.Count > last.Count || b.Category == last.Category+1 && b.Count >= last.Count
}

func TestRandomPlayOfEveryVariant(t *testing.T) {
	for options := range 8 {
		for _, decks := range []int{0, 2, MaxDecks} {
			v := Variant{Deck: []cards.Deck{cards.Standard, cards.Spanish}[options&1], Decks: decks, Pick: options&2 != 0, Match: options&4 != 0}
			t.Run(fmt.Sprint(v), func(t *testing.T) {
				for seed, seats := range []int{2, 2, 3, 4, 6, MaxSeats} {
					if v.Check(seats) == nil && (seats < MaxSeats || !v.Match) {
						playAtRandom(t, v, seats, rand.New(rand.NewPCG(uint64(seed), uint64(options))))
					}
				}
			})
		}
	}
}

func playAtRandom(t *testing.T, v Variant, seats int, rng *rand.Rand) {
	t.Helper()
	ok := must(t)
	g := ok(New(v, seats))
	var dealt []cards.Pile
	for moves := 0; g.Phase != Over; moves++ {
		// A round is a deal, a discard each, at most a bid for each card and category, and a call.
		if moves > seats*6*(seats*7+7) {
			t.Fatal("the game does not end")
		}
		old, saved := g, encode(t, g)
		switch waiting := g.Public().Waiting(); {
		case g.Phase == Dealing:
			deck := g.Variant.Deck.Cards(g.Variant.Decks)
			rng.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
			g = ok(g.Deal(deck))
			dealt = holdings(g)
		case rng.IntN(60) == 0:
			g = ok(g.Forfeit(g.nextIn(rng.IntN(seats))))
		case g.Phase == Picking:
			if _, err := g.Bid(g.Turn, Bid{1, Low}); err == nil {
				t.Fatal("a bid was taken before everyone had discarded")
			}
			seat := waiting[rng.IntN(len(waiting))]
			g = ok(g.Discard(seat, rng.Perm(len(g.Seats[seat].Hand))[:2]))
		default:
			if raises := checkOffers(t, g); len(raises) == 0 || len(g.Bids) > 0 && rng.IntN(3) == 0 {
				g = ok(g.Call(g.Turn))
			} else {
				g = ok(g.Bid(g.Turn, raises[rng.IntN(min(len(raises), 6))]))
			}
		}
		var reloaded Game
		switch err := json.Unmarshal(encode(t, g), &reloaded); {
		case err != nil || !reflect.DeepEqual(reloaded, g) || reloaded.Check() != nil:
			t.Fatalf("%+v reloads as %+v: %v, %v", g, reloaded, err, reloaded.Check())
		case !slices.Equal(encode(t, old), saved):
			t.Fatal("a move changed the game that it was made on")
		case !reflect.DeepEqual(holdings(g), dealt):
			t.Fatalf("cards were dealt as %v and are now %v", dealt, holdings(g))
		}
		checkSecrecy(t, g, rng)
	}
	if g.Winner != Nobody && g.Seats[g.Winner].Out || v.Match && len(outs(g)) != seats-1 {
		t.Fatalf("winner %d, losers %v", g.Winner, outs(g))
	}
}

func encode(t *testing.T, g Game) []byte {
	t.Helper()
	data, err := json.Marshal(g)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func holdings(g Game) (all []cards.Pile) {
	for _, s := range g.Seats {
		all = append(all, slices.Sorted(slices.Values(slices.Concat(s.Hand, s.Discards))))
	}
	return all
}

func checkOffers(t *testing.T, g Game) []Bid {
	t.Helper()
	p := g.Public()
	raises := p.Auction().Raises()
	for count := range p.Auction().Cards + 2 {
		for c := range Crown + 1 {
			b := Bid{count, c}
			if _, err := g.Bid(g.Turn, b); (err == nil) != legal(p, b) || slices.Contains(raises, b) != legal(p, b) {
				t.Fatalf("%v after %v: legal %v, refused for %v, offered %v", b, p.Bids, legal(p, b), err, raises)
			}
		}
	}
	for seat := range g.Seats {
		if _, err := g.Call(seat); (err == nil) != (seat == g.Turn && len(g.Bids) > 0) {
			t.Fatalf("seat %d's call: %v", seat, err)
		}
	}
	return raises
}

// checkSecrecy gives all but one seat other cards, which neither view may notice.
func checkSecrecy(t *testing.T, g Game, rng *rand.Rand) {
	t.Helper()
	deck, viewer, twin := g.Variant.Deck.Cards(1), rng.IntN(len(g.Seats)), g
	redeal := func(p cards.Pile) (other cards.Pile) {
		for range p {
			other = append(other, deck[rng.IntN(len(deck))])
		}
		return other
	}
	twin.Seats = slices.Clone(g.Seats)
	for i, s := range g.Seats {
		if i != viewer {
			twin.Seats[i].Hand, twin.Seats[i].Discards = redeal(s.Hand), redeal(s.Discards)
		}
	}
	if !reflect.DeepEqual(twin.SeatView(viewer), g.SeatView(viewer)) || !reflect.DeepEqual(twin.Public(), g.Public()) {
		t.Fatal("a view depends on hidden cards")
	}
}
