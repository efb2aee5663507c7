package liarscard_test

import (
	"strings"
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestHintsAreForYourOwnTurnInPractice(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/liarscard start computers:1")
	h.Run(ana, "/liarscard deal")

	hint := h.Press(ana, "Hint")
	h.Want(hint, "!#games")
	chances := bottest.Numbers(`\*\* (\d+)%`, hint)
	if len(chances) != 3 {
		t.Errorf("want the chances of three moves, got:\n%s", hint)
	}
	h.Want(h.Press(ben, "Hint"), "your own turn", "!%")
	h.Run(ana, "/liarscard leave")

	// A ranked game has no Hint button, and refuses a press of a button with the id that Hint would have.
	h.Want(h.Table("", ana, ben), "![Hint]")
	hand, _ := bottest.Labelled(h.Live(), "My hand")
	hintID := strings.Replace(hand.ID, "/hand/", "/hint/", 1)
	h.Want(h.PressOld(ben, "Hint", hintID), "only for games with computers", "!%")
}
