package duel

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"fmt"
	"io"
	"math/bits"
	"slices"

	"liarsbot/rules/liarscard"
)

// Whole is what the weights of one row of a Book add up to.
const Whole = 1 << 16

// Book is a stored strategy for one Game. It has a row for every position that
// its own play can reach, whatever the other player does, and for no other.
//
// The file is a deflated run of rows, for the opener and then the second
// player, in the order of walk. A row lists its moves: a byte with the move's
// index and a top bit that says another follows, then, but for the last move,
// whose weight is the rest, a 16-bit weight.
type Book struct {
	game  *Game
	rows  []byte
	pages map[string]page // by the bids so far
}

// A page is the rows of one position, one for each hand that can be there.
type page struct {
	start int
	hands handSet
}

// handSet has a bit for each of a player's hands, of which there are at most 56.
type handSet uint64

const more = 0x80

// Weights gives each move's share of Whole, for the hand of that index.
type Weights func(bids []liarscard.Bid, hand int) []int

// walk visits every position that a strategy can reach. Visit returns, for
// each move, the hands that make it.
func (g *Game) walk(visit func(bids, moves []liarscard.Bid, hands handSet) []handSet) {
	var from func(player int, bids []liarscard.Bid, standing liarscard.Bid, hands handSet)
	from = func(player int, bids []liarscard.Bid, standing liarscard.Bid, hands handSet) {
		moves := g.Moves(standing)
		next := slices.Repeat([]handSet{hands}, len(moves))
		if len(bids)%2 == player {
			next = visit(bids, moves, hands)
		}
		for k, move := range moves {
			if move != Call && next[k] != 0 {
				from(player, append(bids, move), move, next[k])
			}
		}
	}
	for player, hands := range g.Hands {
		from(player, nil, liarscard.Bid{}, 1<<len(hands)-1)
	}
}

// Write returns the file for a strategy.
func (g *Game) Write(weights Weights) ([]byte, error) {
	var rows []byte
	g.walk(func(bids, moves []liarscard.Bid, hands handSet) []handSet {
		next := make([]handSet, len(moves))
		for ; hands != 0; hands &= hands - 1 {
			hand, left := bits.TrailingZeros64(uint64(hands)), Whole
			for k, w := range weights(bids, hand) {
				if w == 0 {
					continue
				}
				next[k] |= 1 << hand
				if left -= w; left == 0 {
					rows = append(rows, byte(k))
				} else {
					rows = binary.BigEndian.AppendUint16(append(rows, byte(k)|more), uint16(w))
				}
			}
		}
		return next
	})
	var file bytes.Buffer
	w, err := flate.NewWriter(&file, flate.BestCompression)
	if err != nil {
		return nil, err
	}
	if _, err := w.Write(rows); err != nil {
		return nil, err
	}
	err = w.Close()
	return file.Bytes(), err
}

// Read opens a file that Write made for this Game.
func (g *Game) Read(file []byte) (*Book, error) {
	rows, err := io.ReadAll(flate.NewReader(bytes.NewReader(file)))
	if err != nil {
		return nil, fmt.Errorf("strategy for %v: %w", g.Sizes, err)
	}
	b := &Book{game: g, rows: rows, pages: map[string]page{}}
	at := 0
	g.walk(func(bids, moves []liarscard.Bid, hands handSet) []handSet {
		b.pages[key(bids)] = page{at, hands}
		next := make([]handSet, len(moves))
		for ; hands != 0; hands &= hands - 1 {
			at = b.row(at, func(move, _ int) { next[move] |= hands & -hands })
		}
		return next
	})
	return b, nil
}

// row calls each for the moves of the row that starts at, and returns its end.
func (b *Book) row(at int, each func(move, weight int)) int {
	left := Whole
	for ; b.rows[at]&more != 0; at += 3 {
		w := int(binary.BigEndian.Uint16(b.rows[at+1:]))
		each(int(b.rows[at]&^more), w)
		left -= w
	}
	each(int(b.rows[at]), left)
	return at + 1
}

// Choices is the Book as a Policy. It returns nil where the Book's own play
// would never have come.
func (b *Book) Choices(bids []liarscard.Bid, hand liarscard.Counts) []Choice {
	p := b.pages[key(bids)]
	i := slices.Index(b.game.Hands[len(bids)%2], hand)
	if i < 0 || p.hands&(1<<i) == 0 {
		return nil
	}
	at := p.start
	for range bits.OnesCount64(uint64(p.hands & (1<<i - 1))) {
		at = b.row(at, func(int, int) {})
	}
	standing := Standing(bids)
	var choices []Choice
	b.row(at, func(move, weight int) {
		choices = append(choices, Choice{b.game.Moves(standing)[move], float64(weight) / Whole})
	})
	return choices
}

func symbol(b liarscard.Bid) byte { return byte(b.Count<<2) | byte(b.Category) }

func key(bids []liarscard.Bid) string {
	k := make([]byte, len(bids))
	for i, b := range bids {
		k[i] = symbol(b)
	}
	return string(k)
}

// FileName is what the strategy for those hand sizes is stored as.
func FileName(opener, second int) string { return fmt.Sprintf("%dv%d.bin", opener, second) }
