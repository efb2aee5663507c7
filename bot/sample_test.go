package bot

import (
	"os"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

// testdata/format-1 and the control ids below were made by the first release.
// They must keep working, so neither is ever edited or made again.
func TestTheFirstReleasesDataAndButtonsStillWork(t *testing.T) {
	h := bottest.New(t)
	ana, ben, cleo := h.User("Ana"), h.User("Ben"), h.User("Cleo")
	channels := map[string]*fakediscord.Channel{}
	for _, name := range []string{"finished", "lobby", "match", "shuffle", "practice", "untold"} {
		channels[name] = h.AddChannel(name)
		h.Must(h.Discord.Say(ana, channels[name], "an old message"))
	}
	for range 100 {
		h.Discord.AddGuild() // moves new ids past the sample's
	}
	h.ExpectedRefusals = []int{10008, 50005} // the old messages are not here to be edited
	old := func(u bottest.User, channel, control string) string {
		t.Helper()
		h.Channel = channels[channel]
		return h.PressOld(u, "old", control)
	}

	h.Stop()
	h.Disk = nil
	h.Must(os.CopyFS(h.Config.DataDir, os.DirFS("testdata/format-1")))
	h.Want(h.Restart(time.Hour), "#untold", "Ana calls Ben a liar on **1 Low**")
	h.Want(h.Log.String(), "games=5", "!ERROR")
	h.WantRecords("Ana 1/1/0/0, Ana 2/0/2/0, Ben 1/0/1/0, Ben 2/2/0/0")
	h.Want(h.Run(ana, "/liarscard debts"), "Ana owes Ben 5 rum")

	h.Want(old(cleo, "finished", "liarscard/1152921504665567232/6/review/"), "**Review**, from", "gave you")
	h.Want(old(ana, "finished", "liarscard/1152921504665567232/6/rematch/"), "stake: 5 rum")
	h.Want(h.Press(ben, "Join"), "DM to Ana", "!DM to Ben")
	h.Want(old(ben, "lobby", "liarscard/1152921504699121664/0/join/"), "1 hour a turn", "Aboard: Ana, Ben")
	h.Want(old(ben, "match", "liarscard/1152921504703315968/7/hand/"), "for round 3", "Choose 2 to discard")
	h.Want(old(cleo, "practice", "liarscard/1152921504812367872/2/bid/2 Mid"), "Cleo bids **2 Mid**", "Polly")
	h.Want(old(ben, "shuffle", "shuffle/1152921504795590656/4/guess/red"), "It was A♦", "Ben saw through")
	h.Want(h.Pass(20*time.Hour), "Time for today's card", "Streak: 1 day")
}
