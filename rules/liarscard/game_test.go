package liarscard

import (
	"math/rand/v2"
	"slices"
	"testing"

	"liarsbot/rules/cards"
)

// These are the seats of the three players in the worked example of the game's author.
const (
	bob = iota
	gabriel
	alice
)

// exampleDeck deals the hands of the worked example, and has enough cards left over for Pick.
const exampleDeck = "2♥ 4♦ 2♦ 5♦ 4♣ 5♥ 9♥ 5♣ 6♠ Q♣ 10♠ 10♣ Q♦ J♠ K♥ 3♣ 3♦ 3♥ 3♠ 7♣ 7♦"

var standard = Variant{Deck: cards.Standard}

// mustSucceed returns a function that takes the results of a move, fails the test if
// the move was refused, and otherwise returns the new game.
func mustSucceed(t *testing.T) func(Game, error) Game {
	return func(g Game, err error) Game {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return g
	}
}

// example deals the hands of the worked example, and makes the given bids, starting with Gabriel.
func example(t *testing.T, v Variant, bids ...string) Game {
	t.Helper()
	var deck cards.Pile
	if err := deck.UnmarshalText([]byte(exampleDeck)); err != nil {
		t.Fatal(err)
	}

	must := mustSucceed(t)
	g := must(New(v, 3))
	g = must(g.Deal(deck))
	for _, text := range bids {
		var bid Bid
		if err := bid.UnmarshalText([]byte(text)); err != nil {
			t.Fatal(err)
		}
		g = must(g.Bid(g.Turn, bid))
	}
	return g
}

// losers lists the seats that are out of the game.
func losers(g Game) []int {
	var seats []int
	for seat, s := range g.Seats {
		if s.Out {
			seats = append(seats, seat)
		}
	}
	return seats
}

// checkResult checks that a game is over, with the given winner and losers.
func checkResult(t *testing.T, g Game, wantWinner int, wantLosers ...int) {
	t.Helper()
	if g.Phase != Over {
		t.Errorf("the game is still %s", g.Phase)
	}
	if g.Winner != wantWinner {
		t.Errorf("the winner is seat %d, want %d", g.Winner, wantWinner)
	}
	if !slices.Equal(losers(g), wantLosers) {
		t.Errorf("the losers are %v, want %v", losers(g), wantLosers)
	}
}

func TestWorkedExample(t *testing.T) {
	t.Parallel()
	must := mustSucceed(t)
	g := example(t, standard,
		"1 Low", "3 Low", "3 Mid", "3 High", "4 High", "4 Figure", "5 Figure", "6 Figure", "7 Figure")

	hands := map[int]string{
		gabriel: "2♥ 5♦ 9♥ Q♣ Q♦",
		alice:   "4♦ 4♣ 5♣ 10♠ J♠",
		bob:     "2♦ 5♥ 6♠ 10♣ K♥",
	}
	for seat, want := range hands {
		if got := g.SeatView(seat).Hand.String(); got != want {
			t.Errorf("seat %d holds %s, want %s", seat, got, want)
		}
	}

	g = must(g.Call(gabriel))
	checkResult(t, g, gabriel, bob)
	if showdown, _ := g.Showdown(); showdown.Found() != 4 {
		t.Errorf("the call found %d Figures, want 4", showdown.Found())
	}
}

// The example has four Low cards, and Gabriel holds one of them.
func TestAQuittersBidIsJudgedOnEveryCard(t *testing.T) {
	t.Parallel()
	must := mustSucceed(t)
	bidQuitAndCall := func(bid string) Game {
		g := example(t, standard, bid)
		g = must(g.Forfeit(gabriel))
		return must(g.Call(alice))
	}

	checkResult(t, bidQuitAndCall("4 Low"), Nobody, gabriel, alice)
	checkResult(t, bidQuitAndCall("5 Low"), alice, gabriel)
}

func TestTheLastPlayerLeftWins(t *testing.T) {
	t.Parallel()
	must := mustSucceed(t)
	g := example(t, standard)
	g = must(g.Forfeit(gabriel))
	g = must(g.Forfeit(bob))
	checkResult(t, g, alice, bob, gabriel)
}

func TestNobodyWinsIfEveryoneForfeitsTogether(t *testing.T) {
	t.Parallel()
	must := mustSucceed(t)
	g := example(t, Variant{Deck: cards.Standard, Pick: true})
	g = must(g.Forfeit(bob, gabriel, alice))
	checkResult(t, g, Nobody, bob, gabriel, alice)
}

func TestAMatchsLoserHoldsOneFewerAndOpens(t *testing.T) {
	t.Parallel()
	must := mustSucceed(t)
	g := example(t, Variant{Deck: cards.Standard, Match: true}, "4 Low")
	g = must(g.Call(alice))
	g = must(g.Deal(cards.Standard.Cards(1)))

	p := g.Public()
	if p.Round != 2 || p.Turn != alice {
		t.Errorf("seat %d opens round %d", p.Turn, p.Round)
	}
	if p.Seats[alice].Cards != 4 || p.Auction().Cards != 14 {
		t.Errorf("the loser holds %d of %d cards", p.Seats[alice].Cards, p.Auction().Cards)
	}
}

// Two games that come from the same game must not share the memory of their last bid.
func TestTwoBidsOnOneGameDoNotMeet(t *testing.T) {
	t.Parallel()
	must := mustSucceed(t)
	g := must(New(standard, 2))
	g = must(g.Deal(cards.Standard.Cards(1)))

	for count := 1; count <= 8; count++ {
		first := must(g.Bid(g.Turn, Bid{count, Low}))
		must(g.Bid(g.Turn, Bid{count + 1, Low}))
		if got := first.Public().Auction().Standing; got.Count != count {
			t.Fatalf("a bid of %d Low became %v", count, got)
		}
		g = first
	}
}

func TestSixSeatsWithTwoLivesTakeAtMostElevenRounds(t *testing.T) {
	t.Parallel()
	must := mustSucceed(t)
	longest := 0
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 1))
		g := must(New(Variant{Deck: cards.Standard, Match: true, Lives: 2}, 6))
		for g.Phase != Over {
			g = playShortRound(t, g, rng)
		}
		longest = max(longest, g.Round)

		var places []int
		for _, seat := range g.Public().Seats {
			places = append(places, seat.Place)
		}
		slices.Sort(places)
		if !slices.Equal(places, []int{1, 2, 3, 4, 5, 6}) {
			t.Fatalf("the places are %v", places)
		}
	}

	if longest != 11 {
		t.Errorf("the longest match took %d rounds", longest)
	}
}

// playShortRound plays one round of a match. The opener loses one round in four without
// a bid, and the other rounds end with a call after one to four bids.
func playShortRound(t *testing.T, g Game, rng *rand.Rand) Game {
	must := mustSucceed(t)
	g = must(g.Deal(cards.Standard.Cards(2)))
	if rng.IntN(4) == 0 {
		return must(g.LoseRound(g.Turn))
	}

	bids := 1 + rng.IntN(4)
	for count := 1; count <= bids; count++ {
		g = must(g.Bid(g.Turn, Bid{count, Low}))
	}
	return must(g.Call(g.Turn))
}
