package picture

import (
	"image"
	"image/color"
	"slices"

	"golang.org/x/image/vector"
)

type point struct{ x, y float32 }

// A pen fills smooth shapes on an image, in coordinates of its own. A pen is a value:
// at, upsideDown and mirrored each return another pen that draws on the same image.
type pen struct {
	dst *image.RGBA
	// origin is where the pen's point (0, 0) lies on the image, in pixels.
	origin point
	// scale is the number of pixels in one of the pen's units, along each axis. A negative scale flips the axis.
	scale point
}

// centredPen returns a pen whose origin is the middle of an image, and whose unit is scale pixels.
func centredPen(dst *image.RGBA, scale float32) pen {
	middle := point{float32(dst.Rect.Dx()) / 2, float32(dst.Rect.Dy()) / 2}
	return pen{dst: dst, origin: middle, scale: point{scale, scale}}
}

// toPixels returns where one of the pen's points lies on the image.
func (p pen) toPixels(at point) point {
	return point{p.origin.x + at.x*p.scale.x, p.origin.y + at.y*p.scale.y}
}

// at returns a pen whose origin is this pen's point (x, y), and which draws scale times as large.
func (p pen) at(x, y, scale float32) pen {
	p.origin = p.toPixels(point{x, y})
	p.scale = point{p.scale.x * scale, p.scale.y * scale}
	return p
}

// upsideDown returns a pen that is turned half a circle about the origin.
func (p pen) upsideDown() pen {
	p.scale = point{-p.scale.x, -p.scale.y}
	return p
}

// mirrored returns a pen that swaps left and right.
func (p pen) mirrored() pen {
	p.scale.x = -p.scale.x
	return p
}

// A step is one piece of an outline, and ends at its last point. A step of one point is
// a straight line. A step of two or three is a Bézier curve, whose control points come first.
type step []point

// to returns a step that goes straight to (x, y). As an outline's first step, it says where the outline starts.
func to(x, y float32) step { return step{{x, y}} }

// quad returns a step that curves to (x, y), by way of one control point.
func quad(cx, cy, x, y float32) step { return step{{cx, cy}, {x, y}} }

// cubic returns a step that curves to (x, y), by way of two control points.
func cubic(cx1, cy1, cx2, cy2, x, y float32) step { return step{{cx1, cy1}, {cx2, cy2}, {x, y}} }

func (s step) end() point { return s[len(s)-1] }

// fill fills an outline. A straight line from the last step back to the first closes the outline.
func (p pen) fill(ink color.RGBA, outline ...step) { p.fillAll(ink, outline) }

// fillAll fills several outlines as one shape.
func (p pen) fillAll(ink color.RGBA, outlines ...[]step) {
	// Rasterising takes time in proportion to area, so the rasteriser covers only the shape's bounds.
	bounds := p.bounds(outlines)
	raster := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	p.origin.x -= float32(bounds.Min.X)
	p.origin.y -= float32(bounds.Min.Y)

	for _, outline := range outlines {
		p.trace(raster, outline)
	}
	raster.Draw(p.dst, bounds, image.NewUniform(ink), image.Point{})
}

// bounds returns a rectangle of the image that holds all of the outlines.
func (p pen) bounds(outlines [][]step) image.Rectangle {
	var bounds image.Rectangle
	for _, s := range slices.Concat(outlines...) {
		for _, at := range s {
			pixel := p.toPixels(at)
			x, y := int(pixel.x), int(pixel.y)
			bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return bounds.Intersect(p.dst.Rect)
}

// trace adds an outline to a rasteriser's path.
func (p pen) trace(raster *vector.Rasterizer, outline []step) {
	for i, s := range outline {
		var pixels [3]point
		for j, at := range s {
			pixels[j] = p.toPixels(at)
		}

		a, b, c := pixels[0], pixels[1], pixels[2]
		switch {
		case i == 0:
			raster.MoveTo(a.x, a.y)
		case len(s) == 1:
			raster.LineTo(a.x, a.y)
		case len(s) == 2:
			raster.QuadTo(a.x, a.y, b.x, b.y)
		default:
			raster.CubeTo(a.x, a.y, b.x, b.y, c.x, c.y)
		}
	}
	raster.ClosePath()
}

// symmetric fills a shape whose left half mirrors its right half. The outline of the
// right half must start and end where x is 0.
func (p pen) symmetric(ink color.RGBA, right ...step) {
	left := make([]step, len(right))
	for i, s := range right {
		left[i] = slices.Clone(s)
		for j := range s {
			left[i][j].x = -s[j].x
		}
	}

	// Mirroring turns a clockwise outline into an anticlockwise one. The left half is
	// reversed so that both halves wind the same way, and no seam shows between them.
	p.fillAll(ink, right, reversed(left))
}

// reversed returns an outline that traces the same shape backwards.
func reversed(outline []step) []step {
	last := len(outline) - 1
	backwards := []step{{outline[last].end()}}
	for i := last; i > 0; i-- {
		controls := slices.Clone(outline[i][:len(outline[i])-1])
		slices.Reverse(controls)
		backwards = append(backwards, append(controls, outline[i-1].end()))
	}
	return backwards
}

// box fills a rectangle whose corners are rounded with the radius r.
func (p pen) box(ink color.RGBA, left, top, right, bottom, r float32) {
	// A cubic curve is almost a quarter circle when its control points lie this far from the corner.
	k := r * 0.4477

	p.fill(ink,
		to(left+r, top),
		to(right-r, top),
		cubic(right-k, top, right, top+k, right, top+r),
		to(right, bottom-r),
		cubic(right, bottom-k, right-k, bottom, right-r, bottom),
		to(left+r, bottom),
		cubic(left+k, bottom, left, bottom-k, left, bottom-r),
		to(left, top+r),
		cubic(left, top+k, left+k, top, left+r, top),
	)
}

// disc fills a circle whose centre is (x, y) and whose radius is r.
func (p pen) disc(ink color.RGBA, x, y, r float32) { p.box(ink, x-r, y-r, x+r, y+r, r) }

// letters writes text at a font size of one unit, with the middle of its baseline at
// the origin. Text that is wider than mostWidth is squeezed to fit.
func (p pen) letters(ink color.RGBA, text string, mostWidth float32) {
	outlines, width := textOutlines(text)
	p.scale.x *= min(1, mostWidth/width)
	p.at(-width/2, 0, 1).fillAll(ink, outlines...)
}
