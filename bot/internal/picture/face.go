package picture

import (
	"image"
	"image/color"
	"sync"

	"liarsbot/rules/cards"
)

// A face of any size is drawn in units that make it this wide and this high. The
// origin is the middle of the card, and y grows downwards.
const (
	faceWidth  = 120
	faceHeight = 168
)

type faceKey struct {
	card cards.Card
	size size
}

// faces caches every face that has been drawn. It maps a faceKey to an *image.Paletted.
var faces sync.Map

// face returns the image of a card, which it draws on first use. The caller must not change the image.
func face(card cards.Card, s size) *image.Paletted {
	key := faceKey{card: card, size: s}
	if cached, ok := faces.Load(key); ok {
		return cached.(*image.Paletted)
	}

	fullColour := image.NewRGBA(image.Rect(0, 0, s.width(), s.height()))
	drawFace(centredPen(fullColour, float32(s.width())/faceWidth), card)

	cached, _ := faces.LoadOrStore(key, toPalette(fullColour))
	return cached.(*image.Paletted)
}

// toPalette converts an image to the nearest of the palette's undimmed colours. A
// pixel that is less than half opaque becomes transparent.
func toPalette(src *image.RGBA) *image.Paletted {
	const halfOpaque = 0x80

	// The felt is left out of the choice, because its index would make the pixel transparent.
	const firstChoice = feltIndex + 1
	choices := palette[firstChoice:dimOffset]

	dst := image.NewPaletted(src.Rect, palette)
	nearest := map[color.RGBA]uint8{}
	for i := range dst.Pix {
		rgba := src.Pix[4*i:]
		colour := color.RGBA{R: rgba[0], G: rgba[1], B: rgba[2], A: rgba[3]}
		if colour.A < halfOpaque {
			continue
		}

		index, known := nearest[colour]
		if !known {
			index = firstChoice + uint8(choices.Index(colour))
			nearest[colour] = index
		}
		dst.Pix[i] = index
	}
	return dst
}

// drawFace draws a card, with a pen whose origin is the middle of the card.
func drawFace(p pen, card cards.Card) {
	suit := suits[card.Suit()]
	drawFigure, isCourtCard := figures[card.Rank()]
	isAce := card.Rank() == cards.Ace || card.Rank() == cards.As

	// The dark rim sets the card apart from the cards that it overlaps.
	p.box(mix(felt, paper, 2.0/7), -60, -84, 60, 84, 10)
	p.box(paper, -58.6, -82.6, 58.6, 82.6, 8.6)
	if card.Deck() == cards.Spanish {
		drawSpanishBorder(p, card.Suit())
	}

	// A court card's figure stands on a tinted panel, which is edged in the suit's ink.
	if isCourtCard {
		p.box(suit.ink, -27, -71, 27, 71, 4)
		p.box(mix(paper, gold, 1.0/7), -25.8, -69.8, 25.8, 69.8, 3)
	}

	// The corner and the figure are drawn twice, the second time upside down.
	for _, half := range []pen{p, p.upsideDown()} {
		half.at(-42, -50, 34).letters(suit.ink, cornerText(card), 0.8)
		suit.drawPip(half.at(-42, -31, 11.5))
		if isCourtCard {
			drawFigure(half, suit.robe())
		}
	}

	switch {
	case isCourtCard:
		// A gold band covers the join between the figure's two halves.
		p.box(gold, -25.8, -1.5, 25.8, 1.5, 0)
	case isAce:
		suit.drawPip(p.at(0, 0, 30))
	default:
		drawPips(p, card)
	}
}

// cornerText returns the rank as the card's corner shows it. A Spanish rank such as Caballo is cut to its initial.
func cornerText(card cards.Card) string {
	rank := card.Rank().String()
	if card.Deck() == cards.Spanish {
		return rank[:1]
	}
	return rank
}

// A pipLayout arranges the pips of a number card. A pip is one copy of the suit's symbol.
type pipLayout struct {
	// scale is about half the height of one pip.
	scale float32
	// places holds each pip's column and row, which are counted from the middle of the card.
	places []point
}

// These are the distances between the columns, and between the rows, of a pipLayout.
const (
	pipColumnWidth = 15
	pipRowHeight   = 8.6
)

// pipLayouts holds the layout of each number card, indexed by rank.
var pipLayouts = [...]pipLayout{
	2: {18, []point{{0, -5}, {0, 5}}},
	3: {17, []point{{0, -6}, {0, 0}, {0, 6}}},
	4: {12.5, []point{{-1, -5}, {1, -5}, {-1, 5}, {1, 5}}},
	5: {12.5, []point{{-1, -6}, {1, -6}, {0, 0}, {-1, 6}, {1, 6}}},
	6: {12.5, []point{{-1, -6}, {1, -6}, {-1, 0}, {1, 0}, {-1, 6}, {1, 6}}},
	7: {11.5, []point{{-1, -6}, {1, -6}, {0, -3}, {-1, 0}, {1, 0}, {-1, 6}, {1, 6}}},
	8: {11.5, []point{{-1, -6}, {1, -6}, {0, -3}, {-1, 0}, {1, 0}, {0, 3}, {-1, 6}, {1, 6}}},
	9: {10, []point{
		{-1, -6.6}, {1, -6.6}, {-1, -2.2}, {1, -2.2},
		{0, 0},
		{-1, 2.2}, {1, 2.2}, {-1, 6.6}, {1, 6.6},
	}},
	10: {10, []point{
		{-1, -6.6}, {1, -6.6}, {0, -4.4}, {-1, -2.2}, {1, -2.2},
		{-1, 2.2}, {1, 2.2}, {0, 4.4}, {-1, 6.6}, {1, 6.6},
	}},
}

// drawPips draws the pips in the middle of a number card. On a standard card, the
// pips of the lower half are upside down.
func drawPips(p pen, card cards.Card) {
	layout := pipLayouts[card.Rank()]
	for _, place := range layout.places {
		pip := p.at(place.x*pipColumnWidth, place.y*pipRowHeight, layout.scale)
		if place.y > 0 && card.Deck() == cards.Standard {
			pip = pip.upsideDown()
		}
		suits[card.Suit()].drawPip(pip)
	}
}

// drawSpanishBorder draws the line round a Spanish card. The breaks in its top and
// bottom tell the suit: oros has none, copas one, espadas two and bastos three.
func drawSpanishBorder(p pen, suit cards.Suit) {
	const breakSpacing = 20

	p.box(suits[suit].ink, -56, -80, 56, 80, 6.5)
	p.box(paper, -55, -79, 55, 79, 5.5)

	breaks := int(suit - cards.Oros)
	middle := float32(breaks-1) / 2
	for i := range breaks {
		x := (float32(i) - middle) * breakSpacing
		p.box(paper, x-4, -82, x+4, 82, 0)
	}
}
