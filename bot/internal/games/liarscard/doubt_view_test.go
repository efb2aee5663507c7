package liarscard_test

import (
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestAWrongDoubtCostsAPointTowardsTheSharpestEye(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Stacked(bottest.ExampleDeck))
	bob, gabriel, alice := h.Trio()
	cleo, dev := h.User("Cleo"), h.User("Dev")
	h.Table("rounds:2", bob, gabriel, alice)

	h.Bid(gabriel, "1 Low")
	h.Press(cleo, "Liar!")
	h.Want(h.Press(alice, "Liar!"), "Doubted wrongly: Cleo")
	h.Pass(8 * time.Second)

	h.Bid(h.Mover(bob, gabriel, alice), "15 Low")
	h.Press(cleo, "Liar!")
	h.Press(dev, "Liar!")
	ending := h.Press(h.Mover(bob, gabriel, alice), "Liar!")
	h.Want(ending, "Doubted rightly: Cleo (15 Low) and Dev", "Sharpest eye: Dev, +1.")
}
