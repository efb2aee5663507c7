package duel

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"fmt"
	"io"
	"slices"

	"liarsbot/rules/liarscard"
)

// Whole is the weight of a move that is always made. A Book stores the chance of
// each move as a whole number, and the numbers for one hand in one position add up to Whole.
const Whole = 1 << 16

// Book is a stored strategy for one Game. It has a row for each position and hand
// that the strategy's own play can reach, whatever the opponent does, and no other rows.
//
// A Book's file is its rows, one after another, compressed with deflate. The opener's
// rows come first and then the second player's, in the order in which Game.walk visits
// them. The file needs no index, because a reader can repeat that walk.
//
// A row lists the moves that one hand makes. Each move is a byte that holds the move's
// index in Game.Moves, with the top bit set if another move follows. Every move but the
// last is followed by its 16-bit weight. The last move has whatever is left of Whole.
type Book struct {
	game *Game
	rows []byte
	// pages finds the rows of a position. Its keys are made by positionKey.
	pages map[string]page
}

// A page is the rows of one position. It has a row for each hand that can reach the position.
type page struct {
	// start is the offset of the page's first row in Book.rows.
	start int
	// hands is the set of hands that have a row. The rows are in the order of the hands' indexes.
	hands handSet
}

const (
	// moreMoves is the bit of a move's byte that says that the row goes on.
	moreMoves = 0x80
	// weightBytes is the length of a stored weight.
	weightBytes = 2
)

// Weights is a strategy in the form that Write takes. Given the bids so far and the
// index of a hand, it returns each legal move's share of Whole, in the order of Game.Moves.
type Weights func(bids []liarscard.Bid, hand int) []int

// A visitor is called for a position, with the legal moves there and the hands that
// can reach the position. For each move, it returns the hands that ever make that move.
type visitor func(bids, moves []liarscard.Bid, hands handSet) []handSet

// walk visits every position in which a strategy has to move, first as the opener
// and then as the second player. It skips the positions that follow a move which,
// according to visit, the strategy never makes.
func (g *Game) walk(visit visitor) {
	for player, hands := range g.Hands {
		g.walkFrom(nil, player, handsBelow(len(hands)), visit)
	}
}

func (g *Game) walkFrom(bids []liarscard.Bid, player int, hands handSet, visit visitor) {
	moves := g.Moves(Standing(bids))

	var handsByMove []handSet
	if PlayerToMove(len(bids)) == player {
		handsByMove = visit(bids, moves, hands)
	} else {
		// The opponent may make any move, whatever the player holds.
		handsByMove = slices.Repeat([]handSet{hands}, len(moves))
	}

	for k, move := range moves {
		if move != Call && handsByMove[k] != 0 {
			g.walkFrom(append(bids, move), player, handsByMove[k], visit)
		}
	}
}

// Write returns the contents of the file that stores a strategy.
func (g *Game) Write(weights Weights) ([]byte, error) {
	var rows []byte
	g.walk(func(bids, moves []liarscard.Bid, hands handSet) []handSet {
		handsByMove := make([]handSet, len(moves))
		for ; hands != 0; hands = hands.rest() {
			row := weights(bids, hands.first())
			rows = appendRow(rows, row)
			for move, weight := range row {
				if weight != 0 {
					handsByMove[move].add(hands.first())
				}
			}
		}
		return handsByMove
	})
	return deflate(rows)
}

// appendRow encodes the weights of one hand's moves, leaving out the moves that have no weight.
func appendRow(rows []byte, weights []int) []byte {
	left := Whole
	for move, weight := range weights {
		if weight == 0 {
			continue
		}

		left -= weight
		if left == 0 {
			rows = append(rows, byte(move))
			continue
		}
		rows = append(rows, byte(move)|moreMoves)
		rows = binary.BigEndian.AppendUint16(rows, uint16(weight))
	}
	return rows
}

func deflate(data []byte) ([]byte, error) {
	var file bytes.Buffer
	w, err := flate.NewWriter(&file, flate.BestCompression)
	if err != nil {
		return nil, err
	}
	if _, err := w.Write(data); err != nil {
		return nil, err
	}
	if err := w.Close(); err != nil {
		return nil, err
	}
	return file.Bytes(), nil
}

// Read opens a file that Write made for this Game.
func (g *Game) Read(file []byte) (*Book, error) {
	rows, err := io.ReadAll(flate.NewReader(bytes.NewReader(file)))
	if err != nil {
		return nil, fmt.Errorf("strategy for %v: %w", g.Sizes, err)
	}

	book := &Book{game: g, rows: rows, pages: map[string]page{}}
	offset := 0
	g.walk(func(bids, moves []liarscard.Bid, hands handSet) []handSet {
		book.pages[positionKey(bids)] = page{start: offset, hands: hands}

		handsByMove := make([]handSet, len(moves))
		for ; hands != 0; hands = hands.rest() {
			offset = book.readRow(offset, func(move, _ int) { handsByMove[move].add(hands.first()) })
		}
		return handsByMove
	})
	return book, nil
}

// readRow decodes the row that starts at offset, and passes the index and the weight
// of each of the row's moves to yield. It returns the offset of the next row.
func (b *Book) readRow(offset int, yield func(move, weight int)) int {
	left := Whole
	for b.rows[offset]&moreMoves != 0 {
		weight := int(binary.BigEndian.Uint16(b.rows[offset+1:]))
		yield(int(b.rows[offset]&^moreMoves), weight)
		left -= weight
		offset += 1 + weightBytes
	}

	yield(int(b.rows[offset]), left)
	return offset + 1
}

// Choices looks up what the strategy does with a hand after the given bids, and can
// be used as a Policy. It returns nil if the strategy would never have bid that way with that hand.
func (b *Book) Choices(bids []liarscard.Bid, hand liarscard.Counts) []Choice {
	page := b.pages[positionKey(bids)]
	index := slices.Index(b.game.Hands[PlayerToMove(len(bids))], hand)
	if index < 0 || !page.hands.has(index) {
		return nil
	}

	// Rows differ in length, so the only way to find a row is to read past the rows before it.
	offset := page.start
	earlierHands := page.hands & handsBelow(index)
	for range earlierHands.count() {
		offset = b.readRow(offset, func(int, int) {})
	}

	moves := b.game.Moves(Standing(bids))
	var choices []Choice
	b.readRow(offset, func(move, weight int) {
		choices = append(choices, Choice{Move: moves[move], Chance: float64(weight) / Whole})
	})
	return choices
}

// EachChoice passes yield every move that the strategy makes after the given bids, with
// the index of the hand that makes the move, and how often that hand makes it.
func (b *Book) EachChoice(bids []liarscard.Bid, yield func(hand int, choice Choice)) {
	page := b.pages[positionKey(bids)]
	moves := b.game.Moves(Standing(bids))
	offset := page.start
	for hands := page.hands; hands != 0; hands = hands.rest() {
		offset = b.readRow(offset, func(move, weight int) {
			yield(hands.first(), Choice{Move: moves[move], Chance: float64(weight) / Whole})
		})
	}
}

// bidByte packs a bid into one byte. The standard deck's four categories fit in the lowest two bits.
func bidByte(bid liarscard.Bid) byte { return byte(bid.Count<<2) | byte(bid.Category) }

// positionKey turns the bids so far into a map key, with one byte for each bid.
func positionKey(bids []liarscard.Bid) string {
	key := make([]byte, len(bids))
	for i, bid := range bids {
		key[i] = bidByte(bid)
	}
	return string(key)
}

// FileName returns the name of the file that stores the strategy for the given hand sizes.
func FileName(opener, second int) string { return fmt.Sprintf("%dv%d.bin", opener, second) }
