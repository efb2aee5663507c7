package community_test

import (
	"testing"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

func TestTurningDMsOff(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/liarsbot dms false")
	h.Restart(0)
	h.Want(h.Table("", ana, ben), "DM to Ben", "!DM to Ana", "!can't DM")

	h.Run(ana, "/liarsbot dms true")
	h.Want(h.Run(ana, "/shuffle draw"), "DM to Ana")
}

func TestOpeningDMsAgain(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	const cannotDMThisUser = 50007
	h.ExpectedRefusals = []int{cannotDMThisUser}
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Discord.Edit(func() { ana.ClosedDMs = true })
	h.Want(h.Run(ana, "/shuffle draw"), "Press **My card**")
	h.Press(ben, "Red")

	h.Discord.Edit(func() { ana.ClosedDMs = false })
	h.Run(ana, "/liarsbot dms true")
	h.Want(h.Press(ana, "Draw"), "DM to Ana")
}

func TestHelpShowsTheOperatorsContact(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, func(h *bottest.Harness, _ *fakediscord.Options) {
		h.Config.Contact = "a_b@example.org"
		h.Config.PrivacyURL = "https://example.org/privacy"
	})
	h.Want(h.Run(h.User("Ana"), "/liarsbot help"), `Contact: a\_b`, "Privacy: <https://example.org/privacy>")
}
