package picture

import (
	"image/color"
	"slices"
)

// The inks.
var (
	felt   = color.RGBA{0x14, 0x4a, 0x3c, 0xff}
	paper  = color.RGBA{0xff, 0xfd, 0xf7, 0xff}
	black  = color.RGBA{0x1b, 0x1d, 0x26, 0xff}
	red    = color.RGBA{0xcc, 0x1f, 0x2d, 0xff}
	gold   = color.RGBA{0xf4, 0xbe, 0x3c, 0xff}
	bronze = color.RGBA{0x96, 0x5c, 0x0a, 0xff}
	blue   = color.RGBA{0x22, 0x56, 0xa8, 0xff}
	green  = color.RGBA{0x2f, 0x7d, 0x32, 0xff}
	skin   = color.RGBA{0xf6, 0xd2, 0xb0, 0xff}
)

// shades is the length of a ramp from one ink to another, which smooths an edge.
const shades = 8

// Places in the palette. The felt is 0, and in a face it means see-through.
const (
	paperOnFelt = 0
	goldOnFelt  = shades
	dimmed      = 128 // added to any colour
)

// palette is one for all pictures, so that composing is copying bytes.
var palette = func() color.Palette {
	var p color.Palette
	for _, ramp := range [][2]color.RGBA{
		{felt, paper}, {felt, gold}, {paper, black}, {paper, red}, {paper, gold}, {paper, bronze}, {paper, blue}, {paper, green},
		{gold, bronze}, {gold, red}, {gold, blue}, {gold, green}, {skin, black}, {skin, bronze}, {skin, red}, {skin, blue},
	} {
		for i := range shades {
			p = append(p, mix(ramp[0], ramp[1], float64(i)/(shades-1)))
		}
	}
	for _, c := range slices.Clone(p) {
		p = append(p, mix(c.(color.RGBA), felt, 0.58))
	}
	return p
}()

func mix(a, b color.RGBA, t float64) color.RGBA {
	between := func(x, y uint8) uint8 { return uint8(float64(x)*(1-t) + float64(y)*t + 0.5) }
	return color.RGBA{between(a.R, b.R), between(a.G, b.G), between(a.B, b.B), 0xff}
}
