package picture

import (
	"image"
	"image/color"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// A pen fills smooth shapes, in coordinates of its own. It is a value: at and
// turned return another pen on the same image.
type pen struct {
	dst    *image.RGBA
	x, y   float32 // of the origin
	sx, sy float32
}

// at moves the origin, and scales.
func (p pen) at(x, y, scale float32) pen {
	return pen{p.dst, p.x + x*p.sx, p.y + y*p.sy, p.sx * scale, p.sy * scale}
}

// turned draws upside down.
func (p pen) turned() pen { return pen{p.dst, p.x, p.y, -p.sx, -p.sy} }

// mirrored swaps left and right.
func (p pen) mirrored() pen { return pen{p.dst, p.x, p.y, -p.sx, p.sy} }

// A step is a line to a point (two numbers), or a curve by way of one or two
// more (four or six).
type step []float32

// fill fills the outline that starts at the first step.
func (p pen) fill(ink color.RGBA, outline ...step) { p.fillAll(ink, outline) }

func (p pen) fillAll(ink color.RGBA, outlines ...[]step) {
	// Rasterising costs by area, so only the shape's own box is done.
	var box image.Rectangle
	for _, s := range slices.Concat(outlines...) {
		for j := 0; j < len(s); j += 2 {
			x, y := int(p.x+s[j]*p.sx), int(p.y+s[j+1]*p.sy)
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	box = box.Intersect(p.dst.Rect)
	p.x, p.y = p.x-float32(box.Min.X), p.y-float32(box.Min.Y)
	r := vector.NewRasterizer(box.Dx(), box.Dy())
	for _, outline := range outlines {
		for i, s := range outline {
			var v [6]float32
			for j := 0; j < len(s); j += 2 {
				v[j], v[j+1] = p.x+s[j]*p.sx, p.y+s[j+1]*p.sy
			}
			switch {
			case i == 0:
				r.MoveTo(v[0], v[1])
			case len(s) == 2:
				r.LineTo(v[0], v[1])
			case len(s) == 4:
				r.QuadTo(v[0], v[1], v[2], v[3])
			default:
				r.CubeTo(v[0], v[1], v[2], v[3], v[4], v[5])
			}
		}
		r.ClosePath()
	}
	r.Draw(p.dst, box, image.NewUniform(ink), image.Point{})
}

// both fills an outline and its mirror image as one shape. The outline starts
// and ends on the axis.
func (p pen) both(ink color.RGBA, half ...step) {
	other := make([]step, len(half))
	for i, s := range half {
		other[i] = make(step, len(s))
		for j := 0; j < len(s); j += 2 {
			other[i][j], other[i][j+1] = -s[j], s[j+1]
		}
	}
	p.fillAll(ink, half, reversed(other))
}

// reversed traces an outline backwards, so that a mirror image winds the same
// way as its original and their shared edge leaves no seam.
func reversed(outline []step) []step {
	end := func(s step) step { return s[len(s)-2:] }
	back := []step{end(outline[len(outline)-1])}
	for i := len(outline) - 1; i > 0; i-- {
		var s step
		for j := len(outline[i]) - 4; j >= 0; j -= 2 {
			s = append(s, outline[i][j:j+2]...)
		}
		back = append(back, append(s, end(outline[i-1])...))
	}
	return back
}

// box fills a rectangle with corners of radius r.
func (p pen) box(ink color.RGBA, x0, y0, x1, y1, r float32) {
	k := r * 0.4477 // where a cubic's handles make a quarter circle
	p.fill(ink, step{x0 + r, y0},
		step{x1 - r, y0}, step{x1 - k, y0, x1, y0 + k, x1, y0 + r},
		step{x1, y1 - r}, step{x1, y1 - k, x1 - k, y1, x1 - r, y1},
		step{x0 + r, y1}, step{x0 + k, y1, x0, y1 - k, x0, y1 - r},
		step{x0, y0 + r}, step{x0, y0 + k, x0 + k, y0, x0 + r, y0})
}

func (p pen) disc(ink color.RGBA, x, y, r float32) { p.box(ink, x-r, y-r, x+r, y+r, r) }

// letters writes text one unit to the em, centred on the origin's baseline and
// squeezed to fit width.
func (p pen) letters(ink color.RGBA, text string, width float32) {
	const em = 1024
	var (
		outlines [][]step
		x        float32
	)
	for _, r := range text {
		// The font is built in and has every rank's letters, so these cannot fail.
		glyph, _ := bold().GlyphIndex(nil, r)
		segments, _ := bold().LoadGlyph(nil, glyph, fixed.I(em), nil)
		advance, _ := bold().GlyphAdvance(nil, glyph, fixed.I(em), font.HintingNone)
		for _, seg := range segments {
			if seg.Op == sfnt.SegmentOpMoveTo {
				outlines = append(outlines, nil)
			}
			var s step
			for _, point := range seg.Args[:max(1, int(seg.Op))] {
				s = append(s, x+float32(point.X)/64/em, float32(point.Y)/64/em)
			}
			outlines[len(outlines)-1] = append(outlines[len(outlines)-1], s)
		}
		x += float32(advance) / 64 / em
	}
	p.sx *= min(1, width/x)
	p.at(-x/2, 0, 1).fillAll(ink, outlines...)
}
