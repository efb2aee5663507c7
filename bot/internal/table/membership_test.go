package table_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/table"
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
			sweep(h)
			h.Want(fmt.Sprint(h.Tallies()), "Ana")

			h.Pass(day)
			sweep(h)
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

func sweep(h *bottest.Harness) { h.Bot.Shards()[0].Tables.Sweep(h.T.Context()) }

func TestOnlyPlayKeepsTheDataOfAServerThatRemovedTheBot(t *testing.T) {
	t.Parallel()
	keepsData := map[string]bool{
		"/liarsbot help":         false,
		"/liarscard leaderboard": false,
		"/liarscard call":        false,
		"/liarscard daily":       true,
		"/shuffle draw":          true,
	}
	for command, want := range keepsData {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			h := bottest.New(t)
			ana := h.Installer()
			h.Beat("", ana, h.User("Ben"))
			removeBot(h)
			h.Run(ana, command)

			h.Pass(31 * day)
			sweep(h)
			if kept := len(h.Files("guilds")) > 0; kept != want {
				t.Errorf("the data was kept: %v", kept)
			}
		})
	}
}

func TestAServerThatHasUsedOnlyTheDailyIsErasedOnce(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.Run(h.User("Ana"), "/liarscard daily")
	removeBot(h)
	h.Pass(30 * day)
	sweep(h)
	sweep(h)
	h.Bot.Shards()[0].Tables.SetMembers(map[table.ID]bool{})

	if files := h.Files("guilds"); len(files) > 0 {
		t.Errorf("these files are left: %v", files)
	}
	if times := strings.Count(h.Log.String(), "erasing a server"); times != 1 {
		t.Errorf("the server was erased %d times", times)
	}
}
