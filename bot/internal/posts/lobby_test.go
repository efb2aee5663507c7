package posts_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

func TestAnUnseenLobbyStillShowsItsFingerprint(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	h.Run(ana, "/liarscard leave")
	h.Outage(func(fakediscord.Call) bool { return true })
	rematch, _ := bottest.Labelled(h.Live(), "Rematch")
	_, err := h.Discord.Click(ana, h.Live(), rematch.ID)
	h.Must(err)
	h.Await("the lobby", func() bool { return strings.Contains(h.Log.String(), "cannot post") })
	h.Discord.Intercept(nil)
	h.Want(h.Press(ben, "Rematch"), "Deal fingerprint", "Ben dealt")
}

func TestALobbyShowsItsDeadlineAndAJoinExtendsIt(t *testing.T) {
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

// The local Discord refuses whatever is too long.
func TestALobbyOfTwentyLongTwinsIsShown(t *testing.T) {
	h := bottest.New(t)
	var got string
	for seat := range 20 {
		twin := h.User(strings.Repeat("*", 32))
		h.Discord.Edit(func() { twin.Handle = fmt.Sprintf("%s%02d", strings.Repeat("_", 30), seat) })
		got = h.Run(twin, []string{"/liarscard start", "/liarscard join"}[min(seat, 1)])
	}
	h.Want(got, "_00)", "_19)", "[Deal]")
}
