package bot

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
)

func TestABannedPlayerOpensJoinsAndSaysNothing(t *testing.T) {
	h := newHarness(t)
	owner, ana, troll := h.manager(), h.user("Ana"), h.user("Troll")
	h.table("stake:1", troll, ana)
	h.run(ana, "/liarscard leave")
	h.want(h.run(owner, "/liarsadmin ban Troll"), "only Owner", "@Troll is banned", "!open game")
	h.want(h.log.String(), `msg="player banned" guild=`+h.guild+" by="+owner.ID+" player="+troll.ID)
	h.crash()
	h.want(h.press(troll, "Rematch"), "has banned you")
	h.want(h.press(ana, "Rematch"), "only Ana", "!@Troll")
	h.want(h.run(ana, "/shuffle draw decider:Troll"), "Troll can't play in this server")
	h.run(ana, "/liarscard start")
	h.run(ana, "/shuffle draw")
	for _, label := range []string{"Join", "Red", "Convince me"} {
		h.want(h.press(troll, label), "has banned you", "!#games")
	}
	for _, command := range []string{"liarscard start", "liarscard join", "liarscard daily", "liarscard table", "liarscard forgive Ana", "shuffle solo liar", "shuffle draw", "shuffle say boo"} {
		h.want(h.run(troll, "/"+command), "has banned you", "!#games")
	}
	h.want(h.run(troll, "/liarscard stats"), "1 won")
	h.run(troll, "/liarsbot forget")
	h.want(h.press(troll, "Erase my records"), "are erased", "list of bans")
	h.wantRecords("Ana 1/0/1/0")
	h.want(h.press(troll, "Join"), "has banned you")
	h.want(h.run(owner, "/liarsadmin settings"), "Banned: @Troll")

	here := h.channel
	h.channel = h.discord.AddChannel(h.discord.AddGuild(), "elsewhere")
	h.want(h.run(troll, "/liarscard start"), "Aboard: Troll")
	h.channel = here
	h.want(h.run(owner, "/liarsadmin ban Owner"), "can't ban yourself")
	h.want(h.run(owner, "/liarsadmin unban Ana"), "isn't banned")
	h.want(h.run(owner, "/liarsadmin unban Troll"), "may play here again")
	h.want(h.press(troll, "Join"), "Aboard: Ana, Troll")
}

// The router's check can pass just before the ban, so the table makes its own.
func TestTheTableItselfRefusesABannedPlayer(t *testing.T) {
	h := newHarness(t)
	troll := h.user("Troll")
	h.run(h.user("Ana"), "/liarscard start")
	h.run(h.manager(), "/liarsadmin ban Troll")
	r := table.Request{ID: 1, Venue: chat.Venue{Scope: id(h.guild), Channel: id(h.channel.ID)}, Kind: "liarscard", Player: game.Player{ID: id(troll.ID)}}
	if _, err := h.bot.Shards()[0].Tables.ActAndSeat(r, (*table.Tx).Join); !errors.Is(err, table.ErrBanned) {
		t.Errorf("got %v", err)
	}
}

// seatEverywhere gives a player a seat, or the promise of one, of each kind. Ana and Ben have the others.
func (h *harness) seatEverywhere(troll, ana, ben user) {
	in := func(name string) { h.channel = h.addChannel(name) }
	in("lobby")
	h.run(troll, "/liarscard start")
	h.press(ana, "Join")
	in("round")
	h.table("timer:off", ana, troll, ben)
	in("series")
	h.table("timer:off rounds:3", ana, ben, troll)
	h.press(ben, "1 Low")
	h.press(troll, "Liar!")
	in("shuffle")
	h.run(troll, "/shuffle draw")
	h.run(troll, "/shuffle say rude words")
	h.press(ana, "Red")
	in("challenge")
	h.run(ben, "/shuffle draw decider:Troll")
	in("office")
}

func TestABanEmptiesEveryKindOfSeat(t *testing.T) {
	h := newHarness(t, paced, stacked("2♠"))
	owner, ana, ben, troll := h.manager(), h.user("Ana"), h.user("Ben"), h.user("Troll")
	h.seatEverywhere(troll, ana, ben)
	h.want(h.run(owner, "/liarsadmin ban Troll"), "out of 5 open games", "Aboard: Ana\n", "Owner removed Troll from Liar's Card", "🏆 Ana wins", "is stopped, with no result", "!rude")
	h.want(h.pass(10*time.Second), "Round 2 of 3", "DM to Ben", "!DM to Troll")
	h.want(h.run(troll, "/liarsbot games"), "no open games")
}

func TestNobodyIsBannedAndStillSeatedWhicheverStepFails(t *testing.T) {
	outcomes := map[bool]bool{}
	for failing, done := 1, false; !done; failing += 2 {
		t.Run(fmt.Sprint(failing), func(t *testing.T) {
			h := newHarness(t)
			owner, ana, ben, troll := h.manager(), h.user("Ana"), h.user("Ben"), h.user("Troll")
			h.table("", troll, ana, ben)
			h.run(troll, "/shuffle draw")
			at := h.disk.Steps() + failing
			h.disk.FailWhen(func(step int) bool { return step >= at })
			done = strings.Contains(h.run(owner, "/liarsadmin ban Troll"), "is banned")
			h.crash()
			banned := strings.Contains(h.run(owner, "/liarsadmin settings"), "Banned")
			if outcomes[banned] = true; done && !banned || banned && !strings.Contains(h.run(troll, "/liarsbot games"), "no open games") {
				t.Error(h.transcript.String())
			}
		})
	}
	if len(outcomes) != 2 {
		t.Errorf("got only %v", outcomes)
	}
}

func TestAManagerWinsNothingByABan(t *testing.T) {
	h := newHarness(t)
	owner, ana := h.manager(), h.user("Ana")
	h.table("stake:5", owner, ana)
	h.run(ana, "/shuffle draw")
	h.press(owner, "Red")
	if got := h.run(owner, "/liarsadmin ban Ana"); strings.Count(got, "counts for nothing") != 2 {
		t.Error(got)
	}
	h.wantRecords("")
}
