package liarscard_test

import (
	"slices"
	"strings"
	"testing"

	"liarsbot/bot/internal/bottest"
	"liarsbot/rules/cards"
)

func TestPublicOutputIgnoresHiddenCards(t *testing.T) {
	t.Parallel()
	switches := []string{"deck:spanish", "decks:3", "pick:true", "format:match", "stake:9", "timer:off"}

	// Each bit of combination turns one of the switches on.
	for combination := range 1 << len(switches) {
		var chosen []string
		for i, option := range switches {
			if combination&(1<<i) != 0 {
				chosen = append(chosen, option)
			}
		}

		options := strings.Join(chosen, " ")
		t.Run(options, func(t *testing.T) {
			t.Parallel()
			checkHiddenCardsAreIgnored(t, options)
		})
	}
}

// checkHiddenCardsAreIgnored plays the same moves with two different deals, and stops before any card that differs is
// revealed. A match is played through its first reveal, and on into a second round in which every hand differs.
func checkHiddenCardsAreIgnored(t *testing.T, options string) {
	isMatch := strings.Contains(options, "match")
	handSize := 5
	if strings.Contains(options, "spanish") {
		handSize = 6
	}

	alter := func(deck cards.Pile, round int) {
		if isMatch && round == 1 {
			// The three hands will be revealed, so only the discards and the undealt cards may differ.
			deck = deck[3*handSize:]
		}
		slices.Reverse(deck)
	}

	bottest.WantSamePublicOutput(t, alter, func(h *bottest.Harness) {
		users := []bottest.User{h.User("Ana"), h.User("Ben"), h.User("Cleo")}
		discarded := map[string]bool{}
		playUntil := func(announcement, callAt string) {
			messages := ""
			for !strings.Contains(messages, announcement) {
				messages = h.Step(callAt, discarded, users...)
			}
		}

		h.Table(options, users...)
		if isMatch {
			playUntil("a liar on", "2")
		}
		playUntil("bids **2", "9")
		h.Run(users[0], "/liarscard leave")
		h.Run(users[0], "/liarscard table")
	})
}

func TestAPlayerWhoIsOutIsShownAsOut(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	h.Table("format:match", bob, gabriel, alice)
	h.Bid(gabriel, "15 Low")

	h.Want(h.Run(gabriel, "/liarscard leave"),
		"Gabriel leaves Liar's Card. That counts as a loss.", "Gabriel (out) 5")
	h.Want(h.Run(gabriel, "/liarscard join"), "You're out of this game")
	h.Want(h.Press(alice, "Liar!"), "Gabriel is out already")
}
