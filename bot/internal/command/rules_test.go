package command_test

import (
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

func TestAFriendWithNoInstallReachesStandingsDebtsAndForgive(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.Enter(h.Discord.AddPrivateChannel(fakediscord.FriendsDM, "friends"))
	ana, ben := h.Installer(), h.User("Ben")
	h.Table("stake:2 currency:beers", ana, ben)
	h.Want(h.Press(ben, "Rules"), "[Leave] [Standings] [Erase my records]")
	h.Bid(ben, "1 Low")
	h.Want(h.Press(ana, "Liar!"), "Ben wins")

	// The ending's Rules button goes on working after the game is no longer kept.
	h.Pass(8 * 24 * time.Hour)
	h.Want(h.Press(ben, "Rules"), "[Standings] [Debts] [Erase my records]", "![Leave]")
	h.Want(h.Press(ben, "Standings"), "leaderboard", "**1.** Ben")
	h.Press(ana, "Rules")
	h.Want(h.Press(ana, "Debts"), "Ana owes Ben 2 beers", "!Forgive")
	h.Want(h.Press(ben, "Debts"), "Ana owes Ben 2 beers", "[Forgive a debt ▾]")
	h.Want(h.Press(ben, "Forgive a debt", ana.ID), "#friends", "Ben forgives Ana a play debt of 2 beers")
	h.Want(h.Press(ben, "Forgive a debt", ana.ID), "only Ben", "Ana owes you no play debt")
	h.Want(h.Press(ben, "Rules"), "![Debts]")
}
