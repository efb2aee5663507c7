package bot

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// These tests are of pestering, and of data that could outstay its welcome.

func TestOnePersonCanPingAnotherThreeTimesInTenMinutes(t *testing.T) {
	for name, pester := range map[string]func(h *harness, troll user) string{
		"reposts": func(h *harness, troll user) string { return h.run(troll, "/liarscard table") },
		"challenges": func(h *harness, troll user) string {
			return h.run(troll, "/shuffle draw decider:Ben") + h.run(troll, "/shuffle stop")
		},
		"a challenge reposted": func(h *harness, troll user) string {
			return h.run(troll, "/shuffle draw decider:Ben") + h.run(troll, "/shuffle table")
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t)
			ana, ben, troll := h.user("Ana"), h.user("Ben"), h.user("Troll")
			h.table("timer:off", ana, ben)
			got := ""
			for range 10 {
				got += pester(h, troll) + h.pass(time.Minute-time.Second)
			}
			if n := strings.Count(got, "pings Ben"); n != 3 {
				t.Errorf("Ben was pinged %d times", n)
			}
			h.pass(time.Minute)
			h.want(pester(h, troll), "pings Ben")
			for i, bid := range []string{"1", "2", "3", "4", "5", "6", "7", "8"} {
				h.want(h.run([]user{ben, ana}[i%2], "/liarscard bid "+bid+" low"), "pings")
			}
		})
	}
}

func TestALobbyIsEditedHoweverItIsJoined(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	h.run(ana, "/liarscard start")
	for range 20 {
		h.want(h.run(ben, "/liarscard join"), "#games, edited", "Ana, Ben", "!#games\n")
		h.want(h.run(ben, "/liarscard leave"), "!#games\n")
		h.pass(time.Minute)
	}
}

func TestForgetMidGameLeavesNothingAndTheWinCountsInFull(t *testing.T) {
	h := newHarness(t, stacked("7♦ 8♦"))
	ana, ben := h.user("Ana"), h.user("Ben")
	h.run(ana, "/shuffle draw")
	h.press(ben, "Red")
	h.run(ana, "/shuffle ritual 9 zone:Madrid")
	h.run(ana, "/liarsbot forget")
	h.press(ana, "Erase my records")
	h.want(fmt.Sprint(h.files("guilds")), "!Madrid", "!8♦", "!guessed", "!"+ana.ID, "!Ana")
	h.want(h.run(ben, "/shuffle stats"), "Rating 1016", "!Against")
}

func TestAWinOverSomeoneErasedEarlierIsRated(t *testing.T) {
	h := newHarness(t)
	bob, gabriel, alice := h.trio()
	h.table("", bob, gabriel, alice)
	h.run(gabriel, "/liarsbot forget")
	h.press(gabriel, "Erase my records")
	h.run(alice, "/liarscard leave")
	h.wantRecords("Alice 1/0/1/0, Bob 1/1/0/0")
	h.want(h.run(alice, "/liarscard stats"), "Rating 992")
}

func TestARematchNeverBringsBackAnErasedPlayer(t *testing.T) {
	h := newHarness(t)
	ben := h.user("Ben")
	for i := range 30 {
		ana := h.user("Ana")
		h.channel = h.addChannel("games")
		h.run(ana, "/shuffle draw cards:1")
		h.press(ben, "Red")
		ending := h.live()
		h.run(ana, "/liarsbot forget")
		confirm := h.showing(ana, "Erase my records")
		in, err := h.discord.Click(ana, confirm, confirm.Controls()[0].ID)
		time.Sleep(time.Duration(i) * 10 * time.Microsecond)
		h.pressOn(ben, ending, "Rematch")
		h.settle(in, err)
		h.want(fmt.Sprint(h.files("guilds")), "!"+ana.ID)
	}
}

func TestAServerThatRemovesTheBotIsErasedAfterThirtyDays(t *testing.T) {
	const day = 24 * time.Hour
	removed := func(h *harness) func() bool {
		return func() bool { return strings.Contains(fmt.Sprint(h.files("guilds")), `"removed"`) }
	}
	remove := func(h *harness) {
		h.discord.RemoveBot(h.guild)
		h.await("the removal", removed(h))
	}
	for name, c := range map[string]struct {
		happens func(*harness)
		erased  bool
	}{
		"removed": {remove, true},
		"removed while down": {func(h *harness) {
			h.stop()
			h.discord.RemoveBot(h.guild)
			h.start()
		}, true},
		"an outage": {func(h *harness) { h.discord.GuildOutage(h.guild) }, false},
		"invited back": {func(h *harness) {
			remove(h)
			h.pass(day)
			h.discord.InviteBot(h.guild)
			h.await("the return", func() bool { return !removed(h)() })
			h.want(h.pass(time.Second), "!ran out")
		}, false},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t)
			ana, ben := h.user("Ana"), h.user("Ben")
			h.table("", ana, ben)
			h.run(ben, "/liarscard leave")
			h.table("", ana, ben)
			h.pass(4 * time.Minute)
			c.happens(h)
			h.pass(29 * day)
			h.restart(0)
			h.bot.Shards()[0].Tables.Sweep(t.Context())
			h.want(fmt.Sprint(h.tallies()), "Ana")
			h.pass(day)
			h.bot.Shards()[0].Tables.Sweep(t.Context())
			if left, _ := h.disk.Crash().List("guilds"); len(left) == 0 != c.erased || c.erased && h.openGames() > 0 {
				t.Errorf("the folders are %v", left)
			}
		})
	}
}
