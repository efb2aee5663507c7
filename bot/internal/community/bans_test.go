package community_test

import (
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestABannedPlayerOpensJoinsAndSaysNothing(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	owner, ana, troll := h.Manager(), h.User("Ana"), h.User("Troll")
	h.Table("stake:1", troll, ana)
	h.Run(ana, "/liarscard leave")
	h.Want(h.Run(owner, "/liarsadmin ban Troll"), "only Owner", "@Troll is banned", "!open game")
	h.Want(h.Log.String(), logEntry(h, "player banned", owner)+" player="+troll.ID)

	// The ban survives a power cut, and keeps Troll out of rematches and challenges.
	h.Crash()
	h.Want(h.Press(troll, "Rematch"), "has banned you")
	h.Want(h.Press(ana, "Rematch"), "only Ana", "!@Troll")
	h.Want(h.Run(ana, "/shuffle draw decider:Troll"), "Troll can't play in this server")

	h.Run(ana, "/liarscard start")
	h.Run(ana, "/shuffle draw")
	for _, label := range []string{"Join", "Red", "Convince me"} {
		h.Want(h.Press(troll, label), "has banned you", "!#games")
	}
	commands := []string{
		"/liarscard start", "/liarscard join", "/liarscard daily", "/liarscard table", "/liarscard forgive Ana",
		"/shuffle solo liar", "/shuffle draw", "/shuffle say boo",
	}
	for _, command := range commands {
		h.Want(h.Run(troll, command), "has banned you", "!#games")
	}

	// A banned player can still see and erase their records, but erasing does not lift the ban.
	h.Want(h.Run(troll, "/liarscard stats"), "1 won")
	h.Run(troll, "/liarsbot forget")
	h.Want(h.Press(troll, "Erase my records"), "are erased", "list of bans")
	h.WantRecords("Ana 1/0/1/0")
	h.Want(h.Press(troll, "Join"), "has banned you")
	h.Want(h.Run(owner, "/liarsadmin settings"), "Banned: @Troll")

	// The ban has no effect in another server.
	here := h.Channel
	h.Channel = h.Discord.AddChannel(h.Discord.AddGuild(), "elsewhere")
	h.Want(h.Run(troll, "/liarscard start"), "Aboard: Troll")
	h.Channel = here

	h.Want(h.Run(owner, "/liarsadmin ban Owner"), "can't ban yourself")
	h.Want(h.Run(owner, "/liarsadmin unban Ana"), "isn't banned")
	h.Want(h.Run(owner, "/liarsadmin unban Troll"), "may play here again")
	h.Want(h.Press(troll, "Join"), "Aboard: Ana, Troll")
}

func TestABannedPlayerLeavesTheDailysBestAndTheirCurrencyLeavesTheLedger(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	troll, ana := h.User("Troll"), h.User("Ana")
	h.Beat("stake:2 currency:insults", troll, ana)
	h.FinishDaily(troll)
	h.Want(h.FinishDaily(ana), "best here: Troll")

	h.Run(h.Manager(), "/liarsadmin ban Troll")
	h.Want(h.Run(ana, "/liarscard debts"), "2 tokens", "!insults")
	h.Want(h.Run(ana, "/liarscard daily"), "best here: Ana", "!Troll")
}
