package bot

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

func TestABannedPlayerOpensJoinsAndSaysNothing(t *testing.T) {
	h := bottest.New(t)
	owner, ana, troll := h.Manager(), h.User("Ana"), h.User("Troll")
	h.Table("stake:1", troll, ana)
	h.Run(ana, "/liarscard leave")
	h.Want(h.Run(owner, "/liarsadmin ban Troll"), "only Owner", "@Troll is banned", "!open game")
	h.Want(h.Log.String(), `msg="player banned" guild=`+h.Guild+" by="+owner.ID+" player="+troll.ID)
	h.Crash()
	h.Want(h.Press(troll, "Rematch"), "has banned you")
	h.Want(h.Press(ana, "Rematch"), "only Ana", "!@Troll")
	h.Want(h.Run(ana, "/shuffle draw decider:Troll"), "Troll can't play in this server")
	h.Run(ana, "/liarscard start")
	h.Run(ana, "/shuffle draw")
	for _, label := range []string{"Join", "Red", "Convince me"} {
		h.Want(h.Press(troll, label), "has banned you", "!#games")
	}
	for _, command := range []string{"liarscard start", "liarscard join", "liarscard daily", "liarscard table", "liarscard forgive Ana", "shuffle solo liar", "shuffle draw", "shuffle say boo"} {
		h.Want(h.Run(troll, "/"+command), "has banned you", "!#games")
	}
	h.Want(h.Run(troll, "/liarscard stats"), "1 won")
	h.Run(troll, "/liarsbot forget")
	h.Want(h.Press(troll, "Erase my records"), "are erased", "list of bans")
	h.WantRecords("Ana 1/0/1/0")
	h.Want(h.Press(troll, "Join"), "has banned you")
	h.Want(h.Run(owner, "/liarsadmin settings"), "Banned: @Troll")

	here := h.Channel
	h.Channel = h.Discord.AddChannel(h.Discord.AddGuild(), "elsewhere")
	h.Want(h.Run(troll, "/liarscard start"), "Aboard: Troll")
	h.Channel = here
	h.Want(h.Run(owner, "/liarsadmin ban Owner"), "can't ban yourself")
	h.Want(h.Run(owner, "/liarsadmin unban Ana"), "isn't banned")
	h.Want(h.Run(owner, "/liarsadmin unban Troll"), "may play here again")
	h.Want(h.Press(troll, "Join"), "Aboard: Ana, Troll")
}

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
