package bot

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

// beat plays a ranked game that the second player gives up.
func (h *harness) beat(options string, winner, loser user) {
	h.t.Helper()
	h.table(options, winner, loser)
	h.run(loser, "/liarscard leave")
}

func (h *harness) endSeason(owner user) string {
	h.t.Helper()
	h.run(owner, "/liarsadmin season")
	return h.press(owner, "End the season")
}

func TestACommunityTranscript(t *testing.T) {
	h := newHarness(t, stacked("2♠"))
	owner, ana, ben, cleo := h.manager(), h.user("Ana"), h.user("Ben"), h.user("Cleo")
	h.want(h.run(owner, "/liarsadmin season"), "nothing to end", "![")
	h.beat("stake:5", ana, ben)
	h.beat("", ana, cleo)
	h.run(ben, "/shuffle draw cards:1")
	h.press(cleo, "Red")
	h.table("timer:off", cleo, ana)
	h.transcript.Reset()

	h.run(owner, "/liarsadmin settings timer:1h currency:doubloons")
	h.run(owner, "/liarsadmin games")
	h.want(h.endSeason(owner), "Season 2 has begun", "#games", "Liar's Card: 🥇 Ana · 🥈 Cleo · 🥉 Ben", "Liar's Shuffle: 🥇 Ben · 🥈 Cleo")
	h.want(h.log.String(), `msg="season ended" guild=`+h.guild+" by="+owner.ID+" season=1")
	h.want(h.run(ana, "/liarscard leaderboard"), "in season 2", "![Share]")
	h.want(h.run(cleo, "/liarscard debts"), "Ben owes Ana")
	h.run(ana, "/liarscard leave")
	h.want(h.run(ana, "/liarscard leaderboard"), "season 2", "**1.** Cleo · 1016 · 1 won, 0 lost", "!Ben")
	h.want(h.run(ben, "/liarscard leaderboard season:1"), "season 1", "**1.** Ana · 1031 · 2 won, 0 lost")
	h.want(h.press(ben, "Share"), "#games", "**1.** Ana", "Shared by Ben", "!Your place", "![")
	h.want(h.run(ben, "/liarscard stats player:Ana"), "1 played: 0 won, 1 lost", "All time, 3 played: 2 won, 1 lost", "Champion of season 1")
	h.want(h.press(ben, "Share"), "just shared", "!#games")
	h.pass(15 * time.Second)
	h.want(h.press(ben, "Share"), "#games", "Ana", "Champion of season 1", "![")
	h.want(h.run(ben, "/liarscard stats"), "No ranked games in this season", "All time, 1 played", "!🏆")
	h.want(h.run(ben, "/liarscard stats season:3"), "This is season 2")
	h.run(owner, "/liarsadmin ban Ben")
	h.want(h.press(ben, "Share"), "banned")
	h.run(owner, "/liarsadmin erase Ben")
	h.press(owner, "Erase them")
	h.want(h.run(ana, "/liarscard leaderboard season:1"), "Cleo", "!Ben")
	h.golden("community")
	h.wantRecords("Ana 3/2/1/0, Cleo 1/0/1/0, Cleo 2/1/1/0")
	for name, content := range h.files("guilds") {
		if strings.Contains(content, ben.ID) && !strings.HasSuffix(name, "settings.json") {
			t.Errorf("%s still has the erased player", name)
		}
	}
}

func TestASeasonTurnsOnceWheneverThePowerIsCut(t *testing.T) {
	seen := map[bool]bool{}
	for failing, done := 1, false; !done; failing++ {
		t.Run(fmt.Sprint(failing), func(t *testing.T) {
			h := newHarness(t)
			owner, ana, ben := h.manager(), h.user("Ana"), h.user("Ben")
			h.beat("", ana, ben)
			h.table("", ben, ana)
			h.run(owner, "/liarsadmin season")
			button, at := h.showing(owner, "End the season"), h.disk.Steps()+failing
			h.disk.FailWhen(func(step int) bool { return step >= at })
			done = strings.Contains(h.pressOn(owner, button, "End the season"), "has begun")
			h.crash()
			again := h.pressOn(owner, button, "End the season")
			if seen[strings.Contains(again, "already ended")] = true; strings.Contains(again, "[Share]") {
				again = h.press(owner, "Share")
			}
			h.want(again, "#games\n    🏆 **The champions of season 1**\n    Liar's Card: 🥇 Ana")
			h.run(ana, "/liarscard leave")
			h.want(h.pressOn(owner, button, "End the season"), "!has begun", "!#games")
			h.want(h.run(ana, "/liarscard stats"), "season 2", "1 played: 0 won", "All time, 2 played", "Champion of season 1")
		})
	}
	if len(seen) != 2 {
		t.Errorf("got only %v", seen)
	}
}

func TestAGameThatEndedUncountedCountsBeforeTheTurn(t *testing.T) {
	h := newHarness(t)
	owner, ana, ben := h.manager(), h.user("Ana"), h.user("Ben")
	h.beat("", ana, ben)
	h.table("", ana, ben)
	log := "guilds/" + h.guild + "/results.jsonl"
	whole := h.files("guilds")[log]
	h.put(log, "damaged\n")
	h.run(ben, "/liarscard leave")
	h.put(log, whole)
	h.wantRecords("Ana 1/1/0/0, Ben 1/0/1/0")
	h.endSeason(owner)
	h.want(h.run(ana, "/liarscard stats season:1"), "2 played: 2 won")
	h.pass(time.Hour)
	h.want(h.run(ana, "/liarscard stats"), "No ranked games in this season")
}

func TestTheFirstReleasesRecordsAreSeasonOne(t *testing.T) {
	h := newHarness(t)
	ana, _, owner := h.user("Ana"), h.user("Ben"), h.manager()
	h.stop()
	old, err := os.ReadFile("testdata/format-1/guilds/" + h.guild + "/tallies.json")
	h.must(err)
	h.put("guilds/"+h.guild+"/tallies.json", string(old))
	h.restart(0)
	before, all := h.run(ana, "/liarscard leaderboard"), h.tallies()
	h.want(h.endSeason(owner), "champions of season 1", "🥇 Ben")
	h.want(strings.Replace(h.run(ana, "/liarscard leaderboard season:1"), " · season 1", "", 1), before)
	for _, p := range all.Players {
		if now := h.tallies(); now.Find(p.Kind, p.User).Record != p.Record || len(now.Debts) != 1 {
			t.Errorf("all time is now %+v", now)
		}
	}
}

func TestAPastSeasonIsPagedAndSharedInTheServersLanguage(t *testing.T) {
	h := newHarness(t)
	owner, ana := h.manager(), h.user("Ana")
	h.veterans(h.guild, 25, 1)
	h.run(owner, "/liarsadmin settings language:es")
	h.want(h.endSeason(owner), "Season 2 has begun", "Los campeones")
	h.run(ana, "/liarscard leaderboard season:1")
	h.want(h.press(ana, "Next"), "season 1", "**11.**", "!Finish a game")
	h.discord.Edit(func() { ana.Muted = true })
	h.want(h.press(ana, "Share"), "can't send messages")
	h.discord.Edit(func() { ana.Muted = false })
	h.want(h.press(ana, "Share"), "temporada 1", "**11.**", "!**10.**", "Compartido por Ana")
}

func TestManyEqualChampionsAreCounted(t *testing.T) {
	h := newHarness(t)
	for i := range 8 {
		h.beat("", h.user(fmt.Sprint("Winner", i)), h.user("Loser"))
	}
	h.want(h.endSeason(h.manager()), "🥇 Winner0, Winner1, Winner2, Winner3, Winner4, 3 others\n", "!Loser")
}

func TestErasingAChampionCrownsNobodyElse(t *testing.T) {
	h := newHarness(t)
	owner, ana, ben := h.manager(), h.user("Ana"), h.user("Ben")
	h.beat("", ana, ben)
	h.endSeason(owner)
	h.run(ben, "/liarscard stats player:Ana")
	h.run(ana, "/liarsbot forget")
	h.press(ana, "Erase my records")
	h.want(h.run(owner, "/liarsadmin season"), "🥈 Ben", "!🥇")
	h.want(h.press(ben, "Share"), "no ranked games")
	h.want(h.run(ben, "/liarscard stats season:1"), "place 2 of 2")
	h.want(h.press(ben, "Share"), "#games") // the refusal cost nothing
}

// BenchmarkSeason times a server of 10,000 players, each with 20 rivals, against a start that loads it.
func BenchmarkSeason(b *testing.B) {
	total := map[string]time.Duration{}
	for b.Loop() {
		h := newHarness(b, onRealDisk)
		owner, veteran := h.manager(), h.user("Veteran")
		h.discord.Edit(func() { veteran.ID = firstVeteran.String() })
		h.veterans(h.guild, 10_000, 20)
		timed := func(name string, do func()) {
			began := time.Now()
			do()
			total[name] += time.Since(began)
		}
		h.beat("", owner, h.user("Ana"))
		h.run(owner, "/liarsadmin erase Owner")
		h.press(owner, "Erase them") // which writes the tallies in today's format
		timed("load", func() { h.restart(0) })
		h.run(owner, "/liarsadmin season")
		timed("end", func() { h.want(h.press(owner, "End the season"), "has begun") })
		h.restart(0)
		timed("first-look", func() { h.want(h.run(owner, "/liarscard leaderboard season:1"), "**10.**") })
		timed("next-page", func() { h.want(h.press(owner, "Next"), "**20.**") })
		h.run(owner, "/liarsadmin erase Veteran")
		timed("erase", func() { h.want(h.press(owner, "Erase them"), "are erased") })
	}
	for _, name := range []string{"end", "first-look", "next-page", "erase"} {
		b.ReportMetric(float64(total[name])/float64(total["load"]), name+"/load")
	}
	b.ReportMetric(float64(total["load"].Milliseconds())/float64(b.N), "load-ms")
}
