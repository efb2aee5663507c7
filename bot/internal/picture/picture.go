// Package picture draws cards, and charts, as PNG images.
//
// The face of each card is drawn once, from curves, in a palette that all pictures
// share. Making a picture then takes only copying faces onto a background of felt,
// and compressing the result. This file lays the pictures out, in pixels.
package picture

import (
	"math"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"liarsbot/rules/cards"
)

// margin is the width of the felt that is left bare round the edge of a picture.
const margin = 18

// headingTop is where a picture's first line of text starts. The line starts a
// little inside the margin, because a line has blank space above its letters.
const headingTop = margin - 4

// Group is some cards, and the label that is written beside them.
type Group struct {
	Label string
	Cards cards.Pile
	// Won makes Reveal write the label in gold. The other pictures ignore this field.
	Won bool
}

// Hand draws the groups side by side, each with its label underneath.
func Hand(groups []Group) []byte {
	const (
		edge     = 12
		gap      = 12
		labelGap = 2
	)

	width := 2*edge - gap
	for _, group := range groups {
		width += medium.fanWidth(len(group.Cards)) + gap
	}
	labelTop := edge + medium.height() + labelGap
	c := newCanvas(width, labelTop+lineHeight+labelGap)

	x := edge
	for _, group := range groups {
		fanWidth := medium.fanWidth(len(group.Cards))
		c.putFan(group.Cards, medium, x, edge)

		label := textLine(group.Label, paperOnFelt, fanWidth)
		indent := (fanWidth - label.Rect.Dx()) / 2
		c.put(label, x+indent, labelTop)
		x += fanWidth + gap
	}
	return c.png()
}

type captionedCard struct {
	card    cards.Card
	caption string
}

// cardPictures has room for a deck's pictures in several languages, because the same
// few are asked for again and again. Making the cache fails only for a size below one.
var cardPictures, _ = lru.New[captionedCard, []byte](256)

// Card returns a picture of one card and a caption. The caller must not change it.
func Card(card cards.Card, caption string) []byte {
	key := captionedCard{card: card, caption: caption}
	picture, ok := cardPictures.Get(key)
	if !ok {
		picture = drawCard(card, caption)
		cardPictures.Add(key, picture)
	}
	return picture
}

// drawCard puts the caption beside the card, where it takes up less of a phone's
// height than it would below the card.
func drawCard(card cards.Card, caption string) []byte {
	const width = 480

	c := newCanvas(width, large.height()+2*margin)
	c.put(face(card, large), margin, margin)

	captionLeft := large.width() + 2*margin
	captionTop := margin + (large.height()-lineHeight)/2
	c.put(textLine(caption, paperOnFelt, width-captionLeft-margin), captionLeft, captionTop)
	return c.png()
}

// Piles draws the groups one under another, each below its label. A long group
// wraps, in rows that are long enough to keep the picture from growing tall.
func Piles(groups []Group) []byte {
	const (
		gap         = 8
		leastPerRow = 13
		mostPerRow  = 26
	)

	perRow := min(max(longestGroup(groups), leastPerRow), mostPerRow)
	rowWidth := small.fanWidth(perRow)
	rowHeight := small.height() + gap

	height := 2*margin - gap
	for _, group := range groups {
		height += lineHeight + rowsFor(len(group.Cards), perRow)*rowHeight
	}
	c := newCanvas(rowWidth+2*margin, height)

	y := headingTop
	for _, group := range groups {
		c.put(textLine(group.Label, paperOnFelt, rowWidth), margin, y)
		y += lineHeight

		for row := range slices.Chunk(group.Cards, perRow) {
			c.putFan(row, small, margin, y)
			y += rowHeight
		}
	}
	return c.png()
}

// These constants lay out one hand of the picture that Reveal draws.
const (
	// revealLift is how far a card that counts is raised above the other cards.
	revealLift = 8
	// revealSpread is how much further apart the cards lie than they do in a fan.
	revealSpread = 6
	// underlineGap is the space between a raised card and the line under that card.
	underlineGap = 3
)

// Reveal draws every hand under its label, in a grid below the title. The cards for
// which counts returns true are raised and underlined, and the others are dimmed, so
// that the two kinds differ by more than colour.
func Reveal(title string, hands []Group, counts func(cards.Card) bool) []byte {
	const (
		titleGap     = 4
		columnGap    = 20
		rowGap       = 6
		leastColumns = 2
		leastCards   = 5
	)

	// More hands get more columns. That keeps the picture short enough for a phone
	// to show the message above the picture too.
	columns := max(leastColumns, int(math.Ceil(math.Sqrt(float64(len(hands))))))
	rows := rowsFor(len(hands), columns)

	longest := max(longestGroup(hands), leastCards)
	cellWidth := small.fanWidth(longest) + (longest-1)*revealSpread
	cellHeight := lineHeight + revealLift + small.height()

	gridTop := margin + lineHeight + titleGap
	gridWidth := columns*(cellWidth+columnGap) - columnGap
	gridHeight := rows*(cellHeight+rowGap) - rowGap

	c := newCanvas(gridWidth+2*margin, gridTop+gridHeight+margin)
	c.put(textLine(title, goldOnFelt, gridWidth), margin, headingTop)

	for i, hand := range hands {
		x := margin + (i%columns)*(cellWidth+columnGap)
		y := gridTop + (i/columns)*(cellHeight+rowGap)

		colour := paperOnFelt
		if hand.Won {
			colour = goldOnFelt
		}
		c.put(textLine(hand.Label, colour, cellWidth), x, y)
		c.putRevealed(hand.Cards, counts, x, y+lineHeight)
	}
	return c.png()
}

// putRevealed lays out one hand for Reveal. A raised card has its top edge at y.
func (c canvas) putRevealed(hand cards.Pile, counts func(cards.Card) bool, x, y int) {
	for _, card := range hand {
		if counts(card) {
			c.put(face(card, small), x, y)

			// A dimmed card to the left reaches lower, so the strip for the underline is cleared first.
			bottom := y + small.height()
			c.fillRect(x, bottom, small.width(), revealLift, feltIndex)
			c.fillRect(x, bottom+underlineGap, small.width(), revealLift-underlineGap, goldIndex)
		} else {
			c.putDimmed(face(card, small), x, y+revealLift)
		}
		x += small.fanStep() + revealSpread
	}
}

// putFan lays out cards from left to right, so that each card covers most of the card before.
func (c canvas) putFan(pile cards.Pile, s size, x, y int) {
	for i, card := range pile {
		c.put(face(card, s), x+i*s.fanStep(), y)
	}
}

// longestGroup returns the number of cards in the group that has the most.
func longestGroup(groups []Group) int {
	longest := 0
	for _, group := range groups {
		longest = max(longest, len(group.Cards))
	}
	return longest
}

// rowsFor returns how many rows it takes to hold a number of things.
func rowsFor(things, perRow int) int { return (things + perRow - 1) / perRow }
