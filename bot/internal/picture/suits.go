package picture

import (
	"image/color"

	"liarsbot/rules/cards"
)

// suits gives each suit its ink and its pip, which fills about -1 to 1 each way.
var suits = [...]struct {
	ink color.RGBA
	pip func(pen)
}{
	cards.Clubs:    {black, club},
	cards.Diamonds: {red, diamond},
	cards.Hearts:   {red, heart},
	cards.Spades:   {black, spade},
	cards.Oros:     {bronze, coin},
	cards.Copas:    {red, cup},
	cards.Espadas:  {blue, sword},
	cards.Bastos:   {green, cudgel},
}

func heart(p pen) {
	p.both(red, step{0, -0.48}, step{0.16, -1.1, 0.96, -1.1, 0.96, -0.38}, step{0.96, 0.14, 0.3, 0.5, 0, 1})
}

func diamond(p pen) {
	p.both(red, step{0, -1.06}, step{0.34, -0.46, 0.82, 0}, step{0.34, 0.46, 0, 1.06})
}

func spade(p pen) {
	p.both(black, step{0, -1.06}, step{0.3, -0.56, 0.9, -0.24, 0.9, 0.22}, step{0.9, 0.72, 0.26, 0.78, 0.09, 0.38},
		step{0.12, 0.8, 0.36, 1}, step{0, 1})
}

// A club's leaves stand well apart, so that it is no spade at any size.
func club(p pen) {
	p.disc(black, 0, -0.58, 0.42)
	p.disc(black, -0.56, 0.2, 0.42)
	p.disc(black, 0.56, 0.2, 0.42)
	p.both(black, step{0, -0.3}, step{0.1, -0.3}, step{0.08, -0.02, 0.3, 0.02}, step{0.3, 0.24}, step{0.07, 0.22}, step{0.1, 0.8, 0.36, 1}, step{0, 1})
}

func coin(p pen) {
	p.disc(bronze, 0, 0, 0.96)
	p.disc(gold, 0, 0, 0.84)
	p.disc(bronze, 0, 0, 0.62)
	p.disc(gold, 0, 0, 0.54)
	p.both(bronze, step{0, -0.48}, step{0.07, -0.07, 0.48, 0}, step{0.07, 0.07, 0, 0.48})
}

func cup(p pen) {
	p.both(red, step{0, -0.95}, step{0.76, -0.95}, step{0.8, -0.2, 0.5, 0.1, 0.13, 0.2}, step{0.13, 0.62}, step{0.5, 0.72, 0.58, 1}, step{0, 1})
	p.box(gold, -0.7, -0.72, 0.7, -0.5, 0)
	p.box(gold, -0.26, 0.28, 0.26, 0.5, 0.11)
}

func sword(p pen) {
	p.both(blue, step{0, -1.2}, step{0.24, -0.84}, step{0.2, 0.45}, step{0, 0.45})
	p.box(paper, -0.03, -0.75, 0.03, 0.35, 0)
	p.box(bronze, -0.11, 0.5, 0.11, 1, 0)
	p.box(bronze, -0.62, 0.38, 0.62, 0.6, 0.11)
	p.disc(bronze, 0, 1.02, 0.18)
}

func cudgel(p pen) {
	p.both(green, step{0, -1.15}, step{0.74, -1.15, 0.52, -0.4, 0.3, 0.1}, step{0.14, 0.5, 0.15, 0.9}, step{0.32, 1.15, 0, 1.15})
	p.box(bronze, -0.19, 0.5, 0.19, 0.9, 0.05)
	p.disc(gold, -0.14, -0.72, 0.11)
	p.disc(gold, 0.12, -0.32, 0.09)
}
