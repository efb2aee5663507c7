package bot

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

func TestWorkedExample(t *testing.T) {
	h := bottest.New(t, bottest.Stacked(bottest.ExampleDeck))
	bob, gabriel, alice := h.Trio()
	h.Table("", bob, gabriel, alice)
	h.Press(gabriel, "1 Low")
	h.Bid(alice, "3 Low")
	h.Run(bob, "/liarscard bid count:3 category:high")
	h.Run(bob, "/liarscard bid count:3 category:mid")
	h.Press(gabriel, "My hand")
	for i, bid := range []string{"3 High", "4 High", "4 Figure", "5 Figure", "6 Figure", "7 Figure"} {
		h.Press([]bottest.User{gabriel, alice, bob}[i%3], bid)
	}
	h.Want(h.Press(gabriel, "Liar!"), "There are 4.", "Gabriel wins.")
	h.WantRecords("Alice 1/0/0/0, Bob 1/0/1/0, Gabriel 1/1/0/0")
	h.Press(alice, "Review")
	h.Run(bob, "/liarscard stats")
	h.Run(alice, "/liarscard leaderboard")
	h.Press(alice, "Rematch")
	h.Press(bob, "Join")
	h.Want(h.Press(gabriel, "Join"), "Gabriel dealt", "@Alice opens")
	h.Golden("worked-example")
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
			h := bottest.New(t)
			ana, ben := h.User("Ana"), h.User("Ben")
			h.Table(options, ana, ben)
			callAt := "3"
			if strings.Contains(options, "match") {
				callAt = "1"
			}
			h.PlayOut(callAt, ana, ben)
			h.Press(ana, "Review")
			if strings.Contains(options, "stake") {
				h.Run(ana, "/liarscard debts")
				h.Run(ana, "/liarscard forgive Ben")
				h.Run(ben, "/liarscard forgive Ana")
				h.Want(h.Run(ana, "/liarscard debts"), "no play debts here")
			}
			h.Golden(name)
		})
	}
}

func TestComputerTranscript(t *testing.T) {
	h := bottest.New(t)
	ana := h.User("Ana")
	h.Run(ana, "/liarscard start computers:2 level:easy stake:5")
	h.Press(ana, "Remove computer")
	h.Press(ana, "Add computer")
	h.Press(ana, "Deal")
	h.PlayOut("5", ana)
	h.Press(ana, "Review")
	h.Press(ana, "Rematch")
	h.Want(h.Run(ana, "/liarscard leave"), "Only computers are left")
	h.Run(ana, "/shuffle solo role:decider level:easy cards:3")
	for range 3 {
		h.Press(ana, "Red")
	}
	h.Press(ana, "Rematch")
	for range 3 {
		h.Press(ana, "Draw")
		h.Press(ana, "Swear")
	}
	h.WantRecords("")
	if debts := h.Tallies().Debts; debts != nil {
		t.Errorf("practice left debts: %v", debts)
	}
	h.Golden("computers")
}

func TestWholeShuffles(t *testing.T) {
	for name, doubtEvery := range map[string]int{"shuffle": 3, "shuffle-draw": 100} {
		t.Run(name, func(t *testing.T) {
			h := bottest.New(t)
			ana, ben := h.User("Ana"), h.User("Ben")
			h.Run(ana, "/shuffle draw")
			h.Press(ana, "My card")
			var last string
			for card := 1; card <= 52; card++ {
				if card > 1 {
					h.Press(ana, "Draw")
				}
				guess, doubt := h.Claimed()
				if card%doubtEvery == 0 {
					guess = doubt
				}
				h.Advance(time.Hour)
				last = h.Press(ben, guess)
			}
			if name == "shuffle-draw" {
				h.Want(last, "draw, 26 to 26")
				h.WantRecords("Ana 1/0/0/1, Ben 1/0/0/1")
			}
			h.Run(ana, "/shuffle stats player:Ben")
			h.Press(ana, "Rematch")
			h.Want(h.Press(ben, "Join"), "Ben lies", "@Ben, draw")
			h.Golden(name)
		})
	}
}

func TestHelpTranscript(t *testing.T) {
	h := bottest.New(t)
	ana := h.User("Ana")
	for _, command := range []string{"/liarsbot help", "/liarscard rules", "/shuffle rules"} {
		h.Run(ana, command)
	}
	h.Golden("help")
}

func TestCommandsTranscript(t *testing.T) {
	h := bottest.New(t)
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
			fmt.Fprintln(&h.Transcript, line)
			list(c.Options, indent+"  ")
		}
	}
	list(h.Discord.Commands(h.Guild), "")
	fmt.Fprintln(&h.Transcript)
	h.Golden("commands")
}
