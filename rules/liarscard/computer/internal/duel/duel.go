// Package duel models one round of Liar's Card between two players with one
// standard deck, which is small enough to solve outright. It holds what the
// solver, the bot and the tests share: the game tree, the strategy file, and
// the best response that measures a strategy.
package duel

import (
	"sync"

	"liarsbot/rules/cards"
	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/internal/odds"
)

// MaxHand is the largest hand in a duel.
const MaxHand = 5

// Variant is the only one that is solved.
var Variant = liarscard.Variant{Deck: cards.Standard, Decks: 1}

// Call stands for calling among the moves, which are otherwise bids.
var Call = liarscard.Bid{}

// Game is a duel with given hand sizes. Player 0 opens.
type Game struct {
	Sizes [2]int
	Hands [2][]liarscard.Counts // suits and ranks do not matter, only these
	moves map[liarscard.Bid][]liarscard.Bid
	// payoffs holds, for each bid and player, the chance of each pair of hands,
	// signed by whether the bid is true: a row for each of the other's hands.
	payoffs func() map[liarscard.Bid]*[2][][]float64
}

// New returns the duel between an opener and a second player with those hand sizes.
func New(opener, second int) *Game {
	g := &Game{
		Sizes: [2]int{opener, second},
		Hands: [2][]liarscard.Counts{Hands(opener, Variant.Top()), Hands(second, Variant.Top())},
		moves: map[liarscard.Bid][]liarscard.Bid{},
	}
	g.addMoves(liarscard.Bid{})
	g.payoffs = sync.OnceValue(g.tabulate)
	return g
}

// Hands lists every way to spread size cards over the categories up to top.
func Hands(size int, top liarscard.Category) []liarscard.Counts {
	if top == liarscard.Low {
		return []liarscard.Counts{{size}}
	}
	var hands []liarscard.Counts
	for n := range size + 1 {
		for _, h := range Hands(size-n, top-1) {
			h[top] = n
			hands = append(hands, h)
		}
	}
	return hands
}

func (g *Game) addMoves(standing liarscard.Bid) {
	if g.moves[standing] != nil {
		return
	}
	raises := liarscard.Auction{Standing: standing, Cards: g.Sizes[0] + g.Sizes[1], Top: Variant.Top()}.Raises()
	g.moves[standing] = raises
	if standing.Count > 0 {
		g.moves[standing] = append([]liarscard.Bid{Call}, raises...)
	}
	for _, b := range raises {
		g.addMoves(b)
	}
}

// Moves lists the legal answers to a bid, Call first, or the openings.
func (g *Game) Moves(standing liarscard.Bid) []liarscard.Bid { return g.moves[standing] }

// Standing is the last of the bids, or the zero Bid before the opening.
func Standing(bids []liarscard.Bid) liarscard.Bid {
	if len(bids) == 0 {
		return liarscard.Bid{}
	}
	return bids[len(bids)-1]
}

// chance is how likely a deal is to give both hands.
func (g *Game) chance(a, b liarscard.Counts) float64 {
	deck := Variant.Deck.Size()
	p := 1 / (odds.Choose(deck, g.Sizes[0]) * odds.Choose(deck-g.Sizes[0], g.Sizes[1]))
	for c := liarscard.Low; c <= Variant.Top(); c++ {
		p *= odds.Choose(Variant.Supply(c), a[c]) * odds.Choose(Variant.Supply(c)-a[c], b[c])
	}
	return p
}

func (g *Game) tabulate() map[liarscard.Bid]*[2][][]float64 {
	all := map[liarscard.Bid]*[2][][]float64{}
	for bid := range g.moves {
		var rows [2][][]float64
		for _, b := range g.Hands[1] {
			row := make([]float64, len(g.Hands[0]))
			for i, a := range g.Hands[0] {
				row[i] = g.chance(a, b)
				if a[bid.Category]+b[bid.Category] < bid.Count {
					row[i] = -row[i]
				}
			}
			rows[0] = append(rows[0], row)
		}
		rows[1] = make([][]float64, len(g.Hands[0]))
		for _, row := range rows[0] {
			for i, p := range row {
				rows[1][i] = append(rows[1][i], p)
			}
		}
		all[bid] = &rows
	}
	return all
}

// Showdown adds to value what each of a player's hands earns when bid is
// called, against the other's hands weighted by reach.
func (g *Game) Showdown(value []float64, player int, isBidder bool, bid liarscard.Bid, reach []float64) {
	for j, row := range g.payoffs()[bid][player] {
		weight := reach[j]
		if weight == 0 {
			continue
		}
		if !isBidder {
			weight = -weight
		}
		value := value[:len(row)]
		for i, p := range row {
			value[i] += weight * p
		}
	}
}
