package bot

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/fakediscord"
)

func TestABidIsItsClicksAnswerWhileTheOldButtonsTokenLives(t *testing.T) {
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	h.Table("timer:off", bob, gabriel, alice)
	const answer, webhook = "POST /interactions/{interaction_id}/{interaction_token}/callback", " /webhooks/{webhook_id}/{webhook_token}"
	for _, step := range []struct {
		before func()
		second string
	}{
		{func() {}, "PATCH" + webhook + "/messages/@original"},
		{func() { h.Pass(15 * time.Minute) }, "POST" + webhook},
		{func() {}, "PATCH" + webhook + "/messages/{message_id}"},
		{func() { h.Restart(0) }, "POST" + webhook},
	} {
		step.before()
		h.Discord.TakeCalls()
		h.Step("9", nil, bob, gabriel, alice)
		calls := h.Discord.TakeCalls()
		if len(calls) != 2 || calls[0].Method+" "+calls[0].Route != answer || calls[1].Method+" "+calls[1].Route != step.second {
			t.Errorf("the calls were %+v, want %s second", calls, step.second)
		}
		h.WantOneLiveMessage()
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

func TestAHandThatIsReplacedWhileItWaitsIsDropped(t *testing.T) {
	h := bottest.New(t, func(_ *bottest.Harness, opts *fakediscord.Options) { opts.LimitWindow = 2 * time.Second })
	ana, ben := h.User("Ana"), h.User("Ben")
	for range 5 { // which is all that her DM channel takes
		h.Run(ana, "/shuffle draw")
		h.Press(ben, "Red")
	}
	for _, u := range []bottest.User{ana, ben, ana, ben, ana} {
		m := h.Live()
		c, _ := bottest.Labelled(m, map[bottest.User]string{ana: "Draw", ben: "Red"}[u])
		_, err := h.Discord.Click(u, m, c.ID)
		h.Must(err)
		h.Await("the move", func() bool { return h.Live().ID > m.ID })
	}
	if got := h.WakeDue("once the channel is free"); strings.Count(got, "DM to Ana") != 1 || !strings.Contains(got[strings.Index(got, "DM to")+1:], "You drew "+bottest.CardPattern.FindString(h.Press(ana, "My card"))) {
		t.Errorf("got:\n%s", got)
	}
}

func TestABudgetStopsAllButLegalMoves(t *testing.T) {
	h := bottest.New(t, func(h *bottest.Harness, _ *fakediscord.Options) { h.World.Budget = command.HumanBudget })
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	for range 29 { // his Join was the first of 30
		h.Want(h.Run(ben, "/liarscard stats"), "!too much")
	}
	reads, _ := h.Disk.Traffic()
	h.Want(h.Run(ben, "/liarscard leaderboard"), "only Ben", "too much at once")
	h.Want(h.Run(ben, "/liarscard call"), "too much at once")
	if now, _ := h.Disk.Traffic(); now != reads {
		t.Error("a refusal read the disk")
	}
	h.Want(h.Press(ben, "1 Low"), "Ben bids")
	h.Want(h.Run(ana, "/liarscard stats"), "!too much")
	h.Pass(time.Second)
	h.Want(h.Press(ben, "My hand"), "Your hand")
	h.Want(h.Press(ben, "My hand"), "too much at once")
}

func TestRepostsMerge(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	h.Discord.TakeCalls()
	h.Want(h.Run(ana, "/liarscard table"), "At the table")
	h.Want(h.Run(ben, "/liarscard table"), "only Ben", "a moment ago", "Go to the table")
	h.Pass(10 * time.Second)
	if h.Want(h.Run(ana, "/liarscard table"), "At the table"); h.GlobalCalls() != 0 {
		t.Error("a repost made a global call")
	}
}

func TestAGameNeverDealtLeavesNoFile(t *testing.T) {
	h := bottest.New(t)
	ana := h.User("Ana")
	h.Run(ana, "/liarscard start")
	if h.Press(ana, "Leave"); len(h.Files("guilds")) > 0 {
		t.Errorf("it left %v", h.Files("guilds"))
	}
}

func TestIdleGamesLapse(t *testing.T) {
	const day = 24 * time.Hour
	h := bottest.New(t)
	ana, ben, cleo := h.User("Ana"), h.User("Ben"), h.User("Cleo")
	h.Run(ana, "/shuffle draw")
	h.Press(ben, "Red")
	h.Run(cleo, "/shuffle draw")
	h.Want(h.Pass(7*day-time.Second), "!#games")
	h.Want(h.Pass(time.Second), "Cleo's game of Liar's Shuffle has stood still")
	h.Want(h.Pass(358*day-time.Second), "!#games")
	h.Want(h.Pass(time.Second), "Ana's game", "no result")
	h.WantRecords("")
}

func TestLapsesCountFromTheUpgrade(t *testing.T) {
	w := newStatesWorld(t)
	w.install(func(content string) bool { return strings.Contains(content, `"channel": "`+w.channels["challenge"].ID) })
	w.GoTo(bottest.Epoch.Add(90 * 24 * time.Hour))
	w.Put("shards/0-of-1.json", fmt.Sprintf(`{"format": 1, "data": {"alive": %q}}`, w.World.Now().Format(time.RFC3339)))
	w.Want(w.Restart(0)+w.Pass(6*24*time.Hour)+w.Restart(0), "!stood still")
	w.Want(w.Pass(24*time.Hour), "stood still")
}

func TestACrashRepeatsOnlyWhatFollowedTheLastCheckpoint(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	h.Pass(time.Second)
	h.Run(ana, "/shuffle draw")
	h.Want(h.Crash(), "Card 1 of 52", "!opens", "!Your hand")
	h.Press(ben, "1 Low")
	h.Pass(time.Second)
	if again := h.Crash() + h.Crash(); again != "" {
		t.Errorf("it repeated:\n%s", again)
	}
}

func TestAStopOnASlowDiskSavesOnlyWhatItHasTimeFor(t *testing.T) {
	h := bottest.New(t)
	h.Crowd(h.Guild, 500)
	before := h.Disk.Steps()
	h.Disk.FailWhen(func(int) bool { time.Sleep(5 * time.Millisecond); return false })
	h.Stop()
	h.Disk.FailWhen(nil)
	if steps := h.Disk.Steps() - before; steps > 300 {
		t.Errorf("stopping took %d disk steps", steps)
	}
	h.Start()
	h.Discord.TakeCalls()
	if h.WakeDue("after the restart"); h.GlobalCalls() > 0 {
		t.Error("messages were repeated")
	}
}

func TestForgetReadsNoOtherPlayersGames(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	for range 30 {
		h.Run(ben, "/shuffle draw")
		h.Run(ben, "/shuffle stop")
	}
	h.Run(ana, "/shuffle draw")
	h.Run(ana, "/shuffle stop")
	h.Run(ana, "/liarsbot forget")
	before, _ := h.Disk.Traffic()
	h.Want(h.Press(ana, "Erase my records"), "are erased")
	if after, _ := h.Disk.Traffic(); after-before > 3 {
		t.Errorf("%d files were read", after-before)
	}
	h.Want(fmt.Sprint(h.Files("guilds")), "!"+ana.ID, ben.ID)
}

func TestACrowdedChannelHoldsUpNeitherAnotherServerNorAMove(t *testing.T) {
	h := bottest.New(t, func(_ *bottest.Harness, opts *fakediscord.Options) { opts.LimitWindow = 25 * time.Second })
	t.Cleanup(func() { h.Bot.Tasks.Stop(0) })
	crowded, ana := h.Channel, h.User("Ana")
	var crowd []bottest.User
	for range 80 {
		u := h.User("Sailor")
		h.Run(u, "/shuffle solo decider")
		h.Run(u, "/shuffle ritual 12:01")
		crowd = append(crowd, u)
	}
	h.Channel = h.Discord.AddChannel(h.Discord.AddGuild(), "quiet")
	h.Run(ana, "/shuffle solo decider")
	h.Run(ana, "/shuffle ritual 12:02")
	shows := func(c *fakediscord.Channel, words string) (n int) {
		h.Discord.Newest(c, func(m bottest.Message) bool { n += strings.Count(m.Content, words); return false })
		return n
	}
	for _, c := range []*fakediscord.Channel{crowded, h.Channel} {
		h.Advance(time.Minute)
		h.Bot.Shards()[0].WakeDue()
		h.Await("a nudge", func() bool { return shows(c, "today's card") > 0 })
	}
	for _, u := range crowd[:10] {
		_, err := h.Discord.Run(u, crowded, "/shuffle guess red")
		h.Must(err)
	}
	h.Await("the guesses", func() bool { return shows(crowded, "It was") == 10 })
	if n := shows(crowded, "today's card"); n > 5 {
		t.Errorf("they waited for %d nudges", n)
	}
}
