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

func TestMyHandWeighsTheStandingBidAndLeadsBackToIt(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Stacked(bottest.ExampleDeck))
	bob, gabriel, alice := h.Trio()
	h.Table("computers:0", bob, gabriel, alice)
	h.Want(h.Press(gabriel, "My hand"), "!on average")
	h.Bid(gabriel, "3 Low")

	// Alice holds 2 of the 12 Low cards, so 10 of the 47 that she cannot see are Low. The others hold 10 cards.
	h.Want(h.Press(alice, "My hand"), "The bid is **3 Low**. You hold 2, and the other hands 2.1 on average.")
	wantLinkToTable(h, alice)
	h.Want(h.Press(alice, "Rules"), "The bid is **3 Low**. It's your move.")
	wantLinkToTable(h, alice)
}

func TestMyHandKnowsThatNobodyHoldsItsDiscards(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Stacked("2♣ 5♣ 2♦ 5♦ 8♣ 5♥ 8♦ 5♠ 8♥ 6♣ 8♠ 6♦ 9♣ 6♥"))
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("pick:true", ana, ben)
	for _, u := range []bottest.User{ana, ben} {
		h.Run(u, "/liarscard hand")
		h.Press(u, "Choose 2 to discard", "0", "1")
	}
	h.Bid(ben, "1 Low")

	// Ben discarded 2 of the 12 Low cards, so 10 of the 45 that he has not seen are Low. Ana holds 5 cards.
	h.Want(h.Press(ben, "My hand"), "You hold 0, and the other hands 1.1 on average.")
}

func wantLinkToTable(h *bottest.Harness, u bottest.User) {
	h.T.Helper()
	back, _ := bottest.Labelled(h.PrivateScreen(u), "Back to the table")
	h.Want(back.URL, h.Channel.ID+"/"+h.Live().ID)
}
