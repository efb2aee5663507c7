package bot

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/fakediscord"
)

func (h *harness) globalCalls() (n int) {
	for _, c := range h.discord.TakeCalls() {
		if c.Global {
			n++
		}
	}
	return n
}

func TestABidIsItsClicksAnswerWhileTheOldButtonsTokenLives(t *testing.T) {
	h := newHarness(t)
	bob, gabriel, alice := h.trio()
	h.table("timer:off", bob, gabriel, alice)
	const answer, webhook = "POST /interactions/{interaction_id}/{interaction_token}/callback", " /webhooks/{webhook_id}/{webhook_token}"
	for _, step := range []struct {
		before func()
		second string
	}{
		{func() {}, "PATCH" + webhook + "/messages/@original"},
		{func() { h.pass(15 * time.Minute) }, "POST" + webhook},
		{func() {}, "PATCH" + webhook + "/messages/{message_id}"},
		{func() { h.restart(0) }, "POST" + webhook},
	} {
		step.before()
		h.discord.TakeCalls()
		h.step("9", nil, bob, gabriel, alice)
		calls := h.discord.TakeCalls()
		if len(calls) != 2 || calls[0].Method+" "+calls[0].Route != answer || calls[1].Method+" "+calls[1].Route != step.second {
			t.Errorf("the calls were %+v, want %s second", calls, step.second)
		}
		h.wantOneLiveMessage()
	}
}

func TestFourWhoHavePlayedBeforeCostFourGlobalCalls(t *testing.T) {
	h := newHarness(t)
	users := []user{h.user("Ana"), h.user("Ben"), h.user("Cleo"), h.user("Dev")}
	for _, want := range []int{8, 4} {
		h.restart(time.Hour)
		h.discord.TakeCalls()
		h.table("", users...)
		if h.playOut("3", users...); h.globalCalls() != want {
			t.Errorf("the game did not take %d global calls", want)
		}
	}
}

func TestAHandThatIsReplacedWhileItWaitsIsDropped(t *testing.T) {
	h := newHarness(t, func(_ *harness, opts *fakediscord.Options) { opts.LimitWindow = 2 * time.Second })
	ana, ben := h.user("Ana"), h.user("Ben")
	for range 5 { // which is all that her DM channel takes
		h.run(ana, "/shuffle draw")
		h.press(ben, "Red")
	}
	for _, u := range []user{ana, ben, ana, ben, ana} {
		m := h.live()
		c, _ := labelled(m, map[user]string{ana: "Draw", ben: "Red"}[u])
		_, err := h.discord.Click(u, m, c.ID)
		h.must(err)
		h.await("the move", func() bool { return h.live().ID > m.ID })
	}
	if got := h.ring("once the channel is free"); strings.Count(got, "DM to Ana") != 1 || !strings.Contains(got[strings.Index(got, "DM to")+1:], "You drew "+cardPattern.FindString(h.press(ana, "My card"))) {
		t.Errorf("got:\n%s", got)
	}
}

func TestABudgetStopsAllButLegalMoves(t *testing.T) {
	h := newHarness(t, func(h *harness, _ *fakediscord.Options) { h.world.Budget = command.HumanBudget })
	ana, ben := h.user("Ana"), h.user("Ben")
	h.table("", ana, ben)
	for range 29 { // his Join was the first of 30
		h.want(h.run(ben, "/liarscard stats"), "!too much")
	}
	reads, _ := h.disk.Traffic()
	h.want(h.run(ben, "/liarscard leaderboard"), "only Ben", "too much at once")
	h.want(h.run(ben, "/liarscard call"), "too much at once")
	if now, _ := h.disk.Traffic(); now != reads {
		t.Error("a refusal read the disk")
	}
	h.want(h.press(ben, "1 Low"), "Ben bids")
	h.want(h.run(ana, "/liarscard stats"), "!too much")
	h.pass(time.Second)
	h.want(h.press(ben, "My hand"), "Your hand")
	h.want(h.press(ben, "My hand"), "too much at once")
}

func TestRepostsMerge(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	h.table("", ana, ben)
	h.discord.TakeCalls()
	h.want(h.run(ana, "/liarscard table"), "At the table")
	h.want(h.run(ben, "/liarscard table"), "only Ben", "a moment ago", "Go to the table")
	h.pass(10 * time.Second)
	if h.want(h.run(ana, "/liarscard table"), "At the table"); h.globalCalls() != 0 {
		t.Error("a repost made a global call")
	}
}

func TestAGameNeverDealtLeavesNoFile(t *testing.T) {
	h := newHarness(t)
	ana := h.user("Ana")
	h.run(ana, "/liarscard start")
	if h.press(ana, "Leave"); len(h.files("guilds")) > 0 {
		t.Errorf("it left %v", h.files("guilds"))
	}
}

func TestIdleGamesLapse(t *testing.T) {
	const day = 24 * time.Hour
	h := newHarness(t)
	ana, ben, cleo := h.user("Ana"), h.user("Ben"), h.user("Cleo")
	h.run(ana, "/shuffle draw")
	h.press(ben, "Red")
	h.run(cleo, "/shuffle draw")
	h.want(h.pass(7*day-time.Second), "!#games")
	h.want(h.pass(time.Second), "Cleo's game of Liar's Shuffle has stood still")
	h.want(h.pass(358*day-time.Second), "!#games")
	h.want(h.pass(time.Second), "Ana's game", "no result")
	h.wantRecords("")
}

func TestLapsesCountFromTheUpgrade(t *testing.T) {
	w := newStatesWorld(t)
	w.install(func(content string) bool { return strings.Contains(content, `"channel": "`+w.channels["challenge"].ID) })
	w.elapsed.Store(int64(90 * 24 * time.Hour))
	w.put("shards/0-of-1.json", fmt.Sprintf(`{"format": 1, "data": {"alive": %q}}`, w.world.Now().Format(time.RFC3339)))
	w.want(w.restart(0)+w.pass(6*24*time.Hour)+w.restart(0), "!stood still")
	w.want(w.pass(24*time.Hour), "stood still")
}

func TestACrashRepeatsOnlyWhatFollowedTheLastCheckpoint(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	h.table("", ana, ben)
	h.pass(time.Second)
	h.run(ana, "/shuffle draw")
	h.want(h.crash(), "Card 1 of 52", "!opens", "!Your hand")
	h.press(ben, "1 Low")
	h.pass(time.Second)
	if again := h.crash() + h.crash(); again != "" {
		t.Errorf("it repeated:\n%s", again)
	}
}

func TestAStopOnASlowDiskSavesOnlyWhatItHasTimeFor(t *testing.T) {
	h := newHarness(t)
	h.crowd(h.guild, 500)
	before := h.disk.Steps()
	h.disk.FailWhen(func(int) bool { time.Sleep(5 * time.Millisecond); return false })
	h.stop()
	h.disk.FailWhen(nil)
	if steps := h.disk.Steps() - before; steps > 300 {
		t.Errorf("stopping took %d disk steps", steps)
	}
	h.start()
	h.discord.TakeCalls()
	if h.ring("after the restart"); h.globalCalls() > 0 {
		t.Error("messages were repeated")
	}
}

func TestForgetReadsNoOtherPlayersGames(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	for range 30 {
		h.run(ben, "/shuffle draw")
		h.run(ben, "/shuffle stop")
	}
	h.run(ana, "/shuffle draw")
	h.run(ana, "/shuffle stop")
	h.run(ana, "/liarsbot forget")
	before, _ := h.disk.Traffic()
	h.want(h.press(ana, "Erase my records"), "are erased")
	if after, _ := h.disk.Traffic(); after-before > 3 {
		t.Errorf("%d files were read", after-before)
	}
	h.want(fmt.Sprint(h.files("guilds")), "!"+ana.ID, ben.ID)
}

func TestACrowdedChannelHoldsUpNeitherAnotherServerNorAMove(t *testing.T) {
	h := newHarness(t, func(_ *harness, opts *fakediscord.Options) { opts.LimitWindow = 25 * time.Second })
	t.Cleanup(func() { h.bot.Tasks.Stop(0) })
	crowded, ana := h.channel, h.user("Ana")
	var crowd []user
	for range 80 {
		u := h.user("Sailor")
		h.run(u, "/shuffle solo decider")
		h.run(u, "/shuffle ritual 12:01")
		crowd = append(crowd, u)
	}
	h.channel = h.discord.AddChannel(h.discord.AddGuild(), "quiet")
	h.run(ana, "/shuffle solo decider")
	h.run(ana, "/shuffle ritual 12:02")
	shows := func(c *fakediscord.Channel, words string) (n int) {
		h.discord.Newest(c, func(m message) bool { n += strings.Count(m.Content, words); return false })
		return n
	}
	for _, c := range []*fakediscord.Channel{crowded, h.channel} {
		h.elapsed.Add(int64(time.Minute))
		h.bot.Shards()[0].WakeDue()
		h.await("a nudge", func() bool { return shows(c, "today's card") > 0 })
	}
	for _, u := range crowd[:10] {
		_, err := h.discord.Run(u, crowded, "/shuffle guess red")
		h.must(err)
	}
	h.await("the guesses", func() bool { return shows(crowded, "It was") == 10 })
	if n := shows(crowded, "today's card"); n > 5 {
		t.Errorf("they waited for %d nudges", n)
	}
}
