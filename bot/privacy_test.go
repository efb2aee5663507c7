package bot

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

// These tests are of pestering, and of data that could outstay its welcome.

func TestOnePersonCanPingAnotherThreeTimesInTenMinutes(t *testing.T) {
	for name, pester := range map[string]func(h *bottest.Harness, troll bottest.User) string{
		"reposts": func(h *bottest.Harness, troll bottest.User) string { return h.Run(troll, "/liarscard table") },
		"challenges": func(h *bottest.Harness, troll bottest.User) string {
			return h.Run(troll, "/shuffle draw decider:Ben") + h.Run(troll, "/shuffle stop")
		},
		"a challenge reposted": func(h *bottest.Harness, troll bottest.User) string {
			return h.Run(troll, "/shuffle draw decider:Ben") + h.Run(troll, "/shuffle table")
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := bottest.New(t)
			ana, ben, troll := h.User("Ana"), h.User("Ben"), h.User("Troll")
			h.Table("timer:off", ana, ben)
			got := ""
			for range 10 {
				got += pester(h, troll) + h.Pass(time.Minute-time.Second)
			}
			if n := strings.Count(got, "pings Ben"); n != 3 {
				t.Errorf("Ben was pinged %d times", n)
			}
			h.Pass(time.Minute)
			h.Want(pester(h, troll), "pings Ben")
			for i, bid := range []string{"1", "2", "3", "4", "5", "6", "7", "8"} {
				h.Want(h.Run([]bottest.User{ben, ana}[i%2], "/liarscard bid "+bid+" low"), "pings")
			}
		})
	}
}

func TestALobbyIsEditedHoweverItIsJoined(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/liarscard start")
	for range 20 {
		h.Want(h.Run(ben, "/liarscard join"), "#games, edited", "Ana, Ben", "!#games\n")
		h.Want(h.Run(ben, "/liarscard leave"), "!#games\n")
		h.Pass(time.Minute)
	}
}

func TestForgetMidGameLeavesNothingAndTheWinCountsInFull(t *testing.T) {
	h := bottest.New(t, bottest.Stacked("7♦ 8♦"))
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/shuffle draw")
	h.Press(ben, "Red")
	h.Run(ana, "/shuffle ritual 9 zone:Madrid")
	h.Run(ana, "/liarsbot forget")
	h.Press(ana, "Erase my records")
	h.Want(fmt.Sprint(h.Files("guilds")), "!Madrid", "!8♦", "!guessed", "!"+ana.ID, "!Ana")
	h.Want(h.Run(ben, "/shuffle stats"), "Rating 1016", "!Against")
}

func TestAWinOverSomeoneErasedEarlierIsRated(t *testing.T) {
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	h.Table("", bob, gabriel, alice)
	h.Run(gabriel, "/liarsbot forget")
	h.Press(gabriel, "Erase my records")
	h.Run(alice, "/liarscard leave")
	h.WantRecords("Alice 1/0/1/0, Bob 1/1/0/0")
	h.Want(h.Run(alice, "/liarscard stats"), "Rating 992")
}

func TestARematchNeverBringsBackAnErasedPlayer(t *testing.T) {
	h := bottest.New(t)
	ben := h.User("Ben")
	for i := range 30 {
		ana := h.User("Ana")
		h.Channel = h.AddChannel("games")
		h.Run(ana, "/shuffle draw cards:1")
		h.Press(ben, "Red")
		ending := h.Live()
		h.Run(ana, "/liarsbot forget")
		confirm := h.Showing(ana, "Erase my records")
		in, err := h.Discord.Click(ana, confirm, confirm.Controls()[0].ID)
		time.Sleep(time.Duration(i) * 10 * time.Microsecond)
		h.PressOn(ben, ending, "Rematch")
		h.Settle(in, err)
		h.Want(fmt.Sprint(h.Files("guilds")), "!"+ana.ID)
	}
}

func TestAServerThatRemovesTheBotIsErasedAfterThirtyDays(t *testing.T) {
	const day = 24 * time.Hour
	removed := func(h *bottest.Harness) func() bool {
		return func() bool { return strings.Contains(fmt.Sprint(h.Files("guilds")), `"removed"`) }
	}
	remove := func(h *bottest.Harness) {
		h.Discord.RemoveBot(h.Guild)
		h.Await("the removal", removed(h))
	}
	for name, c := range map[string]struct {
		happens func(*bottest.Harness)
		erased  bool
	}{
		"removed": {remove, true},
		"removed while down": {func(h *bottest.Harness) {
			h.Stop()
			h.Discord.RemoveBot(h.Guild)
			h.Start()
		}, true},
		"an outage": {func(h *bottest.Harness) { h.Discord.GuildOutage(h.Guild) }, false},
		"invited back": {func(h *bottest.Harness) {
			remove(h)
			h.Pass(day)
			h.Discord.InviteBot(h.Guild)
			h.Await("the return", func() bool { return !removed(h)() })
			h.Want(h.Pass(time.Second), "!ran out")
		}, false},
	} {
		t.Run(name, func(t *testing.T) {
			h := bottest.New(t)
			ana, ben := h.User("Ana"), h.User("Ben")
			h.Table("", ana, ben)
			h.Run(ben, "/liarscard leave")
			h.Table("", ana, ben)
			h.Pass(4 * time.Minute)
			c.happens(h)
			h.Pass(29 * day)
			h.Restart(0)
			h.Bot.Shards()[0].Tables.Sweep(t.Context())
			h.Want(fmt.Sprint(h.Tallies()), "Ana")
			h.Pass(day)
			h.Bot.Shards()[0].Tables.Sweep(t.Context())
			if left, _ := h.Disk.Crash().List("guilds"); len(left) == 0 != c.erased || c.erased && h.OpenGames() > 0 {
				t.Errorf("the folders are %v", left)
			}
		})
	}
}
