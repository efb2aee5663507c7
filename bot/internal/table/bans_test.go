package table_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
)

// A ban can arrive just after the router has checked for bans, so the table checks again as it seats a player.
func TestTheTableItselfRefusesABannedPlayer(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	troll := h.User("Troll")
	h.Run(h.User("Ana"), "/liarscard start")
	h.Run(h.Manager(), "/liarsadmin ban Troll")

	request := table.Request{
		ID:     1,
		Venue:  chat.Venue{Scope: bottest.ID(h.Guild), Channel: bottest.ID(h.Channel.ID)},
		Kind:   "liarscard",
		Player: game.Player{ID: bottest.ID(troll.ID)},
	}
	_, err := h.Bot.Shards()[0].Tables.ActAndSeat(request, (*table.Tx).Join)
	if !errors.Is(err, table.ErrBanned) {
		t.Errorf("got %v", err)
	}
}

func TestABanEmptiesEveryKindOfSeat(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Paced, bottest.Stacked("2♠"))
	owner, ana, ben, troll := h.Manager(), h.User("Ana"), h.User("Ben"), h.User("Troll")
	h.SeatEverywhere(troll, ana, ben)
	h.Want(h.Run(owner, "/liarsadmin ban Troll"), "out of 5 open games", "Aboard: Ana\n",
		"Owner removed Troll from Liar's Card", "🏆 Ana wins", "is stopped, with no result", "!rude")
	h.Want(h.Pass(10*time.Second), "Round 2 of 3", "DM to Ben", "!DM to Troll")
	h.Want(h.Run(troll, "/liarsbot games"), "no open games")
}

// banDuringPowerCut bans a player who is in two games, and cuts the power at the given step of the disk's work.
// It reports whether the manager was told that the ban was made, and whether the ban holds after the restart.
func banDuringPowerCut(t *testing.T, step int) (confirmed, banned bool) {
	h := bottest.New(t)
	owner, ana, ben, troll := h.Manager(), h.User("Ana"), h.User("Ben"), h.User("Troll")
	h.Table("", troll, ana, ben)
	h.Run(troll, "/shuffle draw")

	firstFailure := h.Disk.Steps() + step
	h.Disk.FailWhen(func(n int) bool { return n >= firstFailure })
	confirmed = strings.Contains(h.Run(owner, "/liarsadmin ban Troll"), "is banned")
	h.Crash()

	banned = strings.Contains(h.Run(owner, "/liarsadmin settings"), "Banned")
	if confirmed && !banned {
		t.Errorf("a confirmed ban was lost:\n%s", &h.Transcript)
	}
	if banned {
		h.Want(h.Run(troll, "/liarsbot games"), "no open games")
	}
	return confirmed, banned
}

func TestNobodyIsBannedAndStillSeatedWhicheverStepFails(t *testing.T) {
	t.Parallel()
	outcomes := map[bool]bool{}
	// The power is cut later and later, until the ban has time to finish.
	confirmed := false
	for step := 1; !confirmed && !t.Failed(); step += 2 {
		// A subtest stops its bot before the next bot starts.
		t.Run(fmt.Sprint(step), func(t *testing.T) {
			var banned bool
			confirmed, banned = banDuringPowerCut(t, step)
			outcomes[banned] = true
		})
	}
	if len(outcomes) != 2 {
		t.Errorf("every cut had the same outcome: %v", outcomes)
	}
}

func TestAManagerWinsNothingByABan(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	owner, ana := h.Manager(), h.User("Ana")
	h.Table("stake:5", owner, ana)
	h.Run(ana, "/shuffle draw")
	h.Press(owner, "Red")
	if got := h.Run(owner, "/liarsadmin ban Ana"); strings.Count(got, "counts for nothing") != 2 {
		t.Error(got)
	}
	h.WantRecords("")
}
