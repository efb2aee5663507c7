package picture

import (
	"image"
	"image/color"
	"sync"

	"liarsbot/rules/cards"
)

// A size is a card's width in pixels.
type size int

const (
	small  size = 72
	medium size = 110
	large  size = 150
)

func (s size) height() int { return int(s) * 7 / 5 }

type faceKey struct {
	card cards.Card
	size size
}

var faces sync.Map // of faceKey to *image.Paletted

// face returns a card's picture, drawing it on first use.
func face(c cards.Card, s size) *image.Paletted {
	f, ok := faces.Load(faceKey{c, s})
	if !ok {
		smooth := image.NewRGBA(image.Rect(0, 0, int(s), s.height()))
		scale := float32(s) / 120
		drawFace(pen{smooth, float32(s) / 2, float32(s.height()) / 2, scale, scale}, c)
		f, _ = faces.LoadOrStore(faceKey{c, s}, quantise(smooth))
	}
	return f.(*image.Paletted)
}

func quantise(src *image.RGBA) *image.Paletted {
	dst := image.NewPaletted(src.Rect, palette)
	nearest := map[color.RGBA]uint8{}
	for i := range dst.Pix {
		c := color.RGBA{src.Pix[4*i], src.Pix[4*i+1], src.Pix[4*i+2], src.Pix[4*i+3]}
		if c.A < 0x80 {
			continue
		}
		if nearest[c] == 0 {
			nearest[c] = 1 + uint8(palette[1:dimmed].Index(c))
		}
		dst.Pix[i] = nearest[c]
	}
	return dst
}

// drawFace draws a card 120 units by 168, about the origin.
func drawFace(p pen, c cards.Card) {
	suit := suits[c.Suit()]
	p.box(mix(felt, paper, 2.0/7), -60, -84, 60, 84, 10)
	p.box(paper, -58.6, -82.6, 58.6, 82.6, 8.6)
	index := c.Rank().String()
	if c.Deck() == cards.Spanish {
		index = index[:1]
		frame(p, c.Suit())
	}
	figure := figures[c.Rank()]
	if figure != nil {
		p.box(suit.ink, -27, -71, 27, 71, 4)
		p.box(mix(paper, gold, 1.0/7), -25.8, -69.8, 25.8, 69.8, 3)
	}
	robe := suit.ink
	if robe == black {
		robe = blue
	}
	for _, half := range []pen{p, p.turned()} {
		half.at(-42, -50, 34).letters(suit.ink, index, 0.8)
		suit.pip(half.at(-42, -31, 11.5))
		if figure != nil {
			figure(half, robe)
		}
	}
	switch {
	case figure != nil:
		p.box(gold, -25.8, -1.5, 25.8, 1.5, 0)
	case c.Rank() == cards.Ace || c.Rank() == cards.As:
		suit.pip(p.at(0, 0, 30))
	default:
		pips(p, c)
	}
}

// layouts places each number's pips: -1, 0 or 1 across, and -6 to 6 down.
var layouts = [...][][2]float32{
	2:  {{0, -5}, {0, 5}},
	3:  {{0, -6}, {0, 0}, {0, 6}},
	4:  {{-1, -5}, {1, -5}, {-1, 5}, {1, 5}},
	5:  {{-1, -6}, {1, -6}, {0, 0}, {-1, 6}, {1, 6}},
	6:  {{-1, -6}, {1, -6}, {-1, 0}, {1, 0}, {-1, 6}, {1, 6}},
	7:  {{-1, -6}, {1, -6}, {0, -3}, {-1, 0}, {1, 0}, {-1, 6}, {1, 6}},
	8:  {{-1, -6}, {1, -6}, {0, -3}, {-1, 0}, {1, 0}, {0, 3}, {-1, 6}, {1, 6}},
	9:  {{-1, -6.6}, {1, -6.6}, {-1, -2.2}, {1, -2.2}, {0, 0}, {-1, 2.2}, {1, 2.2}, {-1, 6.6}, {1, 6.6}},
	10: {{-1, -6.6}, {1, -6.6}, {0, -4.4}, {-1, -2.2}, {1, -2.2}, {-1, 2.2}, {1, 2.2}, {0, 4.4}, {-1, 6.6}, {1, 6.6}},
}

func pips(p pen, c cards.Card) {
	scale := [...]float32{2: 18, 3: 17, 4: 12.5, 5: 12.5, 6: 12.5, 7: 11.5, 8: 11.5, 9: 10, 10: 10}[c.Rank()]
	for _, place := range layouts[c.Rank()] {
		pip := p.at(place[0]*15, place[1]*8.6, scale)
		if place[1] > 0 && c.Deck() == cards.Standard {
			pip = pip.turned()
		}
		suits[c.Suit()].pip(pip)
	}
}

// frame is a Spanish card's border, whose breaks tell the suit: none for oros,
// up to three for bastos.
func frame(p pen, s cards.Suit) {
	p.box(suits[s].ink, -56, -80, 56, 80, 6.5)
	p.box(paper, -55, -79, 55, 79, 5.5)
	breaks := float32(s - cards.Oros)
	for i := range s - cards.Oros {
		x := (float32(i) - (breaks-1)/2) * 20
		p.box(paper, x-4, -82, x+4, 82, 0)
	}
}
