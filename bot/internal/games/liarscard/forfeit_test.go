package liarscard_test

import (
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestAFirstTimeOutCostsARoundAndASecondTheMatch(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Paced)
	bob, gabriel, alice := h.Trio()
	h.Table("format:match lives:3 timer:1m", bob, gabriel, alice)

	// The minute passes in two steps, because a player must be warned before running out of time.
	letTurnRunOut := func() string { return h.Pass(40*time.Second) + h.Pass(20*time.Second) }
	h.Want(letTurnRunOut(), "Gabriel ran out of time and loses a life", "!Round 2")
	h.Want(h.Pass(4*time.Second), "Round 2", "Gabriel 4 ❤️❤️\u0020")
	h.Want(letTurnRunOut(), "Gabriel ran out of time, and is out")

	h.Pass(4 * time.Second)
	h.Run(h.Mover(bob, alice), "/liarscard bid 1 low")
	h.Want(h.Run(bob, "/liarscard leave"), "🥇 Alice · 🥈 Bob · 🥉 Gabriel")
	h.Want(h.Run(bob, "/liarscard leaderboard"), "Alice · 1016", "Bob · 1000", "Gabriel · 984")
}

func TestSilenceWhileDiscarding(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	h.Table("pick:true timer:1m", bob, gabriel, alice)
	discarded := map[string]bool{}
	h.Step("", discarded, bob)
	h.Step("", discarded, alice)

	h.Want(h.Run(alice, "/liarscard bid 1 low"), "No bids until everyone has discarded. Waiting for Gabriel.")
	h.Want(h.Pass(40*time.Second), "pings Gabriel\n")
	h.Want(h.Pass(20*time.Second), "Gabriel ran out of time, and discards", "@Gabriel opens: 15 cards")
}

func TestAQuittersBidStands(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Stacked(bottest.ExampleDeck))
	bob, gabriel, alice := h.Trio()
	h.Table("stake:5", bob, gabriel, alice)
	h.Bid(gabriel, "4 Low")
	h.Want(h.Run(gabriel, "/liarscard leave"), "Gabriel's bid of **4 Low** stands", "15 cards")
	h.Want(h.Run(gabriel, "/liarscard leave"), "You're out of this game")

	h.Want(h.Press(alice, "Liar!"), "There are 4.", "Nobody wins")
	h.WantRecords("Alice 1/0/1/0, Bob 1/0/0/0, Gabriel 1/0/1/0")
	h.Want(h.Run(bob, "/liarscard debts"), "no play debts here")
}

func TestAMatchTakesNoCardFromAQuitter(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	h.Table("format:match", bob, gabriel, alice)
	h.Bid(gabriel, "15 Low")
	h.Run(gabriel, "/liarscard leave")
	h.Want(h.Press(alice, "Liar!"), "!loses", "Round 2", "Bob 5 · Alice 5")
}
