package series_test

import (
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestBetweenRoundsNoRefusalSaysThatTheGameIsOver(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Paced)
	ana, ben, cleo := h.User("Ana"), h.User("Ben"), h.User("Cleo")
	h.Table("rounds:3", ana, ben)
	h.WinRound(ben, ana)

	for _, refusal := range []string{h.Press(ana, "Join"), h.Press(cleo, "Leave"), h.Run(ana, "/liarscard deal")} {
		h.Want(refusal, "The next is dealt in a moment", "!game is over")
	}
}

func TestEveryoneOnThePodiumIsPartOfTheRematch(t *testing.T) {
	t.Parallel()
	for _, asker := range []string{"Ana", "Cleo"} {
		t.Run(asker, func(t *testing.T) {
			t.Parallel()
			h := bottest.New(t, bottest.Paced)
			ana, ben, cleo, dev := h.User("Ana"), h.User("Ben"), h.User("Cleo"), h.User("Dev")
			h.Table("rounds:2", ana, ben, cleo)
			h.WinRound(ben, cleo)
			h.Press(cleo, "Leave")
			h.Press(dev, "Join")
			h.Press(dev, "Leave")
			h.Pass(10 * time.Second)
			h.Want(h.PlayRound(ana, ben), "Cleo +1")
			h.Restart(0)

			h.Want(h.Press(dev, "Rematch"), "Only that game's players")
			if asker == "Cleo" {
				h.Want(h.Press(cleo, "Rematch"), "Aboard: Cleo", "@Ana", "@Ben", "!Dev")
			} else {
				h.Want(h.Press(ana, "Rematch"), "Aboard: Ana", "@Cleo", "@Ben", "!Dev")
			}
		})
	}
}
