package bot_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/chat"
	"liarsbot/internal/disk/disktest"
	"liarsbot/storage"
)

func TestTheBotsOwnDMHasSoloGamesWithTimers(t *testing.T) {
	h := bottest.New(t)
	ana := h.User("Ana")
	h.Channel = h.Discord.DM(ana)
	h.Want(h.Run(ana, "/shuffle draw"), "`/shuffle solo`")
	h.Run(ana, "/shuffle solo decider cards:3")
	h.Run(ana, "/shuffle ritual 9")
	h.Run(ana, "/liarscard start computers:1 timer:1m")
	h.Want(h.Press(ana, "Deal"), "Your hand", "Time runs out", "!Back to the table")
	h.Restart(0)
	h.Want(h.Pass(40*time.Second), "seconds left")
	h.Bot.Shards()[0].Tables.Clock.Heard(bottest.Epoch.Add(time.Hour))
	h.Want(h.Pass(20*time.Second), "ran out of time")
	h.Want(h.Pass(21*time.Hour), "Time for today's card")
	h.Want(h.FinishDaily(ana), "streak 1")
}

// Every writing step of two whole games fails in turn: once on its own, and
// once as the start of a power cut.
func TestEveryDiskStepFails(t *testing.T) {
	script := []string{
		"A /liarscard start stake:7", "B /liarscard join", "A /liarscard deal", "B /liarscard bid 1 low", "A /liarscard bid 10 mid", "B /liarscard call",
		"A /shuffle draw cards:2", "B /shuffle guess red", "A /shuffle draw", "B /shuffle guess red",
	}
	play := func(t *testing.T, fails func(step int) bool, powerCut bool) (steps int) {
		h := bottest.New(t, bottest.Stacked("2♥ 3♥"))
		users := map[string]bottest.User{"A": h.User("Ana"), "B": h.User("Ben")}
		before := h.Disk.Steps()
		h.Disk.FailWhen(func(step int) bool { return fails(step - before) })
		for _, line := range script {
			got := h.Run(users[line[:1]], line[2:])
			if strings.Contains(got, "the move was not made") {
				if powerCut {
					h.Crash()
				}
				got = h.Run(users[line[:1]], line[2:])
			}
			h.WakeDue("the checkpoint")
			// Had an acknowledged move been lost, or a refused one kept, this one would be out of place.
			h.Want(strings.NewReplacer("  only Ben\n    Done.", "", "  only Ana\n    You drew", "").Replace(got), "  #games", "!  only")
		}
		steps = h.Disk.Steps() - before
		h.Crash()
		h.WantRecords("Ana 1/0/1/0, Ana 1/0/1/0, Ben 1/1/0/0, Ben 1/1/0/0")
		h.Want(h.Run(users["A"], "/liarscard debts"), "Ana owes Ben 7 years")
		h.Run(users["A"], "/liarsbot forget")
		h.Press(users["A"], "Erase my records")
		h.Want(fmt.Sprint(h.Files("guilds")), "!"+users["A"].ID)
		if n := h.OpenGames(); n != 0 {
			t.Errorf("%d games are still in play", n)
		}
		return steps
	}
	steps := play(t, func(int) bool { return false }, false)
	t.Logf("%d steps", steps)
	for n := 1; n <= steps; n++ {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			t.Parallel()
			play(t, func(step int) bool { return step == n }, false)
			play(t, func(step int) bool { return step >= n }, true)
		})
	}
}

func TestOptionsPastTheirLimitsAreRefused(t *testing.T) {
	o := bottest.NewOffline(t, bottest.OfflineWorld(storage.On(disktest.New())))
	for want, in := range map[string]chat.Interaction{
		"1 to 52": bottest.Typed("shuffle draw", "cards", "53"), "A Shuffle is": bottest.Typed("shuffle solo", "role", "liar", "cards", "-1"),
		"1 to 100": bottest.Typed("liarscard start", "decks", "101"), "seats 20": bottest.Typed("liarscard start", "computers", "1000000000"),
	} {
		if reply, _ := o.Do(1, in); !strings.Contains(reply.Content, want) || o.Tables.Count() > 0 {
			t.Errorf("%v: %s", in.Options, reply.Content)
		}
	}
}
