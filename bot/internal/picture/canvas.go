package picture

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"sync"
)

// A canvas is a picture that is being put together. Its background is green felt,
// so that the picture looks the same in Discord's dark and light themes.
type canvas struct{ *image.Paletted }

// spareCanvases holds the images of finished pictures. Their pixels would otherwise be a third of a busy bot's garbage.
var spareCanvases = sync.Pool{New: func() any { return &image.Paletted{Palette: palette} }}

func newCanvas(width, height int) canvas {
	c := canvas{spareCanvases.Get().(*image.Paletted)}
	c.Rect = image.Rect(0, 0, width, height)
	c.Stride = width
	c.Pix = slices.Grow(c.Pix[:0], width*height)[:width*height]
	clear(c.Pix)
	return c
}

// put copies a card's face or a line of text onto the canvas, with its top left corner at (x, y).
func (c canvas) put(src *image.Paletted, x, y int) {
	for row := range src.Rect.Dy() {
		c.putRow(src, row, x, y)
	}
}

// putDimmed does the same as put, but in the palette's dimmed colours.
func (c canvas) putDimmed(src *image.Paletted, x, y int) {
	for row := range src.Rect.Dy() {
		written := c.putRow(src, row, x, y)
		for i := range written {
			written[i] += dimOffset
		}
	}
}

// putRow copies one row of an image whose top left corner goes at (x, y). It returns
// the pixels of the canvas that it wrote.
func (c canvas) putRow(src *image.Paletted, row, x, y int) []uint8 {
	from := src.Pix[row*src.Stride:][:src.Stride]
	to := c.Pix[c.PixOffset(x, y+row):][:len(from)]

	// Felt at either end of the row is skipped, so that a card's round corners do not
	// cover the card beneath. Felt within a row occurs only in text, which lies on felt anyway.
	for len(from) > 0 && from[0] == feltIndex {
		from = from[1:]
		to = to[1:]
	}
	for len(from) > 0 && from[len(from)-1] == feltIndex {
		from = from[:len(from)-1]
	}

	copy(to, from)
	return to[:len(from)]
}

// fillRect fills a rectangle with the colour at an index of the palette.
func (c canvas) fillRect(x, y, width, height int, index uint8) {
	pixels := bytes.Repeat([]byte{index}, width)
	for row := range height {
		copy(c.Pix[c.PixOffset(x, y+row):], pixels)
	}
}

// png returns the picture as the contents of a PNG file. The canvas must not be used afterwards.
func (c canvas) png() []byte {
	const expectedCompression = 8
	out := bytes.NewBuffer(make([]byte, 0, len(c.Pix)/expectedCompression))

	// Writing to memory cannot fail.
	_ = encoder.Encode(out, c.Paletted)
	spareCanvases.Put(c.Paletted)
	return out.Bytes()
}

var encoder = png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: new(bufferPool)}

// bufferPool lets the encoder reuse its compressors, instead of allocating a new one for each picture.
type bufferPool struct{ pool sync.Pool }

func (b *bufferPool) Get() *png.EncoderBuffer {
	buffer, _ := b.pool.Get().(*png.EncoderBuffer)
	return buffer
}

func (b *bufferPool) Put(buffer *png.EncoderBuffer) { b.pool.Put(buffer) }
