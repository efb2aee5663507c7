package picture

import (
	"bytes"
	"image"
	"image/png"
	"sync"
)

const margin = 18

// A canvas is a piece of felt, which reads alike in dark and light themes.
type canvas struct{ *image.Paletted }

func newCanvas(width, height int) canvas {
	return canvas{image.NewPaletted(image.Rect(0, 0, width, height), palette)}
}

// put lays a face or a line of text on the canvas, with dim added to its colours.
func (c canvas) put(src *image.Paletted, x, y int, dim uint8) {
	for row := range src.Rect.Dy() {
		from := src.Pix[row*src.Stride:][:src.Stride]
		to := c.Pix[c.PixOffset(x, y+row):][:len(from)]
		// Only a row's ends are ever laid over anything but felt.
		for len(from) > 0 && from[0] == 0 {
			from, to = from[1:], to[1:]
		}
		for len(from) > 0 && from[len(from)-1] == 0 {
			from = from[:len(from)-1]
		}
		if n := copy(to, from); dim != 0 {
			for i := range to[:n] {
				to[i] += dim
			}
		}
	}
}

// bar fills a rectangle with one place of the palette.
func (c canvas) bar(x, y, width, height int, ink uint8) {
	for row := range height {
		copy(c.Pix[c.PixOffset(x, y+row):], bytes.Repeat([]byte{ink}, width))
	}
}

func (c canvas) png() []byte {
	out := bytes.NewBuffer(make([]byte, 0, len(c.Pix)/8))
	_ = encoder.Encode(out, c.Paletted) // memory does not fail
	return out.Bytes()
}

var encoder = png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: new(buffers)}

// buffers saves each picture from allocating a compressor.
type buffers struct{ pool sync.Pool }

func (b *buffers) Get() *png.EncoderBuffer {
	buffer, _ := b.pool.Get().(*png.EncoderBuffer)
	return buffer
}

func (b *buffers) Put(buffer *png.EncoderBuffer) { b.pool.Put(buffer) }
