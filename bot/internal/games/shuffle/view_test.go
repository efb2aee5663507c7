package shuffle_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/rules/cards"
)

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
