package liarscard_test

import (
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestAPersonAlwaysGetsATurn(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	for range 12 {
		h.Table("computers:5 level:hard", ana)

		// Mover fails the test unless the table is waiting for Ana.
		h.Mover(ana)
		if h.Offers("Rematch") {
			t.Fatal("the game is over")
		}
		h.Run(ana, "/liarscard leave")
	}
}
