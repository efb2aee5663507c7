// Package picture draws cards as PNG.
//
// Each face is drawn once, from curves, into a palette that all pictures share.
// A picture is then a matter of copying faces onto felt and compressing it.
package picture

import (
	"math"
	"slices"

	"liarsbot/rules/cards"
)

// Group is cards under a label.
type Group struct {
	Label string
	Cards cards.Pile
	Won   bool // a Reveal has its label in gold
}

// peek is how much of a card shows from under the next: its index and suit.
func (s size) peek() int { return int(s) * 2 / 5 }

// fanWidth is how wide n overlapping cards lie.
func (s size) fanWidth(n int) int { return int(s) + (n-1)*s.peek() }

func (c canvas) fan(pile cards.Pile, s size, x, y int) {
	for i, card := range pile {
		c.put(face(card, s), x+i*s.peek(), y, 0)
	}
}

// Hand draws groups side by side.
func Hand(groups []Group) []byte {
	const gap, edge = 12, 12
	width := 2*edge - gap
	for _, g := range groups {
		width += medium.fanWidth(len(g.Cards)) + gap
	}
	c := newCanvas(width, edge+medium.height()+lineHeight+4)
	x := edge
	for _, g := range groups {
		span, name := medium.fanWidth(len(g.Cards)), line(g.Label, paperOnFelt, medium.fanWidth(len(g.Cards)))
		c.fan(g.Cards, medium, x, edge)
		c.put(name, x+(span-name.Rect.Dx())/2, edge+medium.height()+2, 0)
		x += span + gap
	}
	return c.png()
}

// Card draws one card with a caption beside it, which takes less of a phone's
// height than one below.
func Card(card cards.Card, caption string) []byte {
	const width, left = 480, 2*margin + int(large)
	c := newCanvas(width, 2*margin+large.height())
	c.put(face(card, large), margin, margin, 0)
	c.put(line(caption, paperOnFelt, width-left-margin), left, margin+(large.height()-lineHeight)/2, 0)
	return c.png()
}

// Piles draws groups one under another, in rows long enough to keep the picture low.
func Piles(groups []Group) []byte {
	const gap = 8
	perRow := 13
	for _, g := range groups {
		perRow = min(max(perRow, len(g.Cards)), 26)
	}
	rowHeight, height := small.height()+gap, 2*margin-gap
	for _, g := range groups {
		height += lineHeight + (len(g.Cards)+perRow-1)/perRow*rowHeight
	}
	c := newCanvas(2*margin+small.fanWidth(perRow), height)
	y := margin - 4
	for _, g := range groups {
		c.put(line(g.Label, paperOnFelt, small.fanWidth(perRow)), margin, y, 0)
		y += lineHeight
		for row := range slices.Chunk(g.Cards, perRow) {
			c.fan(row, small, margin, y)
			y += rowHeight
		}
	}
	return c.png()
}

// Reveal draws every hand under its label. The cards that count are raised and
// underlined, and the rest dimmed, so that they differ by more than colour.
func Reveal(title string, hands []Group, counts func(cards.Card) bool) []byte {
	const lift, gap, leastCards = 8, 20, 5
	// More seats get more columns, so that a phone shows the verdict above the picture too.
	columns, step := max(2, int(math.Ceil(math.Sqrt(float64(len(hands)))))), small.peek()+6
	longest := leastCards
	for _, h := range hands {
		longest = max(longest, len(h.Cards))
	}
	cellWidth, cellHeight := int(small)+(longest-1)*step, lineHeight+lift+small.height()+6
	rows, top := (len(hands)+columns-1)/columns, margin+lineHeight+4
	width := columns*(cellWidth+gap) - gap
	c := newCanvas(width+2*margin, top+rows*cellHeight+margin-6)
	c.put(line(title, goldOnFelt, width), margin, margin-4, 0)
	for i, h := range hands {
		x, y := margin+i%columns*(cellWidth+gap), top+i/columns*cellHeight
		ink := uint8(paperOnFelt)
		if h.Won {
			ink = goldOnFelt
		}
		c.put(line(h.Label, ink, cellWidth), x, y, 0)
		y += lineHeight
		for j, card := range h.Cards {
			if !counts(card) {
				c.put(face(card, small), x+j*step, y+lift, dimmed)
				continue
			}
			c.put(face(card, small), x+j*step, y, 0)
			c.bar(x+j*step, y+small.height(), int(small), lift, 0)
			c.bar(x+j*step, y+small.height()+3, int(small), lift-3, goldOnFelt+shades-1)
		}
	}
	return c.png()
}
