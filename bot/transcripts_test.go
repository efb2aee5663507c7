package bot

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/fakediscord"
)

func TestWorkedExample(t *testing.T) {
	h := newHarness(t, stacked(exampleDeck))
	bob, gabriel, alice := h.trio()
	h.table("", bob, gabriel, alice)
	h.press(gabriel, "1 Low")
	h.bid(alice, "3 Low")
	h.run(bob, "/liarscard bid count:3 category:high")
	h.run(bob, "/liarscard bid count:3 category:mid")
	h.press(gabriel, "My hand")
	for i, bid := range []string{"3 High", "4 High", "4 Figure", "5 Figure", "6 Figure", "7 Figure"} {
		h.press([]user{gabriel, alice, bob}[i%3], bid)
	}
	h.want(h.press(gabriel, "Liar!"), "There are 4.", "Gabriel wins.")
	h.wantRecords("Alice 1/0/0/0, Bob 1/0/1/0, Gabriel 1/1/0/0")
	h.press(alice, "Review")
	h.run(bob, "/liarscard stats")
	h.run(alice, "/liarscard leaderboard")
	h.press(alice, "Rematch")
	h.press(bob, "Join")
	h.want(h.press(gabriel, "Join"), "Gabriel dealt", "@Alice opens")
	h.golden("worked-example")
}

// mover is whoever the newest controls are waiting for.
func (h *harness) mover(users ...user) user {
	h.t.Helper()
	pings := h.live().Pings
	i := slices.IndexFunc(users, func(u user) bool { return slices.Contains(pings, u.ID) })
	if i < 0 {
		h.must(fakediscord.Complaint("the table waits for nobody"))
	}
	return users[i]
}

func (h *harness) offers(label string) bool {
	_, ok := labelled(h.live(), label)
	return ok
}

var standingPattern = regexp.MustCompile(`\*\*(\d+) (\w+)\*\*`)

// step makes a plain move at Liar's Card, which depends on no hidden card: it
// discards the last two cards dealt, and raises until the count reaches callAt.
func (h *harness) step(callAt string, picked map[string]bool, users ...user) string {
	h.t.Helper()
	m := h.live()
	if strings.Contains(m.Content, "discard 2") {
		u := users[slices.IndexFunc(users, func(u user) bool { return slices.Contains(m.Pings, u.ID) && !picked[m.ID+u.ID] })]
		picked[m.ID+u.ID] = true
		h.press(u, "My hand")
		menu, _ := labelled(h.showing(u, "Choose 2 to discard"), "Choose 2 to discard")
		var places []string
		for _, o := range menu.Options {
			places = append(places, o.Value)
		}
		slices.Sort(places)
		return h.press(u, "Choose 2 to discard", places[len(places)-2:]...)
	}
	bids, first := standingPattern.FindAllStringSubmatch(m.Content, -1), m.Controls()[0].Label
	if first == "Rules" {
		first = "Draw"
	}
	if first == "Liar!" || len(bids) > 0 && bids[len(bids)-1][1] >= callAt {
		return h.press(h.mover(users...), "Liar!")
	}
	return h.press(h.mover(users...), first)
}

func (h *harness) playOut(callAt string, users ...user) {
	h.t.Helper()
	for picked := map[string]bool{}; !h.offers("Rematch"); {
		h.step(callAt, picked, users...)
	}
}

func TestVariantTranscripts(t *testing.T) {
	for name, options := range map[string]string{
		"decks":      "decks:3 timer:off",
		"pick":       "pick:true",
		"spanish":    "deck:spanish",
		"stakes":     "stake:100",
		"match":      "format:match timer:1h",
		"everything": "decks:2 deck:spanish pick:true format:match stake:3 currency:barrels of rum timer:1d",
	} {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t)
			ana, ben := h.user("Ana"), h.user("Ben")
			h.table(options, ana, ben)
			callAt := "3"
			if strings.Contains(options, "match") {
				callAt = "1"
			}
			h.playOut(callAt, ana, ben)
			h.press(ana, "Review")
			if strings.Contains(options, "stake") {
				h.run(ana, "/liarscard debts")
				h.run(ana, "/liarscard forgive Ben")
				h.run(ben, "/liarscard forgive Ana")
				h.want(h.run(ana, "/liarscard debts"), "no play debts here")
			}
			h.golden(name)
		})
	}
}

func TestComputerTranscript(t *testing.T) {
	h := newHarness(t)
	ana := h.user("Ana")
	h.run(ana, "/liarscard start computers:2 level:easy stake:5")
	h.press(ana, "Remove computer")
	h.press(ana, "Add computer")
	h.press(ana, "Deal")
	h.playOut("5", ana)
	h.press(ana, "Review")
	h.press(ana, "Rematch")
	h.want(h.run(ana, "/liarscard leave"), "Only computers are left")
	h.run(ana, "/shuffle solo role:decider level:easy cards:3")
	for range 3 {
		h.press(ana, "Red")
	}
	h.press(ana, "Rematch")
	for range 3 {
		h.press(ana, "Draw")
		h.press(ana, "Swear")
	}
	h.wantRecords("")
	if debts := h.tallies().Debts; debts != nil {
		t.Errorf("practice left debts: %v", debts)
	}
	h.golden("computers")
}

func (h *harness) claimed() (claim, other string) {
	if strings.Contains(h.live().Content, "RED") {
		return "Red", "Black"
	}
	return "Black", "Red"
}

func TestWholeShuffles(t *testing.T) {
	for name, doubtEvery := range map[string]int{"shuffle": 3, "shuffle-draw": 100} {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t)
			ana, ben := h.user("Ana"), h.user("Ben")
			h.run(ana, "/shuffle draw")
			h.press(ana, "My card")
			var last string
			for card := 1; card <= 52; card++ {
				if card > 1 {
					h.press(ana, "Draw")
				}
				guess, doubt := h.claimed()
				if card%doubtEvery == 0 {
					guess = doubt
				}
				h.elapsed.Add(int64(time.Hour))
				last = h.press(ben, guess)
			}
			if name == "shuffle-draw" {
				h.want(last, "draw, 26 to 26")
				h.wantRecords("Ana 1/0/0/1, Ben 1/0/0/1")
			}
			h.run(ana, "/shuffle stats player:Ben")
			h.press(ana, "Rematch")
			h.want(h.press(ben, "Join"), "Ben lies", "@Ben, draw")
			h.golden(name)
		})
	}
}

func TestHelpTranscript(t *testing.T) {
	h := newHarness(t)
	ana := h.user("Ana")
	for _, command := range []string{"/liarsbot help", "/liarscard rules", "/shuffle rules"} {
		h.run(ana, command)
	}
	h.golden("help")
}

func TestCommandsTranscript(t *testing.T) {
	h := newHarness(t)
	var list func(commands []fakediscord.Command, indent string)
	list = func(commands []fakediscord.Command, indent string) {
		for _, c := range commands {
			line := indent + c.Name + ": " + c.Description
			for _, choice := range c.Choices {
				line += " [" + choice.Name + "]"
			}
			if c.MinValue != nil {
				line += fmt.Sprint(" from ", *c.MinValue)
			}
			if c.MaxValue != nil {
				line += fmt.Sprint(" to ", *c.MaxValue)
			}
			if c.MaxLength > 0 {
				line += fmt.Sprintf(" (%d characters)", c.MaxLength)
			}
			if c.Required {
				line += " (required)"
			}
			fmt.Fprintln(&h.transcript, line)
			list(c.Options, indent+"  ")
		}
	}
	list(h.discord.Commands(h.guild), "")
	fmt.Fprintln(&h.transcript)
	h.golden("commands")
}
