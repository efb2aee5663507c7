package shuffle_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/rules/cards"
	"liarsbot/rules/liarsshuffle"
)

// swapTopCardForSameClaim brings to the top a card that is claimed as the same colour, but has the other true colour.
// A lie becomes the truth, or the truth becomes a lie, and the public claim stays the same.
func swapTopCardForSameClaim(deck cards.Pile) {
	top := deck[0]
	i := slices.IndexFunc(deck, func(card cards.Card) bool {
		return liarsshuffle.ClaimFor(card) == liarsshuffle.ClaimFor(top) && card.Suit() != top.Suit()
	})
	deck[0], deck[i] = deck[i], deck[0]
}

func TestAClaimSaysNothingOfTheCard(t *testing.T) {
	t.Parallel()
	openings := []string{"draw", "draw decider:Ben cards:30", "solo decider", "solo decider level:hard cards:9"}
	for _, opening := range openings {
		for _, guesses := range []int{0, 3} {
			t.Run(fmt.Sprint(opening, " ", guesses), func(t *testing.T) {
				t.Parallel()
				alterHiddenCards := func(deck cards.Pile, _ int) {
					hidden := deck[guesses:]
					swapTopCardForSameClaim(hidden)
					slices.Reverse(hidden[1:])
				}
				bottest.WantSamePublicOutput(t, alterHiddenCards, func(h *bottest.Harness) {
					playUntilNudged(h, opening, guesses)
				})
			})
		}
	}
}

// playUntilNudged starts a game with the given subcommand, and has Ben make some guesses. It then leaves the next card
// unguessed for long enough that a ritual sends a nudge.
func playUntilNudged(h *bottest.Harness, opening string, guesses int) {
	ana, ben := h.User("Ana"), h.User("Ben")
	isSolo := strings.HasPrefix(opening, "solo")
	opener := ana
	if isSolo {
		opener = ben
	}

	h.Run(opener, "/shuffle "+opening)
	for range guesses {
		h.Press(ben, "Red")
		if !isSolo {
			h.Press(ana, "Draw")
		}
	}

	h.Run(opener, "/shuffle ritual 13")
	h.Pass(25 * time.Hour)
}

func TestAShuffleSaysOnceThatItsResultIsSettled(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/shuffle draw cards:6")

	// Ben is right four times, which is more than half, and is then wrong.
	for card, isRight := range []bool{true, true, true, true, false, false} {
		right, wrong := h.Claimed()
		if strings.Contains(h.Press(ana, "My card"), "This is a lie") == isRight {
			right = wrong
		}
		reveal := h.Press(ben, right)
		if strings.Contains(reveal, "can't stop Ben winning") != (card == 3) || strings.Contains(reveal, "stop Ana") {
			t.Errorf("card %d ends with:\n%s", card+1, reveal)
		}
		if card < 5 {
			h.Press(ana, "Draw")
		}
	}
}

func TestASoloLiarsScoreReadsFromTheirOwnSide(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Stacked("2♠"))
	ana := h.User("Ana")
	h.Run(ana, "/shuffle solo liar level:easy")
	h.Press(ana, "Draw")
	h.Want(h.Press(ana, "Swear"), "Ana fooled", "Your points 1 · The computer's 0")
}

func TestTheRulesRepeatAVerdictOnlyUntilTheNextCardIsDrawn(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/shuffle draw")
	shown := bottest.CardPattern.FindString(h.Press(ben, "Red"))
	h.Want(h.Press(ben, "Rules"), shown, "!It is sworn")

	h.Press(ana, "Draw")
	h.Want(h.Press(ben, "Rules"), "It is sworn", "!"+shown)
}
