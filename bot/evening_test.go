package bot

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestSeriesTranscript(t *testing.T) {
	h := bottest.New(t, bottest.Paced)
	ana, ben, cleo := h.User("Ana"), h.User("Ben"), h.User("Cleo")
	h.Table("rounds:3 stake:1 currency:rum", ana, ben)
	h.Press(ana, "Rules")
	h.Want(h.PlayRound(ana, ben), "After 1 of 3", "[Join] [Leave]", "![Rematch]")
	h.Want(h.Press(cleo, "Join"), "from round 2")
	h.Want(h.Run(cleo, "/liarscard start"), "already has a table")
	h.Want(h.Pass(7*time.Second), "!Round 2")
	h.Want(h.Pass(time.Second), "Round 2 of 3.** Ben deals", "DM to Cleo")
	h.PlayRound(ana, ben, cleo)
	h.Press(ben, "Leave")
	h.Want(h.Pass(8*time.Second), "!DM to Ben")
	h.Press(ana, "My hand")
	h.Want(h.PlayRound(ana, cleo), "The series is over", "🥇", "[Rematch]")
	h.Golden("series")
	h.Want(h.Press(ana, "Rematch"), "a series of 3 rounds")
}

func TestTenRoundsAmongSixTakeSevenPressesAndSurviveAKillAnywhere(t *testing.T) {
	h := bottest.New(t, bottest.Paced)
	var users []bottest.User
	for _, name := range []string{"A", "B", "C", "D", "E", "F"} {
		users = append(users, h.User(name))
	}
	h.Table("rounds:10", users...) // start, five joins and the deal
	for round := 1; round <= 10; round++ {
		h.PlayRound(users...)
		// The power fails one step further into each round's dealing of the next.
		at := h.Disk.Steps() + 2*round
		h.Disk.FailWhen(func(step int) bool { return step >= at })
		h.Pass(8 * time.Second)
		h.Crash()
		h.Pass(8 * time.Second)
		h.Pass(10 * time.Second)
	}
	story, deals := h.Transcript.String(), map[string]bool{}
	for _, line := range bottest.ProofPattern.FindAllStringSubmatch(story, -1) {
		deal, err := Verify(line[1])
		h.Must(err)
		h.Want(story, strings.Fields(deal)[1]) // its fingerprint
		deals[deal] = true
	}
	if played := h.Tallies().Players[0].Played; len(deals) != 10 || played != 10 || h.OpenGames() != 0 {
		t.Errorf("%d deals, %d games counted and %d open", len(deals), played, h.OpenGames())
	}
}

func TestASeriesEndsEarlyWithoutTwoPlayers(t *testing.T) {
	h := bottest.New(t, bottest.Paced)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("rounds:5 timer:1m", ana, ben)
	h.Pass(40 * time.Second)
	h.Want(h.Pass(20*time.Second), "Ben ran out of time", "Ana +1 · Ben −1")
	h.Want(h.Run(ben, "/liarscard join"), "from round 2")
	h.Want(h.Pass(8*time.Second), "Round 2")
	h.Run(ben, "/liarsbot forget")
	h.Press(ben, "Erase my records")
	h.Want(h.Pass(8*time.Second), "The series is over", "Ana +2")
	if h.Want(fmt.Sprint(h.Files("guilds")), "!"+ben.ID); h.OpenGames() != 0 {
		t.Error("a game is still open")
	}
}

func TestOptionsThatDoNotCombineAreRefused(t *testing.T) {
	h := bottest.New(t)
	ana := h.User("Ana")
	for options, reason := range map[string]string{"rounds:3 format:match": "use `lives`", "lives:2": "`format:match`", "lives:6 format:match": "1 to 5"} {
		h.Want(h.Run(ana, "/liarscard start "+options), "only Ana", reason)
	}
}

func TestAFirstTimeOutCostsARoundAndASecondTheMatch(t *testing.T) {
	h := bottest.New(t, bottest.Paced)
	bob, gabriel, alice := h.Trio()
	h.Table("format:match lives:3 timer:1m", bob, gabriel, alice)
	silence := func() string { return h.Pass(40*time.Second) + h.Pass(20*time.Second) }
	h.Want(silence(), "Gabriel ran out of time and loses a card", "!Round 2")
	h.Want(h.Pass(4*time.Second), "Round 2", "Gabriel 4 ❤️❤️\u0020")
	h.Want(silence(), "Gabriel ran out of time, and is out")
	h.Want(h.Run(bob, "/liarscard leave"), "🥇 Alice · 🥈 Bob · 🥉 Gabriel")
	h.Want(h.Run(bob, "/liarscard leaderboard"), "Alice · 1016", "Bob · 1000", "Gabriel · 984")
}

func TestAComputerTakesAMomentAndCostsNoGlobalCall(t *testing.T) {
	h := bottest.New(t, bottest.Paced)
	ana := h.User("Ana")
	h.Want(h.Table("computers:1", ana), "is thinking", "! bids")
	h.Discord.TakeCalls()
	if h.Want(h.Pass(time.Second), "Polly 🤖 bids", "in 5m0s"); h.GlobalCalls() != 0 {
		t.Error("its bid was a global call")
	}
}

func TestTheOpeningButtonsSuitTheTable(t *testing.T) {
	for computers, want := range map[string]string{"0": "[1 Low] [2 Low] [3 Low]", "4": "[1 Low] [6 Low] [7 Low]", "18": "[1 Low] [23 Low] [24 Low]"} {
		h := bottest.New(t)
		ana, ben := h.User("Ana"), h.User("Ben")
		h.Run(ana, "/liarscard start")
		h.Press(ben, "Join")
		for n, _ := strconv.Atoi(computers); n > 0; n-- {
			h.Press(ana, "Add computer")
		}
		h.Want(h.Press(ana, "Deal"), want)
	}
}

func TestMyHandIsFullerAndComesAgainUnasked(t *testing.T) {
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	h.Run(alice, "/liarsbot dms false")
	h.Want(h.Table("format:match", bob, gabriel, alice), "only Alice\n    Your hand", "!only Bob", "![Turn DMs off]")
	h.Press(gabriel, "1 Low")
	h.Want(h.Press(bob, "My hand"), "Alice → Bob → Gabriel", "Gabriel **1 Low**", "[Leave] [Turn DMs off]")
	h.Want(h.Press(alice, "Liar!"), "only Bob\n    Your hand for round 2", "DM to Bob", "!only Gabriel")
	if dms, _ := h.Discord.Seen(bob); !slices.ContainsFunc(dms, func(m bottest.Message) bool { return m.DM && m.Silent }) || slices.ContainsFunc(dms, func(m bottest.Message) bool {
		return m.Silent && strings.Contains(m.Content, "round 1")
	}) {
		t.Error("not just the later DMs are silent")
	}
	h.Want(h.Press(bob, "Turn DMs off"), "No more DMs")
	h.Want(h.Press(bob, "Leave"), "Leave this game? It counts as a loss.", "!leaves")
	h.Step("9", nil, bob, gabriel, alice)
	h.Want(h.Press(bob, "Yes, leave"), "Bob leaves")
}
