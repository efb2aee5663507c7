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
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

const (
	textSize   = 21
	lineHeight = 29
)

var bold = sync.OnceValue(func() *opentype.Font {
	f, err := opentype.Parse(gobold.TTF)
	if err != nil {
		panic(err) // the font is built in
	}
	return f
})

type lineKey struct {
	text  string
	ramp  uint8
	width int
}

// lines holds the newest, since the same people and bids come round again.
var lines, _ = lru.New[lineKey, *image.Paletted](512)

// line is text in one of the ramps on felt, cut short with … to fit width.
func line(text string, ramp uint8, width int) *image.Paletted {
	img, ok := lines.Get(lineKey{text, ramp, width})
	if !ok {
		img = drawLine(text, ramp, width)
		lines.Add(lineKey{text, ramp, width}, img)
	}
	return img
}

func drawLine(text string, ramp uint8, width int) *image.Paletted {
	typeface, _ := opentype.NewFace(bold(), &opentype.FaceOptions{Size: textSize, DPI: 72}) // it cannot fail
	for runes := []rune(text); font.MeasureString(typeface, text).Ceil() > width && len(runes) > 0; {
		runes = runes[:len(runes)-1]
		text = strings.TrimSpace(string(runes)) + "…"
	}
	mask := image.NewAlpha(image.Rect(0, 0, font.MeasureString(typeface, text).Ceil(), lineHeight))
	(&font.Drawer{Dst: mask, Src: image.Opaque, Face: typeface, Dot: fixed.P(0, textSize)}).DrawString(text)
	img := image.NewPaletted(mask.Rect, palette)
	for i, alpha := range mask.Pix {
		if shade := alpha / (256 / shades); shade > 0 {
			img.Pix[i] = ramp + shade
		}
	}
	return img
}

// Legible returns the first of the names that the font can spell, which covers
// Latin, Greek and Cyrillic. Fancy letters are made plain and emoji left out.
func Legible(names ...string) string {
	for _, name := range names {
		spelt, letters := true, false
		name = strings.Map(func(r rune) rune {
			glyph, _ := bold().GlyphIndex(nil, r)
			isLetter := unicode.IsLetter(r) || unicode.IsDigit(r)
			if glyph == 0 || !unicode.IsGraphic(r) {
				spelt = spelt && !isLetter
				return -1
			}
			letters = letters || isLetter
			return r
		}, norm.NFKC.String(name))
		if spelt && letters {
			return strings.Join(strings.Fields(name), " ")
		}
	}
	return ""
}
