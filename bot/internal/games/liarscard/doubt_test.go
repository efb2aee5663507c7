package liarscard_test

import (
	"fmt"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/rules/cards"
)

// exampleTable deals the worked example, whose hands hold 4 Low, 4 Mid, 3 High and 4 Figure.
func exampleTable(t *testing.T, options string) (h *bottest.Harness, bob, gabriel, alice bottest.User) {
	h = bottest.New(t, bottest.Stacked(bottest.ExampleDeck))
	bob, gabriel, alice = h.Trio()
	h.Table(options, bob, gabriel, alice)
	return h, bob, gabriel, alice
}

func TestDoubtsAreJudgedByTheirOwnBidsAtTheReveal(t *testing.T) {
	t.Parallel()
	h, bob, gabriel, alice := exampleTable(t, "")
	cleo, dev := h.User("Cleo"), h.User("Dev")

	h.Want(h.Run(gabriel, "/liarscard bid 4 low"), "to doubt a bid in secret")
	h.Want(h.Press(gabriel, "Liar!"), "your own bid")
	h.Want(h.Run(bob, "/liarscard call"), "not your turn")
	h.Want(h.Press(bob, "Liar!"), "only Bob", "You doubt **4 Low**", "!#games")
	h.Want(h.Press(bob, "Liar!"), "You doubt **4 Low**")

	h.Want(h.Run(alice, "/liarscard bid 5 low"), "!in secret")
	fiveLow := h.Live()
	h.Run(bob, "/liarscard bid 5 mid")
	h.Want(h.PressOn(cleo, fiveLow, "Liar!"), "You doubt **5 Low**")
	h.Want(h.Press(cleo, "Liar!"), "it's final")
	h.Want(h.PressOn(bob, fiveLow, "Liar!"), "out of date")
	h.Want(h.PressOn(gabriel, fiveLow, "Liar!"), "out of date")
	h.Press(dev, "Liar!")

	h.Crash()
	h.Want(h.Press(gabriel, "Liar!"),
		"Gabriel wins. Bob loses.\n    Doubted rightly: Cleo (5 Low) and Dev (5 Mid). Wrongly: Bob (4 Low).",
		"!Sharpest")
	h.WantRecords("Alice 1/0/0/0, Bob 1/0/1/0, Gabriel 1/1/0/0")
}

func TestARevealNamesFiveDoubtersAndCountsTheRest(t *testing.T) {
	t.Parallel()
	h, bob, gabriel, alice := exampleTable(t, "")
	doubt := func(prefix string, people int) {
		for i := range people {
			h.Press(h.User(fmt.Sprint(prefix, i)), "Liar!")
		}
	}
	h.Bid(gabriel, "1 Low")
	doubt("W", 3)
	h.Bid(alice, "9 Low")
	doubt("R", 6)
	h.Want(h.Press(bob, "Liar!"), "R2 (9 Low), R3 (9 Low) and 2 more. Wrongly: W0 (1 Low) and 2 more.")
}

func TestADoubtChangesNothingThatOthersSee(t *testing.T) {
	t.Parallel()
	doubts := false
	bottest.WantSamePublicOutput(t, func(cards.Pile, int) { doubts = true }, func(h *bottest.Harness) {
		bob, gabriel, alice := h.Trio()
		h.Table("timer:1m", bob, gabriel, alice)
		h.Press(gabriel, "1 Low")
		h.Pass(30 * time.Second)
		if doubts {
			h.Press(bob, "Liar!")
		} else {
			h.Press(bob, "Rules")
		}
		h.Want(h.Pass(10*time.Second), "20 seconds left")
		h.Want(h.Press(alice, "2 Low"), "Alice bids")
	})
}

func TestTheDoubtsOfARoundWithNoCallLapse(t *testing.T) {
	t.Parallel()
	h, bob, gabriel, alice := exampleTable(t, "format:match timer:1m")
	cleo := h.User("Cleo")
	h.Bid(gabriel, "9 Low")
	firstRound := h.Live()
	h.Press(cleo, "Liar!")
	h.Pass(40 * time.Second)
	h.Want(h.Pass(20*time.Second), "Round 2", "!Doubted")

	h.Bid(alice, "9 Low")
	h.Want(h.PressOn(cleo, firstRound, "Liar!"), "out of date")
	h.Want(h.Press(bob, "Liar!"), "Alice loses a card", "!Doubted")
}

func TestTheEndOfAMatchOrASeriesNamesTheSharpestEye(t *testing.T) {
	t.Parallel()
	for _, options := range []string{"rounds:3", "format:match lives:3"} {
		h := bottest.New(t)
		ana, ben := h.User("Ana"), h.User("Ben")
		cleo, dev, eva, troll := h.User("Cleo"), h.User("Dev"), h.User("Eva"), h.User("Troll")
		h.Table(options, ana, ben)

		var ending string
		for round := range 3 {
			opener := h.Mover(ana, ben)
			h.Run(opener, "/liarscard bid 8 low")
			for _, u := range []bottest.User{troll, eva, cleo, dev}[:4-round/2] {
				h.Press(u, "Liar!")
			}
			if round == 2 {
				h.Run(h.Manager(), "/liarsadmin ban Troll")
				h.Run(eva, "/liarsbot forget")
				h.Want(h.Press(eva, "Erase my records"), "are erased")
			}
			ending = h.Press(h.Mover(ana, ben), "Liar!")
			h.Pass(8 * time.Second)
			h.Crash()
		}
		h.Want(ending, "Doubted rightly: Cleo (8 Low).", "Sharpest eye: Cleo, +3.", "!Troll", "!Eva")
		h.Want(fmt.Sprint(h.Files("guilds")), "!"+eva.ID, "!Eva")
	}
}
