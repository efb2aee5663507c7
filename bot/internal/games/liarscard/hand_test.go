package liarscard_test

import (
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestDiscardingOneOfTwins(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Stacked("K♥ 2♣ K♥ 2♣ 9♦ 3♣ 9♦ 3♣ 5♠ 4♣ 6♠ 4♣ 7♠ 2♦"))
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("pick:true decks:2", ana, ben)
	h.Run(ben, "/liarscard hand")
	chooser := h.Showing(ben, "Choose 2 to discard")

	// Ben holds two 9♦ and two K♥. The menu names cards by position, so he can discard one card of each pair.
	reply := h.Press(ben, "Choose 2 to discard", "1", "2")
	h.Want(reply, "Your hand: Mid 5♠ 6♠ 7♠ · High 9♦ · Figure K♥\n", "!#games,")
	h.Want(h.PressOn(ben, chooser, "Choose 2 to discard", "0", "3"), "You have nothing to discard")
}
