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
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	h.Channel = h.Discord.DM(ana)
	h.Want(h.Run(ana, "/shuffle draw"), "`/shuffle solo`")
	h.Run(ana, "/shuffle solo decider cards:3")
	h.Run(ana, "/shuffle ritual 9")
	h.Run(ana, "/liarscard start computers:1 timer:1m")
	h.Want(h.Press(ana, "Deal"), "Your hand", "Time runs out", "!Card** in")
	h.Restart(0)
	h.Want(h.Pass(40*time.Second), "seconds left")
	h.Bot.Shards()[0].Tables.Clock.Heard(bottest.Epoch.Add(time.Hour))
	h.Want(h.Pass(20*time.Second), "ran out of time")
	h.Want(h.Pass(21*time.Hour), "Time for today's card")
	h.Want(h.FinishDaily(ana), "streak 1")
}

// playThroughDiskFaults plays two whole games while the disk fails at the chosen steps, and checks that no move is lost
// or made twice. If powerCut is set, the bot crashes after a failed move. The result is how many steps the disk took.
func playThroughDiskFaults(t *testing.T, fails func(step int) bool, powerCut bool) int {
	h := bottest.New(t, bottest.Stacked("2♥ 3♥"))
	ana, ben := h.User("Ana"), h.User("Ben")
	script := []struct {
		user    bottest.User
		command string
	}{
		{ana, "/liarscard start stake:7"},
		{ben, "/liarscard join"},
		{ana, "/liarscard deal"},
		{ben, "/liarscard bid 1 low"},
		{ana, "/liarscard bid 10 mid"},
		{ben, "/liarscard call"},
		{ana, "/shuffle draw cards:2"},
		{ben, "/shuffle guess red"},
		{ana, "/shuffle draw"},
		{ben, "/shuffle guess red"},
	}
	// These two private replies mean success. Any other private reply is a refusal.
	dropSuccesses := strings.NewReplacer("  only Ben\n    That's in.", "", "  only Ana\n    You drew", "")

	before := h.Disk.Steps()
	h.Disk.FailWhen(func(step int) bool { return fails(step - before) })
	for _, move := range script {
		got := h.Run(move.user, move.command)
		if strings.Contains(got, "the move was not made") {
			if powerCut {
				h.Crash()
			}
			got = h.Run(move.user, move.command)
		}
		h.WakeDue("the checkpoint")
		// If an acknowledged move had been lost, or a refused move kept, the bot would refuse this move.
		h.Want(dropSuccesses.Replace(got), "  #games", "!  only")
	}
	steps := h.Disk.Steps() - before

	h.Crash()
	h.WantRecords("Ana 1/0/1/0, Ana 1/0/1/0, Ben 1/1/0/0, Ben 1/1/0/0")
	h.Want(h.Run(ana, "/liarscard debts"), "Ana owes Ben 7 years")
	h.Run(ana, "/liarsbot forget")
	h.Press(ana, "Erase my records")
	h.Want(fmt.Sprint(h.Files("guilds")), "!"+ana.ID)
	if n := h.OpenGames(); n != 0 {
		t.Errorf("%d games are still in play", n)
	}
	return steps
}

// Every writing step of two whole games fails in turn: once on its own, and once as the start of a power cut.
func TestEveryDiskStepFails(t *testing.T) {
	t.Parallel()
	steps := playThroughDiskFaults(t, func(int) bool { return false }, false)
	t.Logf("%d steps", steps)
	for n := 1; n <= steps; n++ {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			t.Parallel()
			playThroughDiskFaults(t, func(step int) bool { return step == n }, false)
			playThroughDiskFaults(t, func(step int) bool { return step >= n }, true)
		})
	}
}

func TestOptionsPastTheirLimitsAreRefused(t *testing.T) {
	t.Parallel()
	o := bottest.NewOffline(t, bottest.OfflineWorld(storage.On(disktest.New())))
	commandByRefusal := map[string]chat.Interaction{
		"1 to 52":      bottest.Typed("shuffle draw", "cards", "53"),
		"A Shuffle is": bottest.Typed("shuffle solo", "role", "liar", "cards", "-1"),
		"1 to 100":     bottest.Typed("liarscard start", "decks", "101"),
		"seats 20":     bottest.Typed("liarscard start", "computers", "1000000000"),
	}
	for want, in := range commandByRefusal {
		reply, _ := o.Do(1, in)
		if !strings.Contains(reply.Content, want) || o.Tables.Count() > 0 {
			t.Errorf("%v: %s", in.Options, reply.Content)
		}
	}
}
