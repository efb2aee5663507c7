package shuffle_test

import (
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestStoppingAShuffle(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben, mod := h.User("Ana"), h.User("Ben"), h.Moderator()
	begin := func() {
		h.Run(ana, "/shuffle draw")
		h.Press(ben, "Red")
	}

	// Nobody concedes before the first guess.
	h.Run(ana, "/shuffle draw")
	h.Want(h.Run(ana, "/shuffle stop"), "no result")

	// Only a moderator can stop another player's game.
	begin()
	h.Want(h.Run(ben, "/shuffle stop player:Ana"), "Only a moderator")
	h.Want(h.Run(mod, "/shuffle stop player:Ana"), "no result")

	// Ben has waited a week for Ana to draw, so he can stop without conceding.
	begin()
	h.Pass(7 * 24 * time.Hour)
	h.Want(h.Run(ben, "/shuffle stop"), "no result")
	h.WantRecords("")

	// Ana is the player who caused the wait, so she concedes by stopping.
	begin()
	h.Pass(7 * 24 * time.Hour)
	h.Want(h.Run(ana, "/shuffle stop"), "Ana concedes. 🏆 Ben wins.")
	h.WantRecords("Ana 1/0/1/0, Ben 1/1/0/0")
	h.Want(h.Run(ben, "/shuffle stats"), "As Decider: 1 won, 0 lost")
}
