package community_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestASeasonTurnsOnceWheneverThePowerIsCut(t *testing.T) {
	seen := map[bool]bool{}
	for failing, done := 1, false; !done; failing++ {
		t.Run(fmt.Sprint(failing), func(t *testing.T) {
			h := bottest.New(t)
			owner, ana, ben := h.Manager(), h.User("Ana"), h.User("Ben")
			h.Beat("", ana, ben)
			h.Table("", ben, ana)
			h.Run(owner, "/liarsadmin season")
			button, at := h.Showing(owner, "End the season"), h.Disk.Steps()+failing
			h.Disk.FailWhen(func(step int) bool { return step >= at })
			done = strings.Contains(h.PressOn(owner, button, "End the season"), "has begun")
			h.Crash()
			again := h.PressOn(owner, button, "End the season")
			if seen[strings.Contains(again, "already ended")] = true; strings.Contains(again, "[Share]") {
				again = h.Press(owner, "Share")
			}
			h.Want(again, "#games\n    🏆 **The champions of season 1**\n    Liar's Card: 🥇 Ana")
			h.Run(ana, "/liarscard leave")
			h.Want(h.PressOn(owner, button, "End the season"), "!has begun", "!#games")
			h.Want(h.Run(ana, "/liarscard stats"), "season 2", "1 played: 0 won", "All time, 2 played", "Champion of season 1")
		})
	}
	if len(seen) != 2 {
		t.Errorf("got only %v", seen)
	}
}

func TestAGameThatEndedUncountedCountsBeforeTheTurn(t *testing.T) {
	h := bottest.New(t)
	owner, ana, ben := h.Manager(), h.User("Ana"), h.User("Ben")
	h.Beat("", ana, ben)
	h.Table("", ana, ben)
	log := "guilds/" + h.Guild + "/results.jsonl"
	whole := h.Files("guilds")[log]
	h.Put(log, "damaged\n")
	h.Run(ben, "/liarscard leave")
	h.Put(log, whole)
	h.WantRecords("Ana 1/1/0/0, Ben 1/0/1/0")
	h.EndSeason(owner)
	h.Want(h.Run(ana, "/liarscard stats season:1"), "2 played: 2 won")
	h.Pass(time.Hour)
	h.Want(h.Run(ana, "/liarscard stats"), "No ranked games in this season")
}

func TestAPastSeasonIsPagedAndSharedInTheServersLanguage(t *testing.T) {
	h := bottest.New(t)
	owner, ana := h.Manager(), h.User("Ana")
	h.Veterans(h.Guild, 25, 1)
	h.Run(owner, "/liarsadmin settings language:es")
	h.Want(h.EndSeason(owner), "Season 2 has begun", "Los campeones")
	h.Run(ana, "/liarscard leaderboard season:1")
	h.Want(h.Press(ana, "Next"), "season 1", "**11.**", "!Finish a game")
	h.Discord.Edit(func() { ana.Muted = true })
	h.Want(h.Press(ana, "Share"), "can't send messages")
	h.Discord.Edit(func() { ana.Muted = false })
	h.Want(h.Press(ana, "Share"), "temporada 1", "**11.**", "!**10.**", "Compartido por Ana")
}

func TestManyEqualChampionsAreCounted(t *testing.T) {
	h := bottest.New(t)
	for i := range 8 {
		h.Beat("", h.User(fmt.Sprint("Winner", i)), h.User("Loser"))
	}
	h.Want(h.EndSeason(h.Manager()), "🥇 Winner0, Winner1, Winner2, Winner3, Winner4, 3 others\n", "!Loser")
}

func TestErasingAChampionCrownsNobodyElse(t *testing.T) {
	h := bottest.New(t)
	owner, ana, ben := h.Manager(), h.User("Ana"), h.User("Ben")
	h.Beat("", ana, ben)
	h.EndSeason(owner)
	h.Run(ben, "/liarscard stats player:Ana")
	h.Run(ana, "/liarsbot forget")
	h.Press(ana, "Erase my records")
	h.Want(h.Run(owner, "/liarsadmin season"), "🥈 Ben", "!🥇")
	h.Want(h.Press(ben, "Share"), "no ranked games")
	h.Want(h.Run(ben, "/liarscard stats season:1"), "place 2 of 2")
	h.Want(h.Press(ben, "Share"), "#games") // the refusal cost nothing
}
