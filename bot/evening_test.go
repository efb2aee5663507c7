package bot

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// playRound makes the lowest bid, and calls it.
func (h *harness) playRound(users ...user) string {
	h.t.Helper()
	h.step("1", nil, users...)
	return h.step("1", nil, users...)
}

func TestSeriesTranscript(t *testing.T) {
	h := newHarness(t, paced)
	ana, ben, cleo := h.user("Ana"), h.user("Ben"), h.user("Cleo")
	h.table("rounds:3 stake:1 currency:rum", ana, ben)
	h.press(ana, "Rules")
	h.want(h.playRound(ana, ben), "After 1 of 3", "[Join] [Leave]", "![Rematch]")
	h.want(h.press(cleo, "Join"), "from round 2")
	h.want(h.run(cleo, "/liarscard start"), "already has a table")
	h.want(h.pass(7*time.Second), "!Round 2")
	h.want(h.pass(time.Second), "Round 2 of 3.** Ben deals", "DM to Cleo")
	h.playRound(ana, ben, cleo)
	h.press(ben, "Leave")
	h.want(h.pass(8*time.Second), "!DM to Ben")
	h.press(ana, "My hand")
	h.want(h.playRound(ana, cleo), "The series is over", "🥇", "[Rematch]")
	h.golden("series")
	h.want(h.press(ana, "Rematch"), "a series of 3 rounds")
}

func TestTenRoundsAmongSixTakeSevenPressesAndSurviveAKillAnywhere(t *testing.T) {
	h := newHarness(t, paced)
	var users []user
	for _, name := range []string{"A", "B", "C", "D", "E", "F"} {
		users = append(users, h.user(name))
	}
	h.table("rounds:10", users...) // start, five joins and the deal
	for round := 1; round <= 10; round++ {
		h.playRound(users...)
		// The power fails one step further into each round's dealing of the next.
		at := h.disk.Steps() + 2*round
		h.disk.FailWhen(func(step int) bool { return step >= at })
		h.pass(8 * time.Second)
		h.crash()
		h.pass(8 * time.Second)
		h.pass(10 * time.Second)
	}
	story, deals := h.transcript.String(), map[string]bool{}
	for _, line := range proofPattern.FindAllStringSubmatch(story, -1) {
		deal, err := Verify(line[1])
		h.must(err)
		h.want(story, strings.Fields(deal)[1]) // its fingerprint
		deals[deal] = true
	}
	if played := h.tallies().Players[0].Played; len(deals) != 10 || played != 10 || h.openGames() != 0 {
		t.Errorf("%d deals, %d games counted and %d open", len(deals), played, h.openGames())
	}
}

func TestASeriesEndsEarlyWithoutTwoPlayers(t *testing.T) {
	h := newHarness(t, paced)
	ana, ben := h.user("Ana"), h.user("Ben")
	h.table("rounds:5 timer:1m", ana, ben)
	h.pass(40 * time.Second)
	h.want(h.pass(20*time.Second), "Ben ran out of time", "Ana +1 · Ben −1")
	h.want(h.run(ben, "/liarscard join"), "from round 2")
	h.want(h.pass(8*time.Second), "Round 2")
	h.run(ben, "/liarsbot forget")
	h.press(ben, "Erase my records")
	h.want(h.pass(8*time.Second), "The series is over", "Ana +2")
	if h.want(fmt.Sprint(h.files("guilds")), "!"+ben.ID); h.openGames() != 0 {
		t.Error("a game is still open")
	}
}

func TestOptionsThatDoNotCombineAreRefused(t *testing.T) {
	h := newHarness(t)
	ana := h.user("Ana")
	for options, reason := range map[string]string{"rounds:3 format:match": "use `lives`", "lives:2": "`format:match`", "lives:6 format:match": "1 to 5"} {
		h.want(h.run(ana, "/liarscard start "+options), "only Ana", reason)
	}
}

func TestAFirstTimeOutCostsARoundAndASecondTheMatch(t *testing.T) {
	h := newHarness(t, paced)
	bob, gabriel, alice := h.trio()
	h.table("format:match lives:3 timer:1m", bob, gabriel, alice)
	silence := func() string { return h.pass(40*time.Second) + h.pass(20*time.Second) }
	h.want(silence(), "Gabriel ran out of time and loses a card", "!Round 2")
	h.want(h.pass(4*time.Second), "Round 2", "Gabriel 4 ❤️❤️\u0020")
	h.want(silence(), "Gabriel ran out of time, and is out")
	h.want(h.run(bob, "/liarscard leave"), "🥇 Alice · 🥈 Bob · 🥉 Gabriel")
	h.want(h.run(bob, "/liarscard leaderboard"), "Alice · 1016", "Bob · 1000", "Gabriel · 984")
}

func TestAComputerTakesAMomentAndCostsNoGlobalCall(t *testing.T) {
	h := newHarness(t, paced)
	ana := h.user("Ana")
	h.want(h.table("computers:1", ana), "is thinking", "! bids")
	h.discord.TakeCalls()
	if h.want(h.pass(time.Second), "Polly 🤖 bids", "in 5m0s"); h.globalCalls() != 0 {
		t.Error("its bid was a global call")
	}
}

func TestTheOpeningButtonsSuitTheTable(t *testing.T) {
	for computers, want := range map[string]string{"0": "[1 Low] [2 Low] [3 Low]", "4": "[1 Low] [6 Low] [7 Low]", "18": "[1 Low] [23 Low] [24 Low]"} {
		h := newHarness(t)
		ana, ben := h.user("Ana"), h.user("Ben")
		h.run(ana, "/liarscard start")
		h.press(ben, "Join")
		for n, _ := strconv.Atoi(computers); n > 0; n-- {
			h.press(ana, "Add computer")
		}
		h.want(h.press(ana, "Deal"), want)
	}
}

func TestMyHandIsFullerAndComesAgainUnasked(t *testing.T) {
	h := newHarness(t)
	bob, gabriel, alice := h.trio()
	h.run(alice, "/liarsbot dms false")
	h.want(h.table("format:match", bob, gabriel, alice), "only Alice\n    Your hand", "!only Bob", "![Turn DMs off]")
	h.press(gabriel, "1 Low")
	h.want(h.press(bob, "My hand"), "Alice → Bob → Gabriel", "Gabriel **1 Low**", "[Leave] [Turn DMs off]")
	h.want(h.press(alice, "Liar!"), "only Bob\n    Your hand for round 2", "DM to Bob", "!only Gabriel")
	if dms, _ := h.discord.Seen(bob); !slices.ContainsFunc(dms, func(m message) bool { return m.DM && m.Silent }) || slices.ContainsFunc(dms, func(m message) bool {
		return m.Silent && strings.Contains(m.Content, "round 1")
	}) {
		t.Error("not just the later DMs are silent")
	}
	h.want(h.press(bob, "Turn DMs off"), "No more DMs")
	h.want(h.press(bob, "Leave"), "Leave this game? It counts as a loss.", "!leaves")
	h.step("9", nil, bob, gabriel, alice)
	h.want(h.press(bob, "Yes, leave"), "Bob leaves")
}
