package posts_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestALobbyShowsItsDeadlineAndAJoinExtendsIt(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Want(h.Run(ana, "/liarscard start"), "closes in 30m0s")
	h.Pass(29 * time.Minute)
	h.Want(h.Press(ben, "Join"), "closes in 30m0s")
	h.Want(h.Pass(29*time.Minute), "!closed")
	h.Want(h.Pass(time.Minute), "Ana's Liar's Card lobby", "closed")

	h.Run(ana, "/shuffle draw cards:1")
	h.Press(ben, "Red")
	h.Want(h.Press(ana, "Rematch"), "closes in 168h")
	h.Want(h.Pass(167*time.Hour), "!closed")
	h.Want(h.Press(ben, "Join"), "Ben lies")
}

// The local Discord refuses a message that is too long, and any refusal fails the test.
func TestALobbyOfTwentyWithTheSameLongNameIsShown(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	var got string
	for seat := range 20 {
		twin := h.User(strings.Repeat("*", 32))
		h.Discord.Edit(func() { twin.Handle = fmt.Sprintf("%s%02d", strings.Repeat("_", 30), seat) })
		if seat == 0 {
			got = h.Run(twin, "/liarscard start")
		} else {
			got = h.Run(twin, "/liarscard join")
		}
	}
	h.Want(got, "_00)", "_19)", "[Deal]")
}
