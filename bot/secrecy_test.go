package bot

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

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

func TestAClaimSaysNothingOfTheCard(t *testing.T) {
	for _, opening := range []string{"draw", "draw decider:Ben cards:30", "solo decider", "solo decider level:hard cards:9"} {
		for _, guesses := range []int{0, 3} {
			t.Run(fmt.Sprint(opening, " ", guesses), func(t *testing.T) {
				bottest.WantSamePublicOutput(t, func(deck cards.Pile, _ int) {
					// The other suit with the same claim turns a lie into the truth, or back.
					rest := deck[guesses:]
					i := slices.IndexFunc(rest, func(c cards.Card) bool { return c.Suit() == rest[0].Suit()^1 })
					rest[0], rest[i] = rest[i], rest[0]
					slices.Reverse(rest[1:])
				}, func(h *bottest.Harness) {
					ana, ben := h.User("Ana"), h.User("Ben")
					if strings.HasPrefix(opening, "solo") {
						ana = ben
					}
					h.Run(ana, "/shuffle "+opening)
					for range guesses {
						if h.Press(ben, "Red"); ana != ben {
							h.Press(ana, "Draw")
						}
					}
					h.Run(ana, "/shuffle ritual 13")
					h.Pass(25 * time.Hour)
				})
			})
		}
	}
}
