package bot

import (
	"os"
	"testing"
	"time"

	"liarsbot/bot/internal/fakediscord"
)

// testdata/format-1 and the control ids below were made by the first release.
// They must keep working, so neither is ever edited or made again.
func TestTheFirstReleasesDataAndButtonsStillWork(t *testing.T) {
	h := newHarness(t)
	ana, ben, cleo := h.user("Ana"), h.user("Ben"), h.user("Cleo")
	channels := map[string]*fakediscord.Channel{}
	for _, name := range []string{"finished", "lobby", "match", "shuffle", "practice", "untold"} {
		channels[name] = h.addChannel(name)
		h.must(h.discord.Say(ana, channels[name], "an old message"))
	}
	for range 100 {
		h.discord.AddGuild() // moves new ids past the sample's
	}
	h.refused = []int{10008, 50005} // the old messages are not here to be edited
	old := func(u user, channel, control string) string {
		t.Helper()
		h.channel = channels[channel]
		return h.pressOld(u, "old", control)
	}

	h.stop()
	h.disk = nil
	h.must(os.CopyFS(h.cfg.DataDir, os.DirFS("testdata/format-1")))
	h.want(h.restart(time.Hour), "#untold", "Ana calls Ben a liar on **1 Low**")
	h.want(h.log.String(), "games=5", "!ERROR")
	h.wantRecords("Ana 1/1/0/0, Ana 2/0/2/0, Ben 1/0/1/0, Ben 2/2/0/0")
	h.want(h.run(ana, "/liarscard debts"), "Ana owes Ben 5 rum")

	h.want(old(cleo, "finished", "liarscard/1152921504665567232/6/review/"), "**Review**, from", "gave you")
	h.want(old(ana, "finished", "liarscard/1152921504665567232/6/rematch/"), "stake: 5 rum")
	h.want(h.press(ben, "Join"), "DM to Ana", "!DM to Ben")
	h.want(old(ben, "lobby", "liarscard/1152921504699121664/0/join/"), "1 hour a turn", "Aboard: Ana, Ben")
	h.want(old(ben, "match", "liarscard/1152921504703315968/7/hand/"), "for round 3", "Choose 2 to discard")
	h.want(old(cleo, "practice", "liarscard/1152921504812367872/2/bid/2 Mid"), "Cleo bids **2 Mid**", "Polly")
	h.want(old(ben, "shuffle", "shuffle/1152921504795590656/4/guess/red"), "It was A♦", "Ben saw through")
	h.want(h.pass(20*time.Hour), "Time for today's card", "Streak: 1 day")
}
