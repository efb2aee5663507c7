package picture

import "image/color"

// Everything is drawn in these inks.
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

// A ramp is a run of the palette's colours that fades from one ink to another. The
// colours in between smooth the edge where the two inks meet.
type ramp struct{ from, to color.RGBA }

// shades is the number of colours in a ramp.
const shades = 8

// ramps lists the palette's ramps in order. The constants below rely on the first two.
var ramps = [...]ramp{
	{felt, paper}, {felt, gold},
	{paper, black}, {paper, red}, {paper, gold}, {paper, bronze}, {paper, blue}, {paper, green},
	{gold, bronze}, {gold, red}, {gold, blue}, {gold, green},
	{skin, black}, {skin, bronze}, {skin, red}, {skin, blue},
}

// A textColour is a colour for text on felt. Its value is the index in the palette at which its ramp starts.
type textColour uint8

const (
	paperOnFelt textColour = 0
	goldOnFelt  textColour = shades
)

const (
	// feltIndex is the felt's index in the palette. In a card's face, it marks a transparent pixel.
	feltIndex = 0
	// goldIndex is the index of pure gold in the palette.
	goldIndex = uint8(goldOnFelt) + shades - 1
	// dimOffset is added to the index of any ramp's colour to get the dimmed form of that colour.
	dimOffset = uint8(len(ramps) * shades)
	// dimming is the share of felt in a dimmed colour.
	dimming = 0.58
)

// palette holds the colours of every ramp, followed by a dimmed copy of each colour.
// All images share the palette, so that laying one image on another is only copying bytes.
var palette = func() color.Palette {
	var bright, dimmed color.Palette
	for _, r := range ramps {
		for i := range shades {
			shade := mix(r.from, r.to, float64(i)/(shades-1))
			bright = append(bright, shade)
			dimmed = append(dimmed, mix(shade, felt, dimming))
		}
	}
	return append(bright, dimmed...)
}()

// mix blends two colours. A share of 0 gives the first colour, and a share of 1 the second.
func mix(a, b color.RGBA, share float64) color.RGBA {
	blend := func(x, y uint8) uint8 { return uint8(float64(x)*(1-share) + float64(y)*share + 0.5) }
	return color.RGBA{blend(a.R, b.R), blend(a.G, b.G), blend(a.B, b.B), 0xff}
}
