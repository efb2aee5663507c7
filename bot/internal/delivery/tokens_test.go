package delivery_test

import (
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

func TestAComputerTakesAMomentAndCostsNoGlobalCall(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Paced)
	ana := h.User("Ana")
	h.Want(h.Table("computers:1", ana), "is thinking", "! bids")

	h.Discord.TakeCalls()
	h.Want(h.Pass(time.Second), "Polly 🤖 bids", "in 5m0s")
	if h.GlobalCalls() != 0 {
		t.Error("the computer's bid was a global call")
	}
}

func TestASlowPrivateReplyDoesNotHoldUpTheTable(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.Enter(h.Discord.AddPrivateChannel(fakediscord.GroupDM, "group"))
	ana, ben := h.Installer(), h.User("Ben")
	h.Run(ana, "/liarscard start")
	h.Press(ben, "Join")

	// The only follow-ups to the deal are the two hands, which Discord sits on until the test ends.
	var held atomic.Int32
	release := make(chan struct{})
	defer close(release)
	h.Discord.Intercept(func(c fakediscord.Call, w http.ResponseWriter, r *http.Request, discord http.Handler) {
		if bottest.IsFollowUp(c) {
			held.Add(1)
			<-release
		}
		discord.ServeHTTP(w, r)
	})
	click := func(u bottest.User, label string) {
		m := h.Showing(u, label)
		button, _ := bottest.Labelled(m, label)
		_, err := h.Discord.Click(u, m, button.ID)
		h.Must(err)
	}

	click(ana, "Deal")
	h.Await("both hands to be on their way", func() bool { return held.Load() == 2 })
	click(ben, "1 Low")
	h.Await("the bid to be posted", func() bool { return h.Offers("Liar!") })
	h.Want(h.Log.String(), "!cannot show a hand")
}
