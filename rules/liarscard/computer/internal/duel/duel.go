// Package duel models one round of Liar's Card between two players with one
// standard deck, which is small enough to solve outright. It holds what the
// solver, the bot and the tests share: the game tree (duel.go), the file that
// stores a strategy (book.go), the best response that measures a strategy
// (response.go), and the value of each move against a stored strategy (values.go).
//
// The players are numbered 0 and 1, and player 0 opens. A position is the list of
// bids so far. The code walks the tree of positions for all hands at once, with
// a slice that has one number for each hand that a player could hold. The most
// common such number is a hand's reach, which is the chance that a player who
// held that hand would have made their own share of the bids so far.
package duel

import (
	"sync"

	"liarsbot/rules/cards"
	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/internal/odds"
)

// MaxHand is the size of the largest hand in a duel.
const MaxHand = 5

// Variant is the only variant of Liar's Card that has been solved.
var Variant = liarscard.Variant{Deck: cards.Standard, Decks: 1}

// Call stands for calling the standing bid a lie, in a list of moves that are otherwise bids.
var Call = liarscard.Bid{}

// Game is a duel between two players whose hand sizes are fixed.
type Game struct {
	// Sizes holds the number of cards in each player's hand.
	Sizes [2]int
	// Hands lists every hand that each player could hold. A hand is just a count of
	// cards for each category, because suits and ranks make no difference to the game.
	Hands [2][]liarscard.Counts
	// moves lists the legal answers to each bid. The openings are listed under the zero Bid.
	moves map[liarscard.Bid][]liarscard.Bid
	// payoffs returns the payoff table of each bid. The tables are made on first
	// use, because only solving and measuring a strategy need them.
	payoffs func() map[liarscard.Bid]*payoffTable
}

// A payoffTable holds what the bidder earns when one particular bid is called. Each
// entry is the chance of dealing one pair of hands, negated if the pair makes the bid
// false. The table is indexed by a player, then the opponent's hand, then that player's hand.
type payoffTable [2][][]float64

// New returns the duel between an opener and a second player with the given hand sizes.
func New(opener, second int) *Game {
	g := &Game{
		Sizes: [2]int{opener, second},
		Hands: [2][]liarscard.Counts{Hands(opener, Variant.Top()), Hands(second, Variant.Top())},
		moves: map[liarscard.Bid][]liarscard.Bid{},
	}
	g.addMoves(liarscard.Bid{})
	g.payoffs = sync.OnceValue(g.tabulatePayoffs)
	return g
}

// Hands lists every way to spread size cards over the categories from Low up to
// top. Stored strategies name a hand by its index in this list, so the order must not change.
func Hands(size int, top liarscard.Category) []liarscard.Counts {
	if top == liarscard.Low {
		return []liarscard.Counts{{size}}
	}

	var hands []liarscard.Counts
	for inTop := range size + 1 {
		for _, hand := range Hands(size-inTop, top-1) {
			hand[top] = inTop
			hands = append(hands, hand)
		}
	}
	return hands
}

// addMoves records the legal answers to a bid, and to every bid that can follow it.
func (g *Game) addMoves(standing liarscard.Bid) {
	if g.moves[standing] != nil {
		return
	}

	auction := liarscard.Auction{Standing: standing, Cards: g.Sizes[0] + g.Sizes[1], Top: Variant.Top()}
	raises := auction.Raises()
	g.moves[standing] = raises
	if standing.Count > 0 {
		g.moves[standing] = append([]liarscard.Bid{Call}, raises...)
	}

	for _, raise := range raises {
		g.addMoves(raise)
	}
}

// Moves lists the legal answers to a bid, with Call first. Given the zero Bid, it lists the opening bids.
func (g *Game) Moves(standing liarscard.Bid) []liarscard.Bid { return g.moves[standing] }

// Standing returns the last of the bids, or the zero Bid if there are none.
func Standing(bids []liarscard.Bid) liarscard.Bid {
	if len(bids) == 0 {
		return liarscard.Bid{}
	}
	return bids[len(bids)-1]
}

// PlayerToMove returns the player whose turn it is once the given number of bids have been made.
func PlayerToMove(bids int) int { return bids % 2 }

// dealChance returns the chance that a deal gives the opener and the second player these two hands.
func (g *Game) dealChance(opener, second liarscard.Counts) float64 {
	deck := Variant.Deck.Size()
	deals := odds.Choose(deck, g.Sizes[0]) * odds.Choose(deck-g.Sizes[0], g.Sizes[1])

	chance := 1 / deals
	for category := range Variant.Top() + 1 {
		supply := Variant.Supply(category)
		chance *= odds.Choose(supply, opener[category]) * odds.Choose(supply-opener[category], second[category])
	}
	return chance
}

func (g *Game) tabulatePayoffs() map[liarscard.Bid]*payoffTable {
	tables := map[liarscard.Bid]*payoffTable{}
	for bid := range g.moves {
		tables[bid] = &payoffTable{
			newMatrix(len(g.Hands[1]), len(g.Hands[0])),
			newMatrix(len(g.Hands[0]), len(g.Hands[1])),
		}
	}

	for i, opener := range g.Hands[0] {
		for j, second := range g.Hands[1] {
			chance := g.dealChance(opener, second)
			for bid, table := range tables {
				payoff := chance
				if opener[bid.Category]+second[bid.Category] < bid.Count {
					payoff = -chance
				}
				table[0][j][i] = payoff
				table[1][i][j] = payoff
			}
		}
	}
	return tables
}

func newMatrix(rows, columns int) [][]float64 {
	matrix := make([][]float64, rows)
	for i := range matrix {
		matrix[i] = make([]float64, columns)
	}
	return matrix
}

// Showdown works out what each of a player's hands earns when a bid is called, and
// adds the earnings to value. A win earns 1 and a loss -1. Each hand of the opponent
// counts in proportion to its entry in reach, and to the chance of the deal.
func (g *Game) Showdown(value []float64, player int, isBidder bool, bid liarscard.Bid, reach []float64) {
	for opponentHand, payoffs := range g.payoffs()[bid][player] {
		weight := reach[opponentHand]
		if weight == 0 {
			continue
		}
		if !isBidder {
			weight = -weight
		}

		// Slicing value to the same length lets the compiler drop the bounds check from the solver's hottest loop.
		value := value[:len(payoffs)]
		for hand, payoff := range payoffs {
			value[hand] += weight * payoff
		}
	}
}
