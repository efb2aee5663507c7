package table_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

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
