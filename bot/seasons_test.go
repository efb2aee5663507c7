package bot

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestACommunityTranscript(t *testing.T) {
	h := bottest.New(t, bottest.Stacked("2♠"))
	owner, ana, ben, cleo := h.Manager(), h.User("Ana"), h.User("Ben"), h.User("Cleo")
	h.Want(h.Run(owner, "/liarsadmin season"), "nothing to end", "![")
	h.Beat("stake:5", ana, ben)
	h.Beat("", ana, cleo)
	h.Run(ben, "/shuffle draw cards:1")
	h.Press(cleo, "Red")
	h.Table("timer:off", cleo, ana)
	h.Transcript.Reset()

	h.Run(owner, "/liarsadmin settings timer:1h currency:doubloons")
	h.Run(owner, "/liarsadmin games")
	h.Want(h.EndSeason(owner), "Season 2 has begun", "#games", "Liar's Card: 🥇 Ana · 🥈 Cleo · 🥉 Ben", "Liar's Shuffle: 🥇 Ben · 🥈 Cleo")
	h.Want(h.Log.String(), `msg="season ended" guild=`+h.Guild+" by="+owner.ID+" season=1")
	h.Want(h.Run(ana, "/liarscard leaderboard"), "in season 2", "![Share]")
	h.Want(h.Run(cleo, "/liarscard debts"), "Ben owes Ana")
	h.Run(ana, "/liarscard leave")
	h.Want(h.Run(ana, "/liarscard leaderboard"), "season 2", "**1.** Cleo · 1016 · 1 won, 0 lost", "!Ben")
	h.Want(h.Run(ben, "/liarscard leaderboard season:1"), "season 1", "**1.** Ana · 1031 · 2 won, 0 lost")
	h.Want(h.Press(ben, "Share"), "#games", "**1.** Ana", "Shared by Ben", "!Your place", "![")
	h.Want(h.Run(ben, "/liarscard stats player:Ana"), "1 played: 0 won, 1 lost", "All time, 3 played: 2 won, 1 lost", "Champion of season 1")
	h.Want(h.Press(ben, "Share"), "just shared", "!#games")
	h.Pass(15 * time.Second)
	h.Want(h.Press(ben, "Share"), "#games", "Ana", "Champion of season 1", "![")
	h.Want(h.Run(ben, "/liarscard stats"), "No ranked games in this season", "All time, 1 played", "!🏆")
	h.Want(h.Run(ben, "/liarscard stats season:3"), "This is season 2")
	h.Run(owner, "/liarsadmin ban Ben")
	h.Want(h.Press(ben, "Share"), "banned")
	h.Run(owner, "/liarsadmin erase Ben")
	h.Press(owner, "Erase them")
	h.Want(h.Run(ana, "/liarscard leaderboard season:1"), "Cleo", "!Ben")
	h.Golden("community")
	h.WantRecords("Ana 3/2/1/0, Cleo 1/0/1/0, Cleo 2/1/1/0")
	for name, content := range h.Files("guilds") {
		if strings.Contains(content, ben.ID) && !strings.HasSuffix(name, "settings.json") {
			t.Errorf("%s still has the erased player", name)
		}
	}
}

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

func TestTheFirstReleasesRecordsAreSeasonOne(t *testing.T) {
	h := bottest.New(t)
	ana, _, owner := h.User("Ana"), h.User("Ben"), h.Manager()
	h.Stop()
	old, err := os.ReadFile("testdata/format-1/guilds/" + h.Guild + "/tallies.json")
	h.Must(err)
	h.Put("guilds/"+h.Guild+"/tallies.json", string(old))
	h.Restart(0)
	before, all := h.Run(ana, "/liarscard leaderboard"), h.Tallies()
	h.Want(h.EndSeason(owner), "champions of season 1", "🥇 Ben")
	h.Want(strings.Replace(h.Run(ana, "/liarscard leaderboard season:1"), " · season 1", "", 1), before)
	for _, p := range all.Players {
		if now := h.Tallies(); now.Find(p.Kind, p.User).Record != p.Record || len(now.Debts) != 1 {
			t.Errorf("all time is now %+v", now)
		}
	}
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

// BenchmarkSeason times a server of 10,000 players, each with 20 rivals, against a start that loads it.
func BenchmarkSeason(b *testing.B) {
	total := map[string]time.Duration{}
	for b.Loop() {
		h := bottest.New(b, bottest.OnRealDisk)
		owner, veteran := h.Manager(), h.User("Veteran")
		h.Discord.Edit(func() { veteran.ID = bottest.FirstVeteran.String() })
		h.Veterans(h.Guild, 10_000, 20)
		timed := func(name string, do func()) {
			began := time.Now()
			do()
			total[name] += time.Since(began)
		}
		h.Beat("", owner, h.User("Ana"))
		h.Run(owner, "/liarsadmin erase Owner")
		h.Press(owner, "Erase them") // which writes the tallies in today's format
		timed("load", func() { h.Restart(0) })
		h.Run(owner, "/liarsadmin season")
		timed("end", func() { h.Want(h.Press(owner, "End the season"), "has begun") })
		h.Restart(0)
		timed("first-look", func() { h.Want(h.Run(owner, "/liarscard leaderboard season:1"), "**10.**") })
		timed("next-page", func() { h.Want(h.Press(owner, "Next"), "**20.**") })
		h.Run(owner, "/liarsadmin erase Veteran")
		timed("erase", func() { h.Want(h.Press(owner, "Erase them"), "are erased") })
	}
	for _, name := range []string{"end", "first-look", "next-page", "erase"} {
		b.ReportMetric(float64(total[name])/float64(total["load"]), name+"/load")
	}
	b.ReportMetric(float64(total["load"].Milliseconds())/float64(b.N), "load-ms")
}
