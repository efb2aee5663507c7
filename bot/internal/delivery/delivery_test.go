package delivery_test

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

func TestWhatWasSavedIsShownAfterACrash(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/liarscard start")
	h.Press(ben, "Join")
	h.Outage(bottest.IsPost)
	h.Want(h.Press(ana, "Deal"), "!dealt", "!DM to")
	for range 10 {
		h.Pass(10 * time.Minute)
	}
	h.Discord.Intercept(nil)
	h.Want(h.Crash(), "@Ben opens: 10 cards on the table.\n    -# Time runs out in 5m0s", "DM to Ana", "DM to Ben")
	h.Pass(time.Minute)
	if again := h.Crash(); again != "" {
		t.Errorf("a later crash repeated:\n%s", again)
	}
}

func TestRetriedPostsAndDMsArriveOnce(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	var posts atomic.Int32
	h.Discord.Intercept(func(c fakediscord.Call, w http.ResponseWriter, r *http.Request, discord http.Handler) {
		if bottest.IsChannelPost(c) && posts.Add(1) <= 2 {
			bottest.DropAnswer(r, discord)
		}
		discord.ServeHTTP(w, r)
	})
	got := h.Table("", ana, ben)
	posts.Store(0)
	if got += h.Pass(4 * time.Minute); strings.Count(got, "DM to") != 2 || strings.Count(got, "⏳") != 1 || posts.Load() != 3 {
		t.Errorf("after %d posts:\n%s", posts.Load(), got)
	}
}

func lockThread(h *bottest.Harness, locked bool) {
	h.Discord.Edit(func() { h.Channel.Locked = locked })
}

func TestALockedThreadIsTriedOnceADayForAMonth(t *testing.T) {
	h := bottest.New(t)
	h.ExpectedRefusals = []int{160005}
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
	h := bottest.New(t)
	h.ExpectedRefusals = []int{160005}
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	h.Run(ana, "/shuffle draw")
	h.Run(ana, "/shuffle ritual 12:05")
	h.Pass(4 * time.Minute)
	lockThread(h, true)
	h.Pass(time.Minute)
	lockThread(h, false)
	if got := h.Pass(48*time.Hour) + h.Pass(time.Minute); strings.Count(got, "🕯️") != 1 || !strings.Contains(got, "Ana wins") {
		t.Errorf("got:\n%s", got)
	}
}

func TestFourWhoHavePlayedBeforeCostFourGlobalCalls(t *testing.T) {
	h := bottest.New(t)
	users := []bottest.User{h.User("Ana"), h.User("Ben"), h.User("Cleo"), h.User("Dev")}
	for _, want := range []int{8, 4} {
		h.Restart(time.Hour)
		h.Discord.TakeCalls()
		h.Table("", users...)
		if h.PlayOut("3", users...); h.GlobalCalls() != want {
			t.Errorf("the game did not take %d global calls", want)
		}
	}
}
