package shuffle_test

import (
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestACrowdsEndingDoesNotQuoteALiarWhoHasSinceVotedWhileMuted(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Stacked(crowdDeck))
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/shuffle draw crowd:true cards:2")
	h.Run(ana, "/shuffle say zebra")
	h.Press(ben, "Black")
	h.Press(ana, "Reveal")

	h.Discord.Edit(func() { ana.Muted = true })
	h.Press(ben, "Draw")
	h.Run(ben, "/shuffle say okapi")
	h.Press(ana, "Black")
	h.Want(h.Press(ben, "Reveal"), "“okapi” Ben fooled 1", "!zebra")
}
