package series_test

import (
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

// removals has each way in which a manager who is also a moderator can take Ana out of a series.
var removals = map[string]func(h *bottest.Harness, mod bottest.User) string{
	"kick": func(h *bottest.Harness, mod bottest.User) string { return h.Run(mod, "/liarscard kick Ana") },
	"ban":  func(h *bottest.Harness, mod bottest.User) string { return h.Run(mod, "/liarsadmin ban Ana") },
	"erase": func(h *bottest.Harness, mod bottest.User) string {
		h.Run(mod, "/liarsadmin erase Ana")
		return h.Press(mod, "Erase them")
	},
}

func forEveryRemoval(t *testing.T, test func(h *bottest.Harness, mod bottest.User, removeAna func() string)) {
	for name, remove := range removals {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := bottest.New(t, bottest.Paced)
			mod := h.Moderator()
			h.Discord.Edit(func() { mod.Manager = true })
			test(h, mod, func() string { return remove(h, mod) })
		})
	}
}

func TestAPlayerWhoRemovesAnotherBetweenRoundsEndsTheSeriesWithNoPlaces(t *testing.T) {
	t.Parallel()
	forEveryRemoval(t, func(h *bottest.Harness, mod bottest.User, removeAna func() string) {
		ana, ben := h.User("Ana"), h.User("Ben")
		h.Table("rounds:5", ben, ana, mod)
		h.WinRound(ana, mod)
		h.Want(h.Run(mod, "/liarscard stop"), "can't call it off", "!#games")

		// It makes no difference that both have sat out.
		h.Press(mod, "Leave")
		h.Press(ana, "Leave")
		h.Want(removeAna(), "Mod removed", "nobody takes a place", "[Rematch]", "!🥇")
		h.Want(h.Pass(10*time.Second), "!Round 2")
	})
}

func TestAPlayerWhoRemovesAnotherInARoundVoidsTheRoundAndTheSeries(t *testing.T) {
	t.Parallel()
	forEveryRemoval(t, func(h *bottest.Harness, mod bottest.User, removeAna func() string) {
		ana, ben := h.User("Ana"), h.User("Ben")
		h.Table("rounds:3", ana, ben, mod)
		h.Want(removeAna(), "counts for nothing")
		h.Crash()
		h.Want(h.Run(h.User("Cleo"), "/liarscard join"), "already dealt")

		h.Run(ben, "/liarscard bid 15 low")
		h.Want(h.Run(mod, "/liarscard call"), "nobody takes a place", "!🥇", "!🏆", "!+1")
		h.Want(h.Pass(10*time.Second), "!Round 2")
		h.WantRecords("")
	})
}

func TestALeaderWhoIsThrownOutTakesNoMedal(t *testing.T) {
	t.Parallel()
	forEveryRemoval(t, func(h *bottest.Harness, _ bottest.User, removeAna func() string) {
		ana, ben, cleo := h.User("Ana"), h.User("Ben"), h.User("Cleo")
		h.Table("rounds:2", cleo, ben, ana)
		h.WinRound(ben, ana)
		removeAna()
		h.Pass(10 * time.Second)
		h.WinRound(cleo, ben)

		ending := h.Live().Content
		h.Want(ending, "🥇 Ben 0", "🥈 Cleo −1", "!Ana")
	})
}

func TestAModeratorWhoIsNotPlayingCanStopASeriesWithItsPlaces(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Paced)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("rounds:5", ben, ana)
	h.WinRound(ana, ben)
	h.Want(h.Run(h.Moderator(), "/liarscard stop"), "stopped the series", "🥇 Ben +1")
}

func TestRemovingAPlayerWhoIsAlreadyOutVoidsTheRoundToo(t *testing.T) {
	t.Parallel()
	forEveryRemoval(t, func(h *bottest.Harness, mod bottest.User, removeAna func() string) {
		ana, ben := h.User("Ana"), h.User("Ben")
		h.Table("rounds:3 stake:3", ana, ben, mod)
		h.Run(ana, "/liarscard leave")
		removeAna()

		h.Run(ben, "/liarscard bid 15 low")
		h.Want(h.Run(mod, "/liarscard call"), "nobody takes a place", "!🏆", "!owe")
		h.WantRecords("")
	})
}

func TestComingsAndGoingsAreAnnouncedWithTheNextDeal(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben, cleo, dev := h.User("Ana"), h.User("Ben"), h.User("Cleo"), h.User("Dev")
	h.Want(h.Table("rounds:4 timer:1m", ana, ben, cleo), "!sits in")
	h.Pass(40 * time.Second)
	h.Want(h.Pass(20*time.Second), "Ben ran out of time", "**Join**, after any round, brings them back.")
	h.Want(h.PlayRound(ana, cleo), "Ben −1 (sitting out)")

	h.Press(dev, "Join")
	h.Crash()
	h.Want(h.Pass(8*time.Second), "Round 2 of 4", "Dev sits in.", "Ben sits out.")
	h.PlayRound(ana, cleo, dev)
	h.Want(h.Pass(8*time.Second), "Round 3 of 4", "!sits in", "!sits out")
	h.PlayRound(ana, cleo, dev)
	h.Press(ben, "Join")
	h.Want(h.Pass(8*time.Second), "Round 4 of 4", "Ben sits in.", "!sits out")

	h.Pass(40 * time.Second)
	h.Want(h.Pass(20*time.Second), "ran out of time", "!brings them back")
}
