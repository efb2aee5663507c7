package delivery_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

func TestClosedDMs(t *testing.T) {
	h := bottest.New(t)
	h.ExpectedRefusals = []int{50007}
	bob, gabriel, alice := h.Trio()
	dan := h.User("Dan")
	h.Discord.Edit(func() { gabriel.ClosedDMs = true })
	h.Want(h.Table("format:match", bob, gabriel, alice, dan),
		"DM to Bob", "DM to Alice", "DM to Dan", "!DM to Gabriel", "@Gabriel, I can't DM you. Press **My hand**")
	h.Want(h.Press(gabriel, "My hand"), "only Gabriel", "Your hand")
	h.Press(gabriel, "1 Low")
	h.Want(h.Press(alice, "Liar!"), "DM to Bob", "!can't DM")
	if n := len(h.Discord.Refusals()); n != 1 {
		t.Errorf("Gabriel's DMs were tried %d times", n)
	}
}

func TestEachDMNamesItsGameAndLinksBack(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	for _, name := range []string{"deck", "hold"} {
		h.Channel = h.AddChannel(name)
		h.Want(h.Table("", ana, ben), "**Liar's Card** in #"+name)
		seen, _ := h.Discord.Seen(ana)
		if got, want := seen[len(seen)-1].Controls()[0].URL, fmt.Sprintf("https://discord.com/channels/%s/%s/%s", h.Guild, h.Channel.ID, h.Live().ID); got != want {
			t.Errorf("the link is %s, want %s", got, want)
		}
	}
	h.Press(ben, "1 Low")
	list := h.Run(ana, "/liarsbot games")
	h.Want(list, "#hold. **It's your move.**", "#deck. Waiting for Ben.")
	if strings.Index(list, "#hold") > strings.Index(list, "#deck") {
		t.Errorf("the game that is waiting is not first:\n%s", list)
	}
}

func TestASlowDMDelaysNothing(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/liarscard start")
	h.Press(ben, "Join")
	release := make(chan struct{})
	h.Discord.Intercept(func(c fakediscord.Call, w http.ResponseWriter, r *http.Request, discord http.Handler) {
		if c.Route == "/users/@me/channels" {
			<-release
		}
		discord.ServeHTTP(w, r)
	})
	for i, label := range []string{"Deal", "1 Low"} {
		c, _ := bottest.Labelled(h.Live(), label)
		_, err := h.Discord.Click([]bottest.User{ana, ben}[i], h.Live(), c.ID)
		h.Must(err)
		h.Await("the next move", func() bool { return h.Offers([]string{"1 Low", "Liar!"}[i]) })
	}
	h.Want(h.Transcribe("with the DMs stuck"), "Ben bids", "!DM to")
	close(release)
	if got := h.WakeDue("once they are free"); strings.Count(got, "DM to") != 2 {
		t.Errorf("got:\n%s", got)
	}
}

func TestAHandThatIsReplacedWhileItWaitsIsDropped(t *testing.T) {
	h := bottest.New(t, func(_ *bottest.Harness, opts *fakediscord.Options) { opts.LimitWindow = 2 * time.Second })
	ana, ben := h.User("Ana"), h.User("Ben")
	for range 5 { // which is all that her DM channel takes
		h.Run(ana, "/shuffle draw")
		h.Press(ben, "Red")
	}
	for _, u := range []bottest.User{ana, ben, ana, ben, ana} {
		m := h.Live()
		c, _ := bottest.Labelled(m, map[bottest.User]string{ana: "Draw", ben: "Red"}[u])
		_, err := h.Discord.Click(u, m, c.ID)
		h.Must(err)
		h.Await("the move", func() bool { return h.Live().ID > m.ID })
	}
	if got := h.WakeDue("once the channel is free"); strings.Count(got, "DM to Ana") != 1 || !strings.Contains(got[strings.Index(got, "DM to")+1:], "You drew "+bottest.CardPattern.FindString(h.Press(ana, "My card"))) {
		t.Errorf("got:\n%s", got)
	}
}

func TestSendingThatIsOffForNowIsTriedAgain(t *testing.T) {
	for _, code := range []int{40003, 40004, 40006} {
		h := bottest.New(t, func(h *bottest.Harness, _ *fakediscord.Options) { h.World.Pace.Rest = time.Millisecond })
		h.ExpectedRefusals = []int{code}
		h.Discord.Fail(fakediscord.Fault{Route: "/users/", Times: 4, Refusal: fakediscord.Refusal{Status: http.StatusForbidden, Code: code}})
		h.Want(h.Run(h.User("Ana"), "/shuffle draw"), "!DM")
		h.Want(h.Pass(10*time.Second), "DM to Ana")
	}
}

func TestADMThatFailsForANewReasonIsLogged(t *testing.T) {
	h := bottest.New(t)
	h.ExpectedRefusals = []int{59999}
	h.Discord.Fail(fakediscord.Fault{Route: "/users/", Times: 1, Refusal: fakediscord.Refusal{Status: http.StatusBadRequest, Code: 59999, Why: "Something new"}})
	h.Want(h.Run(h.User("Ana"), "/shuffle draw"), "can't DM you")
	h.Want(h.Log.String(), "59999: Something new")
}
