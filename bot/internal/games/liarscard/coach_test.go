package liarscard_test

import (
	"strings"
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestHintsAreForYourOwnTurnInPractice(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/liarscard start computers:1")
	h.Run(ana, "/liarscard deal")
	if got := h.Press(ana, "Hint"); len(bottest.Numbers(`: (\d+)%`, got)) != 3 || strings.Contains(got, "#games") {
		t.Errorf("the hint is:\n%s", got)
	}
	h.Want(h.Press(ben, "Hint"), "your own turn", "!%")
	h.Run(ana, "/liarscard leave")

	h.Want(h.Table("", ana, ben), "![Hint]")
	hand, _ := bottest.Labelled(h.Live(), "My hand")
	h.Want(h.PressOld(ben, "Hint", strings.Replace(hand.ID, "/hand/", "/hint/", 1)), "Hints are for practice", "!%")
}
