package liarscard_test

import (
	"slices"
	"strings"
	"testing"

	"liarsbot/bot/internal/bottest"
	"liarsbot/rules/cards"
)

func TestPublicOutputIgnoresHiddenCards(t *testing.T) {
	switches := []string{"deck:spanish", "decks:3", "pick:true", "format:match", "stake:9", "timer:off"}
	for combination := range 1 << len(switches) {
		var chosen []string
		for i, option := range switches {
			if combination&(1<<i) != 0 {
				chosen = append(chosen, option)
			}
		}
		options := strings.Join(chosen, " ")
		// A match is played through its first reveal, with other discards and
		// undealt cards, and on into a round in which every hand differs.
		reveals, kept := strings.Count(options, "match"), 3*(5+strings.Count(options, "spanish"))
		t.Run(options, func(t *testing.T) {
			t.Parallel()
			bottest.WantSamePublicOutput(t, func(deck cards.Pile, round int) {
				if round <= reveals {
					deck = deck[kept:]
				}
				slices.Reverse(deck)
			}, func(h *bottest.Harness) {
				users, picked := []bottest.User{h.User("Ana"), h.User("Ben"), h.User("Cleo")}, map[string]bool{}
				h.Table(options, users...)
				for left := reveals; left > 0; {
					left -= strings.Count(h.Step("2", picked, users...), "a liar on")
				}
				for said := ""; !strings.Contains(said, "bids **2"); {
					said = h.Step("9", picked, users...)
				}
				h.Run(users[0], "/liarscard leave")
				h.Run(users[0], "/liarscard table")
			})
		})
	}
}

func TestAPlayerWhoIsOutIsShownAsOut(t *testing.T) {
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	h.Table("format:match", bob, gabriel, alice)
	h.Bid(gabriel, "15 Low")
	h.Want(h.Run(gabriel, "/liarscard leave"), "Gabriel leaves Liar's Card. That counts as a loss.", "Gabriel (out) 5")
	h.Want(h.Run(gabriel, "/liarscard join"), "You're out of this game")
	h.Want(h.Press(alice, "Liar!"), "Gabriel is out already")
}
