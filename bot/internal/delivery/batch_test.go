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

func TestAFilteredPostIsSimplifiedOrSkipped(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.ExpectedRefusals = []int{codeBlockedByAutoMod}
	ana, ben := h.User("Ana"), h.User("Scoundrel")
	h.Table("", ana, ben)

	h.Discord.Filter("Scoundrel")
	h.Want(h.Press(ben, "1 Low"), "Seat 2 bids **1 Low**", "@Ana, your move", "[Liar!]")

	h.Discord.Filter("bids")
	h.Want(h.Press(ana, "2 Low"), "can't post the details", "pings Scoundrel", "[Liar!]")

	h.Discord.Filter("It was")
	h.Run(ana, "/shuffle solo decider")
	h.Want(h.Press(ana, "Red"), "Card 2 of", "[Red]")
}

func TestRepeatsAfterACrashKeepTheirOrder(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	h.Run(ana, "/shuffle solo decider")

	// The reveal goes as the answer, and the next claim as a post with a nonce.
	h.Outage(bottest.IsFollowUp)
	h.Press(ana, "Red")
	h.Discord.Intercept(nil)

	again := h.Crash()
	reveal := strings.Index(again, "It was")
	claim := strings.Index(again, "Card 2 of 52")
	if reveal < 0 || claim < reveal {
		t.Errorf("got:\n%s", again)
	}
	h.WantOneLiveMessage()
}

func lockThread(h *bottest.Harness, locked bool) {
	h.Discord.Edit(func() { h.Channel.Locked = locked })
}

func TestALockedThreadIsTriedOnceADayForAMonth(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.ExpectedRefusals = []int{codeThreadLocked}
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)

	lockThread(h, true)
	for range 20 {
		h.Pass(time.Hour)
	}
	if n := len(h.Discord.Refusals()); n != 1 {
		t.Errorf("%d posts were tried", n)
	}

	lockThread(h, false)
	h.Want(h.Press(ben, "1 Low"), "Ben bids", "!ran out", "!⏳")

	lockThread(h, true)
	h.Pass(5 * time.Minute)
	h.Pass(29 * 24 * time.Hour)
	h.Want(h.Run(ana, "/liarsbot games"), "your move")
	h.Pass(24 * time.Hour)
	h.Want(h.Run(ana, "/liarsbot games"), "no open games")
}

func TestARefusedEndingOrNudgeComesTheNextDay(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.ExpectedRefusals = []int{codeThreadLocked}
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	h.Run(ana, "/shuffle draw")
	h.Run(ana, "/shuffle ritual 12:05")
	h.Pass(4 * time.Minute)
	lockThread(h, true)
	h.Pass(time.Minute)
	lockThread(h, false)

	got := h.Pass(48*time.Hour) + h.Pass(time.Minute)
	if strings.Count(got, "🕯️") != 1 || !strings.Contains(got, "Ana wins") {
		t.Errorf("got:\n%s", got)
	}
}

func TestAPlayerWhoBlocksTheBotIsTriedOnceADayForAMonth(t *testing.T) {
	t.Parallel()
	const noSharedServer = 50278
	for _, code := range []int{bottest.DMsClosed, noSharedServer} {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			t.Parallel()
			h := bottest.New(t)
			h.ExpectedRefusals = []int{code}
			ana := h.User("Ana")
			h.Enter(h.Discord.DM(ana))
			h.Table("computers:1 timer:1h", ana)

			refusal := fakediscord.Refusal{Status: http.StatusForbidden, Code: code}
			h.Discord.Fail(fakediscord.Fault{Route: "/messages", Times: 9999, Refusal: refusal})
			for range 40 * 4 {
				h.Pass(6 * time.Hour)
			}
			if n := len(h.Discord.Refusals()); n != 31 {
				t.Errorf("%d calls were refused, want the first and one a day for 30 days", n)
			}
			if n := h.OpenGames(); n != 0 {
				t.Errorf("%d games are open", n)
			}
		})
	}
}

func TestAFollowUpThatMustWaitIsPostedByChannel(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	h.Run(ana, "/shuffle solo decider")
	h.Discord.Intercept(func(c fakediscord.Call, w http.ResponseWriter, r *http.Request, discord http.Handler) {
		if bottest.IsFollowUp(c) {
			http.Error(w, `{"retry_after": 0.01}`, http.StatusTooManyRequests)
			return
		}
		discord.ServeHTTP(w, r)
	})

	h.Discord.TakeCalls()
	h.Want(h.Press(ana, "Red"), "It was", "Card 2 of")
	followUps := 0
	for _, call := range h.Discord.TakeCalls() {
		if bottest.IsFollowUp(call) {
			followUps++
		}
	}
	if followUps != 1 {
		t.Errorf("the follow-up was tried %d times, want once", followUps)
	}
}
