package shuffle_test

import (
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestTheHardDeciderBeatsAFullDeck(t *testing.T) {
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

func TestOnlyTheEasyLiarHasATell(t *testing.T) {
	for level, hasTell := range map[string]bool{"easy": true, "normal": false} {
		h := bottest.New(t)
		ana := h.User("Ana")
		last := h.Run(ana, "/shuffle solo decider level:"+level)
		for range 52 {
			guess, doubt := h.Claimed()
			if strings.Contains(strings.ToLower(last), "honest") {
				guess = doubt
			}
			last = h.Press(ana, guess)
		}
		h.Want(last, map[bool]string{true: "52 to 0", false: "26 to 26"}[hasTell])
	}
}

func TestASoloLiarsMannerMatters(t *testing.T) {
	h := bottest.New(t, bottest.Paced, bottest.Stacked("7♦ 8♦"))
	ana := h.User("Ana")
	h.Run(ana, "/shuffle solo liar level:easy")
	for manner, verdict := range map[string]string{"Swear": "Ana fooled Polly", "Plead": "saw through"} {
		h.Want(h.Press(ana, "Draw")+h.Pass(time.Hour), "You drew", "!It was")
		h.Want(h.Press(ana, manner), "!It was")
		h.Want(h.Pass(time.Second), verdict)
	}
	h.Want(h.Press(ana, "Play out the rest"), "52 cards", "[Rematch]")
}
