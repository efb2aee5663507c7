package picture

import (
	"image/color"

	"liarsbot/rules/cards"
)

// figures holds the function that draws the figure of each court card. A figure is
// drawn from the chest up, and its lower edge is centred on the pen's origin.
var figures = map[cards.Rank]func(p pen, robe color.RGBA){
	cards.Jack:    drawPage,
	cards.Queen:   drawQueen,
	cards.King:    drawKing,
	cards.Sota:    drawPage,
	cards.Caballo: drawHorse,
	cards.Rey:     drawKing,
}

// drawShoulders draws a robe with a gold collar and two buttons.
func drawShoulders(p pen, robe color.RGBA) {
	p.symmetric(robe, to(0, -25), to(9, -25), quad(23, -22, 24, 0), to(0, 0))
	p.symmetric(gold, to(0, -25), to(12, -24.5), to(0, -6))
	p.disc(gold, -16, -8, 2)
	p.disc(gold, 16, -8, 2)
}

// drawHead draws a neck, a face and two eyes.
func drawHead(p pen) {
	p.box(skin, -4, -28, 4, -18, 4)
	p.box(skin, -10, -49, 10, -24, 10)
	p.disc(black, -4, -38, 1.3)
	p.disc(black, 4, -38, 1.3)
}

// drawKing draws, in order, the shoulders, hair, head, beard, mouth, crown and jewel of a king.
func drawKing(p pen, robe color.RGBA) {
	drawShoulders(p, robe)
	p.box(black, -13, -48, 13, -27, 6)
	drawHead(p)
	p.symmetric(black, to(0, -33), quad(6, -35, 10, -33), quad(10, -22, 0, -15))
	p.box(skin, -3, -30.5, 3, -28.8, 0.8)
	p.symmetric(gold, to(0, -65), to(5.5, -54), to(15, -62), to(12, -45), to(0, -45))
	p.disc(red, 0, -50, 2.2)
}

// drawQueen draws, in order, the shoulders, hair, head, lips, crown and pearls of a queen.
func drawQueen(p pen, robe color.RGBA) {
	drawShoulders(p, robe)
	for _, side := range []pen{p, p.mirrored()} {
		side.fill(bronze, to(0, -51), cubic(18, -52, 13, -34, 18, -21), quad(10, -17, 6, -26))
	}
	drawHead(p)
	p.symmetric(red, to(0, -31), to(3, -31), quad(2, -28.5, 0, -28.5))
	p.symmetric(gold, to(0, -60), to(4, -52), to(12, -57), to(10, -46), to(0, -47))
	for _, pearl := range []point{{0, -61}, {-12, -58}, {12, -58}} {
		p.disc(red, pearl.x, pearl.y, 2.2)
	}
}

// drawPage draws, in order, the shoulders, hair, head, mouth, feather and cap of a page.
func drawPage(p pen, robe color.RGBA) {
	drawShoulders(p, robe)
	p.box(bronze, -13.5, -48, 13.5, -29, 5)
	drawHead(p)
	p.box(red, -3, -30.5, 3, -29.2, 0.6)
	p.fill(gold, to(2, -52), quad(6, -66, 21, -65), quad(17, -54, 2, -50))
	p.fill(robe, to(-16, -44), cubic(-20, -58, 10, -60, 15, -46), quad(0, -47, -16, -44))
}

// drawHorse draws, in order, the mane, head, eye, bridle and cloth of a horse that faces left.
func drawHorse(p pen, robe color.RGBA) {
	p.fill(black, to(0, -58), cubic(22, -56, 25, -24, 23, 0), to(10, 0))
	p.fill(bronze,
		to(-16, 0),
		cubic(-15, -16, -2, -22, -2, -33),
		quad(-8, -30, -13, -25),
		cubic(-19, -21, -25, -28, -22, -33),
		quad(-15, -44, -8, -54),
		to(-7, -65),
		to(0, -57),
		cubic(16, -50, 18, -24, 16, 0),
	)
	p.disc(paper, -7, -46, 2)
	p.fill(gold, to(-18, -39), to(-11, -27), to(-9, -28.5), to(-16.5, -41))
	p.fill(robe, to(-16.5, 0), to(-13, -12), to(17, -16), to(17, 0))
}
