package picture

import (
	"image"
	"strings"
	"sync"
	"unicode"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

const (
	// textSize is the font size of labels and captions, in pixels.
	textSize = 21
	// lineHeight is the height of a line of text, in pixels.
	lineHeight = 29
	// pointIsPixel is the resolution, in dots per inch, at which one point of a font is one pixel.
	pointIsPixel = 72
	// mostCachedLines is how many lines of text are kept once they have been drawn.
	mostCachedLines = 512
)

// boldFont returns the font of all text. The font is built into the program, so parsing it cannot fail.
var boldFont = sync.OnceValue(func() *opentype.Font {
	parsed, err := opentype.Parse(gobold.TTF)
	if err != nil {
		panic(err)
	}
	return parsed
})

type lineKey struct {
	text      string
	colour    textColour
	mostWidth int
}

// lines caches the lines of text that were used last, because the same names and bids keep coming up.
var lines, _ = lru.New[lineKey, *image.Paletted](mostCachedLines)

// textLine returns an image of one line of text on felt. Text that is wider than
// mostWidth is cut short with an ellipsis. The caller must not change the image.
func textLine(text string, colour textColour, mostWidth int) *image.Paletted {
	key := lineKey{text: text, colour: colour, mostWidth: mostWidth}
	if cached, ok := lines.Get(key); ok {
		return cached
	}

	line := drawLine(text, colour, mostWidth)
	lines.Add(key, line)
	return line
}

func drawLine(text string, colour textColour, mostWidth int) *image.Paletted {
	// NewFace never returns an error.
	typeface, _ := opentype.NewFace(boldFont(), &opentype.FaceOptions{Size: textSize, DPI: pointIsPixel})
	widthOf := func(text string) int { return font.MeasureString(typeface, text).Ceil() }

	kept := []rune(text)
	for widthOf(text) > mostWidth && len(kept) > 0 {
		kept = kept[:len(kept)-1]
		text = strings.TrimSpace(string(kept)) + "…"
	}

	mask := image.NewAlpha(image.Rect(0, 0, widthOf(text), lineHeight))
	drawer := font.Drawer{Dst: mask, Src: image.Opaque, Face: typeface, Dot: fixed.P(0, textSize)}
	drawer.DrawString(text)

	// The more of a pixel the letters cover, the further along the colour's ramp the pixel goes.
	const alphaPerShade = 256 / shades
	line := image.NewPaletted(mask.Rect, palette)
	for i, alpha := range mask.Pix {
		if shade := alpha / alphaPerShade; shade > 0 {
			line.Pix[i] = uint8(colour) + shade
		}
	}
	return line
}

// textOutlines returns the outlines of a card's rank for a pen to fill, and the width
// of the text. The font size is one unit, and the baseline starts at the origin.
func textOutlines(text string) (outlines [][]step, width float32) {
	// The font gives whole multiples of 1/64, so glyphs are loaded large and then scaled down.
	loadedSize := fixed.I(1024)
	toUnits := func(length fixed.Int26_6) float32 { return float32(length) / float32(loadedSize) }

	for _, letter := range text {
		// The font is built in and has the letters of every rank, so these calls cannot fail.
		glyph, _ := boldFont().GlyphIndex(nil, letter)
		segments, _ := boldFont().LoadGlyph(nil, glyph, loadedSize, nil)
		advance, _ := boldFont().GlyphAdvance(nil, glyph, loadedSize, font.HintingNone)

		for _, segment := range segments {
			if segment.Op == sfnt.SegmentOpMoveTo {
				outlines = append(outlines, nil)
			}

			var s step
			for _, at := range segment.Args[:pointsInSegment[segment.Op]] {
				s = append(s, point{width + toUnits(at.X), toUnits(at.Y)})
			}
			last := len(outlines) - 1
			outlines[last] = append(outlines[last], s)
		}
		width += toUnits(advance)
	}
	return outlines, width
}

// pointsInSegment says how many of its Args each kind of a glyph's segment uses.
var pointsInSegment = [...]int{
	sfnt.SegmentOpMoveTo: 1,
	sfnt.SegmentOpLineTo: 1,
	sfnt.SegmentOpQuadTo: 2,
	sfnt.SegmentOpCubeTo: 3,
}

// Legible returns the first of the names that the font can spell, or "" if it can
// spell none. The font covers Latin, Greek and Cyrillic. In the name that is
// returned, decorative letters are made plain and emoji are left out.
func Legible(names ...string) string {
	for _, name := range names {
		if spelt, ok := spell(name); ok {
			return spelt
		}
	}
	return ""
}

// spell returns a name without the symbols that the font lacks. It returns false if the
// font lacks one of the name's letters or digits, or if the name has no letter or digit.
func spell(name string) (string, bool) {
	var spelt strings.Builder
	hasLetter := false
	for _, r := range norm.NFKC.String(name) {
		glyph, _ := boldFont().GlyphIndex(nil, r)
		drawable := glyph != 0 && unicode.IsGraphic(r)

		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			if !drawable {
				return "", false
			}
			hasLetter = true
		}
		if drawable {
			spelt.WriteRune(r)
		}
	}
	return strings.Join(strings.Fields(spelt.String()), " "), hasLetter
}
