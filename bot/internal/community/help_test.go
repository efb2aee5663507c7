package community_test

import (
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestTwoPeopleFinishASeriesFromTheHelpWithoutTyping(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Want(h.Run(ana, "/liarsbot help"), "[Open a table] [Practice] [Daily] [Start a Shuffle] [My games]")
	h.Press(ana, "Open a table")
	h.Run(ben, "/liarsbot help")
	h.Want(h.Press(ben, "Open a table"), "already has a table", "[Back to the table]")
	h.Press(ben, "Join")
	h.Press(ana, "Format", "series")
	h.Press(ana, "Deal")
	for range 4 {
		h.PlayRound(ana, ben)
		h.Pass(8 * time.Second)
	}
	h.Want(h.PlayRound(ana, ben), "The series is over")

	h.Want(h.Press(ana, "Practice"), "only Ana", "**Practice**")
	h.Want(h.Press(ana, "Daily"), "only Ana", "round 1 of 5")
	h.Want(h.Press(ana, "My games"), "no open games")
}

func TestTwoPeopleFinishAShuffleFromTheHelpWithoutTyping(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/liarsbot help")
	h.Want(h.Press(ana, "Start a Shuffle"), "Card 1 of 9", "[Swear]")
	h.Press(ben, "Red")
	h.Want(h.Press(ana, "Start a Shuffle"), "already in a Shuffle")
	h.PlayOut("", ana, ben)
	h.Want(h.Live().Content, "Success")

	// Ben has typed nothing at all.
	h.Press(ben, "Rules")
	h.Want(h.Press(ben, "All games"), "[Open a table]")
}
