package community_test

import (
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestNamesAreToldApartAndReadRight(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	first, second := h.User("Alex"), h.User("alex")
	blank := h.User("\u3164\u200b")
	arabic := h.User("علي")

	// Names that look alike get usernames, a blank name is replaced by a username, and a name that runs right to left
	// is isolated from the text around it.
	h.Table("stake:1", first, second, blank, arabic)
	h.Want(h.Run(first, "/liarscard table"), "Alex (user1), alex (user2), user3, \u2068علي\u2069")

	h.Discord.Edit(func() { blank.Name = "Cleo" })
	h.Want(h.Run(blank, "/liarscard leave"), "Cleo leaves")
	h.Run(arabic, "/liarscard leave")
	h.Want(h.Run(second, "/liarscard leave"), "each owe Alex (user1) 1 year of servitude")

	h.Want(h.Run(blank, "/liarscard debts"), "alex (user2) owes Alex (user1)")
	h.Want(h.Run(blank, "/liarscard leaderboard"), "**1.** Alex (user1)", "**2.** alex (user2)", "**2.** Cleo")
	h.Want(h.Run(first, "/liarscard stats"), "Against alex (user2)")
}
