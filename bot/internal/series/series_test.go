package series_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot"
	"liarsbot/bot/internal/bottest"
)

func TestOnlyThoseWhoWereDealtARoundArePlaced(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Paced)
	ana, ben, cleo, dev := h.User("Ana"), h.User("Ben"), h.User("Cleo"), h.User("Dev")
	h.Table("rounds:2", ana, ben)
	h.WinRound(ben, ana)
	h.Press(cleo, "Join")
	h.Press(cleo, "Leave")
	h.Press(dev, "Join")
	h.Pass(10 * time.Second)
	h.Run(ana, "/liarscard bid 15 low")
	h.Want(h.Run(dev, "/liarscard call"), "series is over", "🥇 Dev +1", "!Cleo")
}

func TestClosedDMsAreMentionedOnceInASeries(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.ExpectedRefusals = []int{50007}
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Discord.Edit(func() { ben.ClosedDMs = true })
	h.Table("rounds:3", ana, ben)
	h.WinRound(ben, ana)
	h.Pass(10 * time.Second)
	story := h.Transcript.String()
	if strings.Count(story, "can't DM") != 1 || !strings.Contains(story, "Round 2 of 3") {
		t.Error(story)
	}
}

func TestLeavingASeriesSaysWhatItCosts(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Paced)
	bob, gabriel, alice := h.Trio()
	h.Table("rounds:2", bob, gabriel, alice)
	h.Press(bob, "My hand")
	h.Press(alice, "My hand")
	bobs, alices := h.Showing(bob, "Leave"), h.Showing(alice, "Leave")
	h.WinRound(gabriel, alice)
	reveal := h.Live()
	h.Want(h.Run(bob, "/liarsbot games"), "Between rounds")
	h.Want(h.PressOn(bob, bobs, "Leave"), "You sit out from round 2", "!loss")
	h.Pass(10 * time.Second)
	h.Want(h.PressOn(gabriel, reveal, "Leave"), "last round", "!round 3")
	h.Want(h.PressOn(alice, alices, "Leave"), "It counts as a loss")
	h.Want(h.Press(alice, "Yes, leave"), "Gabriel wins")
}

func TestTenRoundsAmongSixTakeSevenPressesAndSurviveAKillAnywhere(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Paced)
	var users []bottest.User
	for _, name := range []string{"A", "B", "C", "D", "E", "F"} {
		users = append(users, h.User(name))
	}
	h.Table("rounds:10", users...) // start, five joins and the deal
	for round := 1; round <= 10; round++ {
		h.PlayRound(users...)
		// The power fails one step further into each round's dealing of the next.
		at := h.Disk.Steps() + 2*round
		h.Disk.FailWhen(func(step int) bool { return step >= at })
		h.Pass(8 * time.Second)
		h.Crash()
		h.Pass(8 * time.Second)
		h.Pass(10 * time.Second)
	}
	story, deals := h.Transcript.String(), map[string]bool{}
	for _, proof := range h.Proofs(users[0]) {
		deal, err := bot.Verify(proof)
		h.Must(err)
		h.Want(story, strings.Fields(deal)[1][:32]+"`") // its fingerprint
		deals[deal] = true
	}
	played := h.Tallies().Players[0].Played
	if len(deals) != 10 || played != 10 || h.OpenGames() != 0 {
		t.Errorf("%d deals, %d games counted and %d open", len(deals), played, h.OpenGames())
	}
}

func TestASeriesEndsEarlyWithoutTwoPlayers(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Paced)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("rounds:5 timer:1m", ana, ben)
	h.Pass(40 * time.Second)
	h.Want(h.Pass(20*time.Second), "Ben ran out of time", "Ana +1 · Ben −1")
	h.Want(h.Run(ben, "/liarscard join"), "from round 2")
	h.Want(h.Pass(8*time.Second), "Round 2")
	h.Run(ben, "/liarsbot forget")
	h.Press(ben, "Erase my records")
	h.Want(h.Pass(8*time.Second), "The series is over", "Ana +2")
	h.Want(fmt.Sprint(h.Files("guilds")), "!"+ben.ID)
	if h.OpenGames() != 0 {
		t.Error("a game is still open")
	}
}

func TestAKickHoldsForEveryLaterRoundOfASeries(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Paced)
	mod, ana, ben, troll := h.Moderator(), h.User("Ana"), h.User("Ben"), h.User("Troll")
	h.Table("rounds:4", ana, ben, troll)
	h.Run(mod, "/liarscard kick Troll")

	for _, next := range []string{"Round 2 of 4", "Round 3 of 4"} {
		h.PlayRound(ana, ben)
		h.Want(h.Press(troll, "Join"), "You were removed")
		h.Want(h.Pass(8*time.Second), next, "!DM to Troll")
		h.Want(h.Run(troll, "/liarscard join"), "You were removed")
	}
}
