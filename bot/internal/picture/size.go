package picture

// A size is how large a card is drawn. Its value is the card's width in pixels.
type size int

const (
	small  size = 72
	medium size = 110
	large  size = 150
)

func (s size) width() int { return int(s) }

func (s size) height() int { return s.width() * faceHeight / faceWidth }

// fanStep returns how much of a card shows from under the next card of a fan. That
// strip is wide enough for the rank and the suit in the card's corner.
func (s size) fanStep() int { return s.width() * 2 / 5 }

// fanWidth returns the width of a fan of n overlapping cards.
func (s size) fanWidth(n int) int { return s.width() + (n-1)*s.fanStep() }
