package picture

import (
	"image/color"

	"liarsbot/rules/cards"
)

// A suitStyle says how the cards of one suit look.
type suitStyle struct {
	ink color.RGBA
	// drawPip draws the suit's symbol, which reaches from about -1 to 1 along each axis.
	drawPip func(pen)
}

// suits holds the style of each suit, indexed by cards.Suit.
var suits = [...]suitStyle{
	cards.Clubs:    {black, drawClub},
	cards.Diamonds: {red, drawDiamond},
	cards.Hearts:   {red, drawHeart},
	cards.Spades:   {black, drawSpade},
	cards.Oros:     {bronze, drawCoin},
	cards.Copas:    {red, drawCup},
	cards.Espadas:  {blue, drawSword},
	cards.Bastos:   {green, drawCudgel},
}

// robe returns the colour that the figures on the suit's court cards wear.
func (s suitStyle) robe() color.RGBA {
	if s.ink == black {
		return blue
	}
	return s.ink
}

func drawHeart(p pen) {
	p.symmetric(red,
		to(0, -0.48),
		cubic(0.16, -1.1, 0.96, -1.1, 0.96, -0.38),
		cubic(0.96, 0.14, 0.3, 0.5, 0, 1),
	)
}

func drawDiamond(p pen) {
	p.symmetric(red, to(0, -1.06), quad(0.34, -0.46, 0.82, 0), quad(0.34, 0.46, 0, 1.06))
}

func drawSpade(p pen) {
	p.symmetric(black,
		to(0, -1.06),
		cubic(0.3, -0.56, 0.9, -0.24, 0.9, 0.22),
		cubic(0.9, 0.72, 0.26, 0.78, 0.09, 0.38),
		quad(0.12, 0.8, 0.36, 1),
		to(0, 1),
	)
}

// drawClub sets the three leaves well apart, so that even a small club cannot be taken for a spade.
func drawClub(p pen) {
	p.disc(black, 0, -0.58, 0.42)
	p.disc(black, -0.56, 0.2, 0.42)
	p.disc(black, 0.56, 0.2, 0.42)
	p.symmetric(black,
		to(0, -0.3),
		to(0.1, -0.3),
		quad(0.08, -0.02, 0.3, 0.02),
		to(0.3, 0.24),
		to(0.07, 0.22),
		quad(0.1, 0.8, 0.36, 1),
		to(0, 1),
	)
}

// drawCoin draws two rings round a star with four points.
func drawCoin(p pen) {
	p.disc(bronze, 0, 0, 0.96)
	p.disc(gold, 0, 0, 0.84)
	p.disc(bronze, 0, 0, 0.62)
	p.disc(gold, 0, 0, 0.54)
	p.symmetric(bronze, to(0, -0.48), quad(0.07, -0.07, 0.48, 0), quad(0.07, 0.07, 0, 0.48))
}

// drawCup draws a goblet, with gold bands on its bowl and its stem.
func drawCup(p pen) {
	p.symmetric(red,
		to(0, -0.95),
		to(0.76, -0.95),
		cubic(0.8, -0.2, 0.5, 0.1, 0.13, 0.2),
		to(0.13, 0.62),
		quad(0.5, 0.72, 0.58, 1),
		to(0, 1),
	)
	p.box(gold, -0.7, -0.72, 0.7, -0.5, 0)
	p.box(gold, -0.26, 0.28, 0.26, 0.5, 0.11)
}

// drawSword draws a blade with a groove, and then the grip, the guard and the pommel.
func drawSword(p pen) {
	p.symmetric(blue, to(0, -1.2), to(0.24, -0.84), to(0.2, 0.45), to(0, 0.45))
	p.box(paper, -0.03, -0.75, 0.03, 0.35, 0)
	p.box(bronze, -0.11, 0.5, 0.11, 1, 0)
	p.box(bronze, -0.62, 0.38, 0.62, 0.6, 0.11)
	p.disc(bronze, 0, 1.02, 0.18)
}

// drawCudgel draws a wooden club with a handle and two knots.
func drawCudgel(p pen) {
	p.symmetric(green,
		to(0, -1.15),
		cubic(0.74, -1.15, 0.52, -0.4, 0.3, 0.1),
		quad(0.14, 0.5, 0.15, 0.9),
		quad(0.32, 1.15, 0, 1.15),
	)
	p.box(bronze, -0.19, 0.5, 0.19, 0.9, 0.05)
	p.disc(gold, -0.14, -0.72, 0.11)
	p.disc(gold, 0.12, -0.32, 0.09)
}
