package shuffle_test

import (
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestTheHardDeciderBeatsAFullDeck(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	h.Want(h.Run(ana, "/shuffle solo liar level:hard"), "cannot be beaten")

	var last string
	for range 52 {
		h.Press(ana, "Draw")
		last = h.Press(ana, "Shrug")
	}
	h.Want(last, "Polly 🤖 the Decider beats Ana")
}

// The Decider doubts a claim only if the computer's remark has the word "honest", which is the easy computer's tell.
func TestOnlyTheEasyLiarHasATell(t *testing.T) {
	t.Parallel()
	for level, wantScore := range map[string]string{"easy": "52 to 0", "normal": "26 to 26"} {
		t.Run(level, func(t *testing.T) {
			t.Parallel()
			h := bottest.New(t)
			ana := h.User("Ana")

			messages := h.Run(ana, "/shuffle solo decider level:"+level)
			for range 52 {
				claim, other := h.Claimed()
				if strings.Contains(strings.ToLower(messages), "honest") {
					messages = h.Press(ana, other)
				} else {
					messages = h.Press(ana, claim)
				}
			}
			h.Want(messages, wantScore)
		})
	}
}

func TestASoloLiarsMannerMatters(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Paced, bottest.Stacked("7♦ 8♦"))
	ana := h.User("Ana")
	h.Run(ana, "/shuffle solo liar level:easy")

	// Both cards are lies. The computer waits for the Liar's case, and then pauses before it guesses.
	for manner, verdict := range map[string]string{"Swear": "Ana fooled Polly", "Plead": "saw through"} {
		h.Want(h.Press(ana, "Draw")+h.Pass(time.Hour), "You drew", "!It was")
		h.Want(h.Press(ana, manner), "!It was")
		h.Want(h.Pass(time.Second), verdict)
	}

	h.Want(h.Press(ana, "Play out the rest"), "52 cards", "[Rematch]")
}
