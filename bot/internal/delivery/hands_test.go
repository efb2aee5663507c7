package delivery_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

func TestAPlayerWithClosedDMsIsToldOnceAndNotTriedAgain(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.ExpectedRefusals = []int{codeCannotDM}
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

func TestASlowDMDelaysNothing(t *testing.T) {
	t.Parallel()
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

	clickAndAwait := func(u bottest.User, label, nextLabel string) {
		button, _ := bottest.Labelled(h.Live(), label)
		_, err := h.Discord.Click(u, h.Live(), button.ID)
		h.Must(err)
		h.Await("the next move", func() bool { return h.Offers(nextLabel) })
	}
	clickAndAwait(ana, "Deal", "1 Low")
	clickAndAwait(ben, "1 Low", "Liar!")
	h.Want(h.Transcribe("with the DMs stuck"), "Ben bids", "!DM to")

	close(release)
	if got := h.WakeDue("once they are free"); strings.Count(got, "DM to") != 2 {
		t.Errorf("got:\n%s", got)
	}
}

func TestAHandThatIsReplacedWhileItWaitsIsDropped(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, func(_ *bottest.Harness, opts *fakediscord.Options) { opts.LimitWindow = 2 * time.Second })
	ana, ben := h.User("Ana"), h.User("Ben")

	// Five DMs use up the rate limit of Ana's DM channel, so that her next hands must wait.
	for range 5 {
		h.Run(ana, "/shuffle draw")
		h.Press(ben, "Red")
	}

	clickAndAwait := func(u bottest.User, label string) {
		clicked := h.Live()
		button, _ := bottest.Labelled(clicked, label)
		_, err := h.Discord.Click(u, clicked, button.ID)
		h.Must(err)
		h.Await("the move", func() bool { return h.Live().ID > clicked.ID })
	}
	for range 2 {
		clickAndAwait(ana, "Draw")
		clickAndAwait(ben, "Red")
	}
	clickAndAwait(ana, "Draw")

	got := h.WakeDue("once the channel is free")
	if n := strings.Count(got, "DM to Ana"); n != 1 {
		t.Fatalf("Ana got %d DMs, want 1:\n%s", n, got)
	}
	_, dm, _ := strings.Cut(got, "DM to Ana")
	newestCard := bottest.CardPattern.FindString(h.Press(ana, "My card"))
	h.Want(dm, "You drew "+newestCard)
}

// failToOpenDMs makes Discord refuse the next few calls that open a DM channel.
func failToOpenDMs(h *bottest.Harness, times int, refusal fakediscord.Refusal) {
	h.ExpectedRefusals = []int{refusal.Code}
	h.Discord.Fail(fakediscord.Fault{Route: "/users/", Times: times, Refusal: refusal})
}

func TestSendingThatIsOffForNowIsTriedAgain(t *testing.T) {
	t.Parallel()
	restBriefly := func(h *bottest.Harness, _ *fakediscord.Options) { h.World.Pace.Rest = time.Millisecond }
	for _, code := range []int{codeOpeningDMsTooFast, codeSendingSwitchedOff, codeFeatureSwitchedOff} {
		h := bottest.New(t, restBriefly)
		failToOpenDMs(h, 4, fakediscord.Refusal{Status: http.StatusForbidden, Code: code})
		h.Want(h.Run(h.User("Ana"), "/shuffle draw"), "!DM")
		h.Want(h.Pass(10*time.Second), "DM to Ana")
	}
}

func TestADMThatFailsForANewReasonIsLogged(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	failToOpenDMs(h, 1, fakediscord.Refusal{Status: http.StatusBadRequest, Code: 59999, Why: "Something new"})
	h.Want(h.Run(h.User("Ana"), "/shuffle draw"), "can't DM you")
	h.Want(h.Log.String(), "59999: Something new")
}
