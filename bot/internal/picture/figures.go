package picture

import (
	"image/color"

	"liarsbot/rules/cards"
)

// figures draws the upper half of each court card, standing on the origin.
var figures = map[cards.Rank]func(p pen, robe color.RGBA){
	cards.Jack: page, cards.Queen: queen, cards.King: king,
	cards.Sota: page, cards.Caballo: horse, cards.Rey: king,
}

func shoulders(p pen, robe color.RGBA) {
	p.both(robe, step{0, -25}, step{9, -25}, step{23, -22, 24, 0}, step{0, 0})
	p.both(gold, step{0, -25}, step{12, -24.5}, step{0, -6})
	p.disc(gold, -16, -8, 2)
	p.disc(gold, 16, -8, 2)
}

func head(p pen) {
	p.box(skin, -4, -28, 4, -18, 4)
	p.box(skin, -10, -49, 10, -24, 10)
	p.disc(black, -4, -38, 1.3)
	p.disc(black, 4, -38, 1.3)
}

func king(p pen, robe color.RGBA) {
	shoulders(p, robe)
	p.box(black, -13, -48, 13, -27, 6)
	head(p)
	p.both(black, step{0, -33}, step{6, -35, 10, -33}, step{10, -22, 0, -15})
	p.box(skin, -3, -30.5, 3, -28.8, 0.8)
	p.both(gold, step{0, -65}, step{5.5, -54}, step{15, -62}, step{12, -45}, step{0, -45})
	p.disc(red, 0, -50, 2.2)
}

func queen(p pen, robe color.RGBA) {
	shoulders(p, robe)
	for _, side := range []pen{p, p.mirrored()} {
		side.fill(bronze, step{0, -51}, step{18, -52, 13, -34, 18, -21}, step{10, -17, 6, -26})
	}
	head(p)
	p.both(red, step{0, -31}, step{3, -31}, step{2, -28.5, 0, -28.5})
	p.both(gold, step{0, -60}, step{4, -52}, step{12, -57}, step{10, -46}, step{0, -47})
	for _, pearl := range [][2]float32{{0, -61}, {-12, -58}, {12, -58}} {
		p.disc(red, pearl[0], pearl[1], 2.2)
	}
}

func page(p pen, robe color.RGBA) {
	shoulders(p, robe)
	p.box(bronze, -13.5, -48, 13.5, -29, 5)
	head(p)
	p.box(red, -3, -30.5, 3, -29.2, 0.6)
	p.fill(gold, step{2, -52}, step{6, -66, 21, -65}, step{17, -54, 2, -50})
	p.fill(robe, step{-16, -44}, step{-20, -58, 10, -60, 15, -46}, step{0, -47, -16, -44})
}

func horse(p pen, robe color.RGBA) {
	p.fill(black, step{0, -58}, step{22, -56, 25, -24, 23, 0}, step{10, 0})
	p.fill(bronze, step{-16, 0}, step{-15, -16, -2, -22, -2, -33}, step{-8, -30, -13, -25}, step{-19, -21, -25, -28, -22, -33},
		step{-15, -44, -8, -54}, step{-7, -65}, step{0, -57}, step{16, -50, 18, -24, 16, 0})
	p.disc(paper, -7, -46, 2)
	p.fill(gold, step{-18, -39}, step{-11, -27}, step{-9, -28.5}, step{-16.5, -41})
	p.fill(robe, step{-16.5, 0}, step{-13, -12}, step{17, -16}, step{17, 0})
}
