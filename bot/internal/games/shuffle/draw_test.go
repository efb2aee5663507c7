package shuffle_test

import (
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestOptionsThatDifferFromAnInvitationDoNotAcceptIt(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.User("Cleo")
	h.Run(ana, "/shuffle draw cards:1")
	h.Press(ben, "Red")
	h.Press(ana, "Rematch")

	h.Want(h.Run(ben, "/shuffle draw decider:Cleo"), "invited", "/shuffle stop", "!#games")
	h.Want(h.Run(ben, "/shuffle draw cards:30"), "invited", "!#games")
	h.Want(h.Run(ben, "/shuffle draw decider:Ana cards:1"), "Card 1 of 1")
}

func TestAChallengeIsFoundAndCanBeDeclined(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/shuffle draw decider:Ben")
	h.Want(h.Run(ben, "/liarsbot games"), "with Ana", "your move")
	h.Want(h.Run(ben, "/shuffle draw"), "invitation")
	h.Want(h.Press(ben, "Decline"), "Ben declines Ana's challenge")

	// A rematch invites Ben to be the Liar, and he can accept that invitation by drawing.
	h.Run(ana, "/shuffle draw decider:Ben cards:1")
	h.Press(ben, "Red")
	h.Press(ana, "Rematch")
	h.Want(h.Run(ben, "/shuffle draw"), "Ben lies", "Card 1 of 1")
}

func TestAChallengerIsToldThatSheIsBusy(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben, cleo := h.User("Ana"), h.User("Ben"), h.User("Cleo")
	h.Run(ana, "/shuffle draw")
	h.Press(ben, "Red")
	h.Want(h.Run(cleo, "/shuffle draw decider:Ana"), "only Cleo", "Ana is busy")
}
