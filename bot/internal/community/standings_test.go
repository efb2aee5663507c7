package community_test

import (
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestNamesAreToldApartAndReadRight(t *testing.T) {
	h := bottest.New(t)
	first, second, blank, arabic := h.User("Alex"), h.User("alex"), h.User("\u3164\u200b"), h.User("علي")
	h.Want(h.Table("stake:1", first, second, blank, arabic)+h.Run(first, "/liarscard table"), "Alex (user1), alex (user2), user3, \u2068علي\u2069")
	h.Discord.Edit(func() { blank.Name = "Cleo" })
	h.Want(h.Run(blank, "/liarscard leave"), "Cleo leaves")
	h.Run(arabic, "/liarscard leave")
	h.Want(h.Run(second, "/liarscard leave"), "each owe Alex (user1) 1 year of servitude")
	h.Want(h.Run(blank, "/liarscard debts"), "alex (user2) owes Alex (user1)")
	h.Want(h.Run(blank, "/liarscard leaderboard"), "**1.** Alex (user1)", "**2.** alex (user2)", "**2.** Cleo")
	h.Want(h.Run(first, "/liarscard stats"), "Against alex (user2)")
}
