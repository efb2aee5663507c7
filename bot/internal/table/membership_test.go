package table_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

const day = 24 * time.Hour

// isMarkedRemoved reports whether the bot has saved the fact that the server removed it.
func isMarkedRemoved(h *bottest.Harness) bool {
	return strings.Contains(fmt.Sprint(h.Files("guilds")), `"removed"`)
}

func removeBot(h *bottest.Harness) {
	h.Discord.RemoveBot(h.Guild)
	h.Await("the removal", func() bool { return isMarkedRemoved(h) })
}

func removeBotWhileDown(h *bottest.Harness) {
	h.Stop()
	h.Discord.RemoveBot(h.Guild)
	h.Start()
}

func removeBotAndInviteItBack(h *bottest.Harness) {
	removeBot(h)
	h.Pass(day)
	h.Discord.InviteBot(h.Guild)
	h.Await("the return", func() bool { return !isMarkedRemoved(h) })
	h.Want(h.Pass(time.Second), "!ran out")
}

func TestAServerThatRemovesTheBotIsErasedAfterThirtyDays(t *testing.T) {
	t.Parallel()
	cases := map[string]struct {
		happens func(*bottest.Harness)
		erased  bool
	}{
		"removed":            {removeBot, true},
		"removed while down": {removeBotWhileDown, true},
		"invited back":       {removeBotAndInviteItBack, false},
		"an outage":          {func(h *bottest.Harness) { h.Discord.GuildOutage(h.Guild) }, false},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := bottest.New(t)
			ana, ben := h.User("Ana"), h.User("Ben")
			h.Beat("", ana, ben)
			h.Table("", ana, ben)
			h.Pass(4 * time.Minute)
			c.happens(h)

			h.Pass(29 * day)
			h.Restart(0)
			h.Bot.Shards()[0].Tables.Sweep(t.Context())
			h.Want(fmt.Sprint(h.Tallies()), "Ana")

			h.Pass(day)
			h.Bot.Shards()[0].Tables.Sweep(t.Context())
			// The folders are listed after a simulated power cut, to check that the erasure was synced.
			folders, _ := h.Disk.Crash().List("guilds")
			if erased := len(folders) == 0; erased != c.erased {
				t.Errorf("the folders are %v", folders)
			}
			if c.erased && h.OpenGames() > 0 {
				t.Error("a game of the erased server is still open")
			}
		})
	}
}
