package shuffle_test

import (
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestTakingTheDecidersSeat(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Stacked("7♦"))
	ana, ben, cleo, dev := h.User("Ana"), h.User("Ben"), h.User("Cleo"), h.User("Dev")
	h.Want(h.Run(ana, "/shuffle draw decider:Ana"), "must be another person")
	h.Want(h.Run(ana, "/shuffle draw decider:Ben cards:2"), "pings Ben", "**BLACK**", "!DM to Ben",
		"You drew 7♦, the seven of diamonds. Convince Ben it is **BLACK**. This is a lie.")
	h.Want(h.Press(cleo, "Red"), "only Cleo", "has its two players")
	h.Want(h.Press(ben, "My card"), "only Ben", "!7♦")
	h.Want(h.Press(ana, "Red"), "only the Decider guesses")
	h.Want(h.Run(ana, "/shuffle draw"), "still waiting for its guess")

	// Cleo opens a second game in the channel, but Ben's commands still mean his game with Ana.
	h.Run(cleo, "/shuffle draw")
	h.Want(h.Run(ben, "/shuffle guess red"), "Ben saw through Ana's lie", "@Ana, draw")
	h.Want(h.Press(ben, "Red"), "already in a Shuffle here")
	h.Want(h.Run(ben, "/shuffle card"), "hold no card")
	h.Want(h.Run(ben, "/shuffle draw"), "Only the Liar draws")
	h.Want(h.Run(ana, "/shuffle draw cards:9"), "yours has begun")

	// Two games now have an open seat, so a newcomer's slash command could mean either game.
	h.Run(dev, "/shuffle draw")
	h.Want(h.Run(h.User("Eve"), "/shuffle guess red"), "Several Liars")

	h.Want(h.Run(ben, "/shuffle table"), "Success 1 · Failure 0 · 1 card left", "@Ana, draw")
}
