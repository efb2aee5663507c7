package shuffle_test

import (
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestTakingTheDecidersSeat(t *testing.T) {
	h := bottest.New(t, bottest.Stacked("7♦"))
	ana, ben, cleo, dev := h.User("Ana"), h.User("Ben"), h.User("Cleo"), h.User("Dev")
	h.Want(h.Run(ana, "/shuffle draw decider:Ana"), "must be another person")
	h.Want(h.Run(ana, "/shuffle draw decider:Ben cards:2"), "pings Ben", "**BLACK**", "!DM to Ben",
		"You drew 7♦, the seven of diamonds. Convince Ben it is **BLACK**. This is a lie.")
	h.Want(h.Press(cleo, "Red"), "only Cleo", "has its two players")
	h.Want(h.Press(ben, "My card"), "only Ben", "!7♦")
	h.Want(h.Press(ana, "Red"), "only the Decider guesses")
	h.Want(h.Run(ana, "/shuffle draw"), "still waiting for its guess")

	h.Run(cleo, "/shuffle draw")
	h.Want(h.Run(ben, "/shuffle guess red"), "Ben saw through Ana's lie", "@Ana, draw")
	h.Want(h.Press(ben, "Red"), "already in a Shuffle here")
	h.Want(h.Run(ben, "/shuffle card"), "hold no card")
	h.Want(h.Run(ben, "/shuffle draw"), "Only the Liar draws")
	h.Want(h.Run(ana, "/shuffle draw cards:9"), "yours has begun")
	h.Run(dev, "/shuffle draw")
	h.Want(h.Run(h.User("Eve"), "/shuffle guess red"), "Several Liars")
	h.Want(h.Run(ben, "/shuffle table"), "Success 1 · Failure 0 · 1 card left", "@Ana, draw")
}

func TestStoppingAShuffle(t *testing.T) {
	h := bottest.New(t)
	ana, ben, mod := h.User("Ana"), h.User("Ben"), h.Moderator()
	begin := func() {
		h.Run(ana, "/shuffle draw")
		h.Press(ben, "Red")
	}
	h.Run(ana, "/shuffle draw")
	h.Want(h.Run(ana, "/shuffle stop"), "no result")
	begin()
	h.Want(h.Run(ben, "/shuffle stop player:Ana"), "Only a moderator")
	h.Want(h.Run(mod, "/shuffle stop player:Ana"), "no result")
	begin()
	h.Pass(7 * 24 * time.Hour)
	h.Want(h.Run(ben, "/shuffle stop"), "no result")
	h.WantRecords("")
	begin()
	h.Pass(7 * 24 * time.Hour)
	h.Want(h.Run(ana, "/shuffle stop"), "Ana concedes. 🏆 Ben wins.") // she was the one keeping him waiting
	h.WantRecords("Ana 1/0/1/0, Ben 1/1/0/0")
	h.Want(h.Run(ben, "/shuffle stats"), "As Decider: 1 won, 0 lost")
}

func TestOptionsThatDifferFromAnInvitationDoNotAcceptIt(t *testing.T) {
	h := bottest.New(t)
	ana, ben, _ := h.User("Ana"), h.User("Ben"), h.User("Cleo")
	h.Run(ana, "/shuffle draw cards:1")
	h.Press(ben, "Red")
	h.Press(ana, "Rematch")
	h.Want(h.Run(ben, "/shuffle draw decider:Cleo"), "invited", "/shuffle stop", "!#games")
	h.Want(h.Run(ben, "/shuffle draw cards:30"), "invited", "!#games")
	h.Want(h.Run(ben, "/shuffle draw decider:Ana cards:1"), "Card 1 of 1")
}

func TestAChallengeIsFoundAndCanBeDeclined(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/shuffle draw decider:Ben")
	h.Want(h.Run(ben, "/liarsbot games"), "with Ana", "your move")
	h.Want(h.Run(ben, "/shuffle draw"), "invitation")
	h.Want(h.Press(ben, "Decline"), "Ben declines Ana's challenge")
	h.Run(ana, "/shuffle draw decider:Ben cards:1")
	h.Press(ben, "Red")
	h.Press(ana, "Rematch")
	h.Want(h.Run(ben, "/shuffle draw"), "Ben lies", "Card 1 of 1")
}

func TestAChallengerIsToldThatSheIsBusy(t *testing.T) {
	h := bottest.New(t)
	ana, ben, cleo := h.User("Ana"), h.User("Ben"), h.User("Cleo")
	h.Run(ana, "/shuffle draw")
	h.Press(ben, "Red")
	h.Want(h.Run(cleo, "/shuffle draw decider:Ana"), "only Cleo", "Ana is busy")
}
