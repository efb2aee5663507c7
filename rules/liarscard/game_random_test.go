package liarscard

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"liarsbot/rules/cards"
)

// everyVariant lists each combination of a kind of deck, Pick and Match.
func everyVariant() []Variant {
	var variants []Variant
	for _, match := range []bool{false, true} {
		for _, pick := range []bool{false, true} {
			for _, deck := range []cards.Deck{cards.Standard, cards.Spanish} {
				variants = append(variants, Variant{Deck: deck, Pick: pick, Match: match})
			}
		}
	}
	return variants
}

func TestRandomPlayOfEveryVariant(t *testing.T) {
	t.Parallel()
	for variantSeed, v := range everyVariant() {
		for _, decks := range []int{0, 2, MaxDecks} {
			variant := v
			variant.Decks = decks
			t.Run(fmt.Sprint(variant), func(t *testing.T) {
				t.Parallel()
				for tableSeed, seats := range []int{2, 2, 3, 4, 6, MaxSeats} {
					tooLong := variant.Match && seats == MaxSeats
					if tooLong || variant.Check(seats) != nil {
						continue
					}
					playAtRandom(t, variant, seats, rand.New(rand.NewPCG(uint64(tableSeed), uint64(variantSeed))))
				}
			})
		}
	}
}

// playAtRandom plays a whole game, and checks after each move everything that must always hold.
func playAtRandom(t *testing.T, v Variant, seats int, rng *rand.Rand) {
	t.Helper()

	// Every round costs some player a card, and no hand has more than six cards. A round is
	// a deal, a discard for each seat, at most one bid for each card and each category, and a call.
	mostRounds := 6 * seats
	mostMovesInRound := 1 + seats + (6*seats + 5) + 1

	g := mustSucceed(t)(New(v, seats))
	saved := encode(t, g)
	var dealt []cards.Pile
	for moves := 0; g.Phase != Over; moves++ {
		if moves > mostRounds*mostMovesInRound {
			t.Fatal("the game does not end")
		}

		before := g
		g = randomMove(t, g, rng)
		if !bytes.Equal(encode(t, before), saved) {
			t.Fatal("a move changed the game that it was made on")
		}

		if before.Phase == Dealing {
			dealt = cardsBySeat(g)
		}
		if held := cardsBySeat(g); !reflect.DeepEqual(held, dealt) {
			t.Fatalf("cards were dealt as %v and are now %v", dealt, held)
		}

		saved = encode(t, g)
		checkReloads(t, g, saved)
		checkSecrecy(t, g, rng)
	}

	if g.Winner != Nobody && g.Seats[g.Winner].Out {
		t.Fatalf("seat %d has both won and lost", g.Winner)
	}
	if v.Match && len(losers(g)) != seats-1 {
		t.Fatalf("a match of %d seats ended with the losers %v", seats, losers(g))
	}
}

// randomMove makes the deal, discard, bid or call that a game is waiting for. Now and then a player forfeits instead.
func randomMove(t *testing.T, g Game, rng *rand.Rand) Game {
	t.Helper()
	const (
		forfeitOneIn = 60
		callOneIn    = 3
		// Choosing among only the lowest raises lets a round last for several bids.
		lowestRaises = 6
	)

	must := mustSucceed(t)
	if g.Phase == Dealing {
		deck := g.Variant.Deck.Cards(g.Variant.Decks)
		rng.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		return must(g.Deal(deck))
	}

	if rng.IntN(forfeitOneIn) == 0 {
		seat := g.nextIn(rng.IntN(len(g.Seats)))
		return must(g.Forfeit(seat))
	}

	if g.Phase == Picking {
		if _, err := g.Bid(g.Turn, Bid{1, Low}); err == nil {
			t.Fatal("a bid was taken before everyone had discarded")
		}
		waiting := g.Public().Waiting()
		seat := waiting[rng.IntN(len(waiting))]
		return must(g.Discard(seat, rng.Perm(len(g.Seats[seat].Hand))[:2]))
	}

	raises := g.Public().Auction().Raises()
	checkAllowedMoves(t, g, raises)
	if len(raises) == 0 {
		return must(g.Call(g.Turn))
	}
	if len(g.Bids) > 0 && rng.IntN(callOneIn) == 0 {
		return must(g.Call(g.Turn))
	}
	return must(g.Bid(g.Turn, raises[rng.IntN(min(len(raises), lowestRaises))]))
}

func encode(t *testing.T, g Game) []byte {
	t.Helper()
	data, err := json.Marshal(g)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func checkReloads(t *testing.T, g Game, saved []byte) {
	t.Helper()
	var reloaded Game
	if err := json.Unmarshal(saved, &reloaded); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(reloaded, g) {
		t.Fatalf("%+v reloads as %+v", g, reloaded)
	}
	if err := reloaded.Check(); err != nil {
		t.Fatalf("%+v fails its check: %v", g, err)
	}
}

// cardsBySeat returns the cards that each seat holds or has discarded, in sorted order.
func cardsBySeat(g Game) []cards.Pile {
	var piles []cards.Pile
	for _, seat := range g.Seats {
		pile := slices.Concat(seat.Hand, seat.Discards)
		slices.Sort(pile)
		piles = append(piles, pile)
	}
	return piles
}

// isLegal states the rules of bidding a second time, without using any of the engine's code.
func isLegal(p Public, bid Bid) bool {
	onTable := 0
	for _, seat := range p.Seats {
		onTable += seat.Cards
	}
	if bid.Count < 1 || bid.Count > onTable {
		return false
	}
	if bid.Category == Crown && p.Variant.Deck != cards.Spanish {
		return false
	}
	if len(p.Bids) == 0 {
		return bid.Category == Low
	}

	last := p.Bids[len(p.Bids)-1].Bid
	switch bid.Category {
	case last.Category:
		return bid.Count > last.Count
	case last.Category + 1:
		return bid.Count >= last.Count
	}
	return false
}

// checkAllowedMoves tries every bid, and a call from every seat. The game must accept
// exactly the legal moves, and the raises on offer must be exactly the legal bids.
func checkAllowedMoves(t *testing.T, g Game, raises []Bid) {
	t.Helper()
	p := g.Public()
	for count := range p.Auction().Cards + 2 {
		for category := range Crown + 1 {
			bid := Bid{count, category}
			legal := isLegal(p, bid)
			if _, err := g.Bid(g.Turn, bid); (err == nil) != legal {
				t.Fatalf("%v after %v: legal is %v, but the game answers %v", bid, p.Bids, legal, err)
			}
			if slices.Contains(raises, bid) != legal {
				t.Fatalf("%v after %v: legal is %v, but the raises are %v", bid, p.Bids, legal, raises)
			}
		}
	}

	for seat := range g.Seats {
		mayCall := seat == g.Turn && len(g.Bids) > 0
		if _, err := g.Call(seat); (err == nil) != mayCall {
			t.Fatalf("seat %d's call gives %v", seat, err)
		}
	}
}

// checkSecrecy gives random cards to every seat but one. It checks that neither that
// seat's view nor the public view changes.
func checkSecrecy(t *testing.T, g Game, rng *rand.Rand) {
	t.Helper()
	deck := g.Variant.Deck.Cards(1)
	randomCards := func(n int) cards.Pile {
		var pile cards.Pile
		for range n {
			pile = append(pile, deck[rng.IntN(len(deck))])
		}
		return pile
	}

	viewer := rng.IntN(len(g.Seats))
	changed := g
	changed.Seats = slices.Clone(g.Seats)
	for seat, s := range g.Seats {
		if seat != viewer {
			changed.Seats[seat].Hand = randomCards(len(s.Hand))
			changed.Seats[seat].Discards = randomCards(len(s.Discards))
		}
	}

	if !reflect.DeepEqual(changed.SeatView(viewer), g.SeatView(viewer)) {
		t.Fatal("a seat's view depends on other players' cards")
	}
	if !reflect.DeepEqual(changed.Public(), g.Public()) {
		t.Fatal("the public view depends on hidden cards")
	}
}
