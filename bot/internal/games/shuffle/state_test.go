package shuffle_test

import (
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestARestartBetweenADrawAndALateGuess(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Stacked("7♦"))
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/shuffle draw")

	got := h.Restart(3 * 24 * time.Hour)
	if got != "" {
		t.Errorf("the restart said:\n%s", got)
	}
	h.Want(h.Press(ana, "My card"), "You drew 7♦")
	h.Want(h.Press(ben, "Black"), "It was 7♦", "Ana fooled Ben")
}
