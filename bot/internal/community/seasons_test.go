package community_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

// The power is cut at each disk step of ending a season in turn, until the season ends before the cut.
func TestASeasonEndsOnceWheneverThePowerIsCut(t *testing.T) {
	t.Parallel()
	var wasEverSaved, wasEverLost, finishedBeforeCut bool
	for cutAfter := 1; !finishedBeforeCut; cutAfter++ {
		passed := t.Run(fmt.Sprint(cutAfter), func(t *testing.T) {
			h := bottest.New(t)
			owner, ana, ben := h.Manager(), h.User("Ana"), h.User("Ben")
			h.Beat("", ana, ben)
			h.Table("", ben, ana)
			h.Run(owner, "/liarsadmin season")
			confirmation := h.Showing(owner, "End the season")

			firstFailure := h.Disk.Steps() + cutAfter
			h.Disk.FailWhen(func(step int) bool { return step >= firstFailure })
			finishedBeforeCut = strings.Contains(h.PressOn(owner, confirmation, "End the season"), "has begun")
			h.Crash()

			// A second press either ends the season, or finds it ended and offers to share the champions.
			messages := h.PressOn(owner, confirmation, "End the season")
			if strings.Contains(messages, "already ended") {
				wasEverSaved = true
			} else {
				wasEverLost = true
			}
			if strings.Contains(messages, "[Share]") {
				messages = h.Press(owner, "Share")
			}
			h.Want(messages, "#games\n    🏆 **The champions of season 1**\n    Liar's Card: 🥇 Ana")

			// The open game counts in season 2, and the old button cannot end that season.
			h.Run(ana, "/liarscard leave")
			h.Want(h.PressOn(owner, confirmation, "End the season"), "!has begun", "!#games")
			h.Want(h.Run(ana, "/liarscard stats"),
				"season 2", "1 played: 0 won", "All time, 2 played", "Champion of season 1")
		})
		if !passed {
			return
		}
	}

	if !wasEverSaved {
		t.Error("no power cut came after the season's end was saved")
	}
	if !wasEverLost {
		t.Error("no power cut came before the season's end was saved")
	}
}

func TestAGameThatEndedUncountedIsCountedBeforeItsSeasonEnds(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	owner, ana, ben := h.Manager(), h.User("Ana"), h.User("Ben")
	h.Beat("", ana, ben)
	h.Table("", ana, ben)

	// The second game ends while the log of results is damaged, so that game cannot be counted yet.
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
	t.Parallel()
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
	t.Parallel()
	h := bottest.New(t)
	for i := range 8 {
		h.Beat("", h.User(fmt.Sprint("Winner", i)), h.User("Loser"))
	}
	h.Want(h.EndSeason(h.Manager()), "🥇 Winner0, Winner1, Winner2, Winner3, Winner4, 3 others\n", "!Loser")
}

func TestErasingAChampionCrownsNobodyElse(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	owner, ana, ben := h.Manager(), h.User("Ana"), h.User("Ben")
	h.Beat("", ben, ana)
	h.Beat("", ana, ben)
	h.EndSeason(owner)
	h.Run(ben, "/liarscard stats player:Ana")

	h.Run(ana, "/liarsbot forget")
	h.Press(ana, "Erase my records")
	h.Want(h.Run(owner, "/liarsadmin season"), "🥈 Ben", "!🥇")
	h.Want(h.Press(ben, "Share"), "no ranked games")

	// The refused share did not count towards Ben's limit on sharing, so he can share again at once.
	h.Want(h.Run(ben, "/liarscard stats season:1"), "place 2 of 2")
	h.Want(h.Press(ben, "Share"), "#games")
}

func TestASeasonsMedalTakesAWinAndNoBan(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	owner, ana, ben := h.Manager(), h.User("Ana"), h.User("Ben")
	h.Beat("", ana, ben)
	h.Want(h.Run(owner, "/liarsadmin season"), "End season 1?", "🥇 Ana", "!Ben")
	h.Want(h.EndSeason(owner), "🥇 Ana", "!🥈")

	h.Beat("", ben, ana)
	h.Run(owner, "/liarsadmin ban Ben")
	h.Want(h.Run(owner, "/liarsadmin season"), "Nobody is on the podium", "!🥇")
	h.Want(h.EndSeason(owner), "Nobody is on the podium", "!🥇", "!🥈")
	h.Want(h.Run(ben, "/liarscard stats"), "!🏆")
}
