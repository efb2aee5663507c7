package bot

import (
	"strings"
	"testing"
	"time"
)

// winRound has the opener overbid, and be called.
func (h *harness) winRound(opener, caller user) {
	h.t.Helper()
	h.run(opener, "/liarscard bid 10 low")
	h.run(caller, "/liarscard call")
}

func TestAuthorityInASeriesIsNamedAndWinsNothing(t *testing.T) {
	h := newHarness(t, paced)
	mod, ana, ben := h.moderator(), h.user("Ana"), h.user("Ben")
	h.table("rounds:5", ben, ana, mod)
	h.winRound(ana, mod)
	h.want(h.run(mod, "/liarscard stop"), "can't call it off", "!#games")
	h.want(h.run(mod, "/liarscard kick Ana"), "#games", "Mod removed Ana")
	h.press(mod, "Leave")
	h.want(h.run(mod, "/liarscard stop"), "can't call it off")
	other := h.moderator()
	h.want(h.run(other, "/liarscard stop"), "stopped the series", "🥇")
}

func TestOnlyThoseWhoWereDealtARoundArePlaced(t *testing.T) {
	h := newHarness(t, paced)
	ana, ben, cleo, dev := h.user("Ana"), h.user("Ben"), h.user("Cleo"), h.user("Dev")
	h.table("rounds:2", ana, ben)
	h.winRound(ben, ana)
	h.press(cleo, "Join")
	h.press(cleo, "Leave")
	h.press(dev, "Join")
	h.pass(10 * time.Second)
	h.run(ana, "/liarscard bid 15 low")
	h.want(h.run(dev, "/liarscard call"), "series is over", "🥇 Dev +1", "!Cleo")
}

func TestClosedDMsAreMentionedOnceInASeries(t *testing.T) {
	h := newHarness(t)
	h.refused = []int{50007}
	ana, ben := h.user("Ana"), h.user("Ben")
	h.discord.Edit(func() { ben.ClosedDMs = true })
	h.table("rounds:3", ana, ben)
	h.winRound(ben, ana)
	h.pass(10 * time.Second)
	if story := h.transcript.String(); strings.Count(story, "can't DM") != 1 || !strings.Contains(story, "Round 2 of 3") {
		t.Error(story)
	}
}

func TestLeavingASeriesSaysWhatItCosts(t *testing.T) {
	h := newHarness(t, paced)
	bob, gabriel, alice := h.trio()
	h.table("rounds:2", bob, gabriel, alice)
	h.press(bob, "My hand")
	h.press(alice, "My hand")
	bobs, alices := h.showing(bob, "Leave"), h.showing(alice, "Leave")
	h.winRound(gabriel, alice)
	reveal := h.live()
	h.want(h.run(bob, "/liarsbot games"), "Between rounds")
	h.want(h.pressOn(bob, bobs, "Leave"), "You sit out from round 2", "!loss")
	h.pass(10 * time.Second)
	h.want(h.pressOn(gabriel, reveal, "Leave"), "last round", "!round 3")
	h.want(h.pressOn(alice, alices, "Leave"), "It counts as a loss")
	h.want(h.press(alice, "Yes, leave"), "Gabriel wins")
}
