package liarscard

import (
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"liarsbot/rules/cards"
)

const bob, gabriel, alice = 0, 1, 2

var standard = Variant{Deck: cards.Standard}

func must(t *testing.T) func(Game, error) Game {
	return func(g Game, err error) Game {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return g
	}
}

// example deals the hands of the author's worked example, and makes those bids.
func example(t *testing.T, v Variant, bids string) Game {
	t.Helper()
	var deck cards.Pile
	if err := deck.UnmarshalText([]byte("2♥ 4♦ 2♦ 5♦ 4♣ 5♥ 9♥ 5♣ 6♠ Q♣ 10♠ 10♣ Q♦ J♠ K♥ 3♣ 3♦ 3♥ 3♠ 7♣ 7♦")); err != nil {
		t.Fatal(err)
	}
	ok := must(t)
	g := ok(ok(New(v, 3)).Deal(deck))
	for _, text := range strings.FieldsFunc(bids, func(r rune) bool { return r == ',' }) {
		var b Bid
		if err := b.UnmarshalText([]byte(text)); err != nil {
			t.Fatal(err)
		}
		g = ok(g.Bid(g.Turn, b))
	}
	return g
}

func outs(g Game) (seats []int) {
	for i, s := range g.Seats {
		if s.Out {
			seats = append(seats, i)
		}
	}
	return seats
}

func TestWorkedExample(t *testing.T) {
	g := example(t, standard, "1 Low,3 Low,3 Mid,3 High,4 High,4 Figure,5 Figure,6 Figure,7 Figure")
	for seat, want := range map[int]string{gabriel: "2♥ 5♦ 9♥ Q♣ Q♦", alice: "4♦ 4♣ 5♣ 10♠ J♠", bob: "2♦ 5♥ 6♠ 10♣ K♥"} {
		if got := g.SeatView(seat).Hand.String(); got != want {
			t.Errorf("seat %d holds %s, want %s", seat, got, want)
		}
	}
	g = must(t)(g.Call(gabriel))
	if show, _ := g.Showdown(); show.Found() != 4 || g.Winner != gabriel || !slices.Equal(outs(g), []int{bob}) || g.Phase != Over {
		t.Errorf("found %d, winner %d, losers %v, phase %s", show.Found(), g.Winner, outs(g), g.Phase)
	}
}

func TestRefusedBids(t *testing.T) {
	for _, c := range []struct {
		before string
		bid    Bid
		want   Refusal
	}{
		{"", Bid{1, Mid}, ErrOpenInLow},
		{"", Bid{0, Low}, ErrCountOutOfRange},
		{"", Bid{16, Low}, ErrCountOutOfRange},
		{"3 Low", Bid{3, Low}, ErrNotARaise},
		{"3 Low", Bid{2, Mid}, ErrNotARaise},
		{"3 Low", Bid{4, High}, ErrSkipsCategory},
		{"3 Low,3 Mid", Bid{9, Low}, ErrNotARaise},
		{"1 Low,1 Mid,1 High,1 Figure", Bid{1, Crown}, ErrNoSuchCategory},
	} {
		g := example(t, standard, c.before)
		if _, err := g.Bid(g.Turn, c.bid); !errors.Is(err, c.want) {
			t.Errorf("%v after %q: got %v, want %v", c.bid, c.before, err, c.want)
		}
	}
}

func TestAQuittersBidIsJudgedOnEveryCard(t *testing.T) {
	ok := must(t)
	// There are four Low cards, one of them Gabriel's.
	g := ok(ok(example(t, standard, "4 Low").Forfeit(gabriel)).Call(alice))
	if g.Winner != Nobody || !slices.Equal(outs(g), []int{gabriel, alice}) {
		t.Errorf("a true bid: winner %d, losers %v", g.Winner, outs(g))
	}
	g = ok(ok(example(t, standard, "5 Low").Forfeit(gabriel)).Call(alice))
	if g.Winner != alice || !slices.Equal(outs(g), []int{gabriel}) {
		t.Errorf("a false bid: winner %d, losers %v", g.Winner, outs(g))
	}
}

func TestTheLastPlayerLeftWins(t *testing.T) {
	ok := must(t)
	if g := ok(ok(example(t, standard, "").Forfeit(gabriel)).Forfeit(bob)); g.Winner != alice || g.Phase != Over {
		t.Errorf("winner %d, phase %s", g.Winner, g.Phase)
	}
	if g := ok(example(t, Variant{Deck: cards.Standard, Pick: true}, "").Forfeit(bob, gabriel, alice)); g.Winner != Nobody {
		t.Errorf("seat %d won by being as silent as the rest", g.Winner)
	}
}

func TestAMatchsLoserHoldsOneFewerAndOpens(t *testing.T) {
	ok := must(t)
	g := ok(example(t, Variant{Deck: cards.Standard, Match: true}, "4 Low").Call(alice))
	g = ok(g.Deal(cards.Standard.Cards(1)))
	if p := g.Public(); p.Turn != alice || p.Seats[alice].Cards != 4 || p.Auction().Cards != 14 || p.Round != 2 {
		t.Errorf("got %+v", p)
	}
}

func TestDecksNeeded(t *testing.T) {
	spanish := Variant{Deck: cards.Spanish}
	for _, c := range []struct {
		v            Variant
		seats, decks int
		err          error
	}{
		{standard, 5, 1, nil}, {standard, 6, 2, nil}, {standard, 20, 4, nil},
		{Variant{Deck: cards.Standard, Pick: true}, 4, 2, nil},
		{spanish, 2, 2, nil}, {spanish, 7, 3, nil},
		{Variant{Deck: cards.Standard, Decks: 1}, 10, 1, nil},
		{Variant{Deck: cards.Standard, Decks: 1}, 11, 0, ErrTooFewCards},
		{Variant{Deck: cards.Spanish, Decks: 1}, 2, 0, ErrTooFewDecks},
		{Variant{Deck: cards.Standard, Decks: 101}, 2, 0, ErrNoSuchDeck},
		{standard, 1, 0, ErrTooFewSeats}, {standard, 21, 0, ErrTooManySeats},
	} {
		if g, err := New(c.v, c.seats); !errors.Is(err, c.err) || g.Variant.Decks != c.decks {
			t.Errorf("%+v for %d: %d decks, %v", c.v, c.seats, g.Variant.Decks, err)
		}
	}
}

func TestChanceAgreesWithExactArithmetic(t *testing.T) {
	choose := func(n, k int) *big.Int { return new(big.Int).Binomial(int64(n), int64(k)) }
	for _, c := range []struct{ decks, seats int }{{1, 2}, {1, 10}, {100, 20}} {
		ok := must(t)
		v := ok(ok(New(Variant{Deck: cards.Standard, Decks: c.decks}, c.seats)).Deal(cards.Standard.Cards(c.decks))).SeatView(0)
		held, pool, unseen := Count(v.Hand)[Figure], 52*c.decks-5, 5*(c.seats-1)
		good := 16*c.decks - held
		for count := 1; count <= 5*c.seats; count++ {
			ways := new(big.Int)
			for k := max(0, count-held); k <= unseen; k++ {
				ways.Add(ways, new(big.Int).Mul(choose(good, k), choose(pool-good, unseen-k)))
			}
			want, _ := new(big.Rat).SetFrac(ways, choose(pool, unseen)).Float64()
			if got := v.Chance(Bid{count, Figure}); math.Abs(got-want) > 1e-13 {
				t.Errorf("%+v, %d Figure: got %v, want %v", c, count, got, want)
			}
		}
	}
}

func TestTwoBidsOnOneGameDoNotMeet(t *testing.T) {
	ok := must(t)
	g := ok(ok(New(Variant{Deck: cards.Standard}, 2)).Deal(cards.Standard.Cards(1)))
	for count := 1; count <= 8; count++ {
		first := ok(g.Bid(g.Turn, Bid{count, Low}))
		ok(g.Bid(g.Turn, Bid{count + 1, Low}))
		if got := first.Public().Auction().Standing; got.Count != count {
			t.Fatalf("a bid of %d Low became %v", count, got)
		}
		g = first
	}
}

func TestSixSeatsWithTwoLivesTakeAtMostElevenRounds(t *testing.T) {
	ok, longest := must(t), 0
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 1))
		g := ok(New(Variant{Deck: cards.Standard, Match: true, Lives: 2}, 6))
		for g.Phase != Over {
			if g = ok(g.Deal(cards.Standard.Cards(2))); rng.IntN(4) == 0 {
				g = ok(g.LoseRound(g.Turn))
				continue
			}
			for count := range 1 + rng.IntN(4) {
				g = ok(g.Bid(g.Turn, Bid{count + 1, Low}))
			}
			g = ok(g.Call(g.Turn))
		}
		var places []int
		for _, s := range g.Public().Seats {
			places = append(places, s.Place)
		}
		if longest = max(longest, g.Round); !slices.Equal(slices.Sorted(slices.Values(places)), []int{1, 2, 3, 4, 5, 6}) {
			t.Fatalf("the places are %v", places)
		}
	}
	if longest != 11 {
		t.Errorf("the longest match took %d rounds", longest)
	}
}
