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

// The router's check can pass just before the ban, so the table makes its own.
func TestTheTableItselfRefusesABannedPlayer(t *testing.T) {
	h := bottest.New(t)
	troll := h.User("Troll")
	h.Run(h.User("Ana"), "/liarscard start")
	h.Run(h.Manager(), "/liarsadmin ban Troll")
	r := table.Request{ID: 1, Venue: chat.Venue{Scope: bottest.ID(h.Guild), Channel: bottest.ID(h.Channel.ID)}, Kind: "liarscard", Player: game.Player{ID: bottest.ID(troll.ID)}}
	if _, err := h.Bot.Shards()[0].Tables.ActAndSeat(r, (*table.Tx).Join); !errors.Is(err, table.ErrBanned) {
		t.Errorf("got %v", err)
	}
}

func TestABanEmptiesEveryKindOfSeat(t *testing.T) {
	h := bottest.New(t, bottest.Paced, bottest.Stacked("2♠"))
	owner, ana, ben, troll := h.Manager(), h.User("Ana"), h.User("Ben"), h.User("Troll")
	h.SeatEverywhere(troll, ana, ben)
	h.Want(h.Run(owner, "/liarsadmin ban Troll"), "out of 5 open games", "Aboard: Ana\n", "Owner removed Troll from Liar's Card", "🏆 Ana wins", "is stopped, with no result", "!rude")
	h.Want(h.Pass(10*time.Second), "Round 2 of 3", "DM to Ben", "!DM to Troll")
	h.Want(h.Run(troll, "/liarsbot games"), "no open games")
}

func TestNobodyIsBannedAndStillSeatedWhicheverStepFails(t *testing.T) {
	outcomes := map[bool]bool{}
	for failing, done := 1, false; !done; failing += 2 {
		t.Run(fmt.Sprint(failing), func(t *testing.T) {
			h := bottest.New(t)
			owner, ana, ben, troll := h.Manager(), h.User("Ana"), h.User("Ben"), h.User("Troll")
			h.Table("", troll, ana, ben)
			h.Run(troll, "/shuffle draw")
			at := h.Disk.Steps() + failing
			h.Disk.FailWhen(func(step int) bool { return step >= at })
			done = strings.Contains(h.Run(owner, "/liarsadmin ban Troll"), "is banned")
			h.Crash()
			banned := strings.Contains(h.Run(owner, "/liarsadmin settings"), "Banned")
			if outcomes[banned] = true; done && !banned || banned && !strings.Contains(h.Run(troll, "/liarsbot games"), "no open games") {
				t.Error(h.Transcript.String())
			}
		})
	}
	if len(outcomes) != 2 {
		t.Errorf("got only %v", outcomes)
	}
}

func TestAManagerWinsNothingByABan(t *testing.T) {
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
