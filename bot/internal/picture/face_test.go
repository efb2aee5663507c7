package picture

import (
	"strings"
	"testing"

	"liarsbot/rules/cards"
)

// leftEdge returns the part of a card that shows in a fan, with each pixel reduced to dark or light.
func leftEdge(card cards.Card) string {
	const darkBelow = 2 * 0xffff

	img := face(card, small)
	var edge strings.Builder
	for y := range small.height() {
		for x := range small.fanStep() {
			r, g, b, _ := img.At(x, y).RGBA()
			if r+g+b < darkBelow {
				edge.WriteByte('#')
			} else {
				edge.WriteByte('.')
			}
		}
	}
	return edge.String()
}

// A fanned card shows only its left edge, and some players cannot tell colours apart.
func TestEveryCardDiffersInShapeAlongItsEdge(t *testing.T) {
	t.Parallel()
	for _, deck := range []cards.Deck{cards.Standard, cards.Spanish} {
		cardsByEdge := map[string]cards.Card{}
		for _, card := range deck.Cards(1) {
			edge := leftEdge(card)
			if other, ok := cardsByEdge[edge]; ok {
				t.Errorf("%v looks like %v", card, other)
			}
			cardsByEdge[edge] = card
		}
	}
}
