package community_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/chat"
)

func TestLongListsArePaged(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Veterans(h.Guild, 499, 1)
	h.Table("stake:1", ana, ben)
	h.Run(ben, "/liarscard leave")

	h.Want(h.Run(ana, "/liarscard leaderboard"),
		"**10.**", "!**11.**", "Your place: **500** of 501", "Page 1 of 51", "![Previous]")
	h.Want(h.Press(ana, "Next"), "edited", "**11.**", "Page 2 of 51")

	// The debt that is owed to Ana comes first, because Ana is the player who asks.
	page := h.Run(ana, "/liarscard debts")
	h.Want(page, "play debts only\n    Ben owes Ana 1 year of servitude.")

	debts := strings.Count(page, " owes ")
	for strings.Contains(page, "[Next]") {
		page = h.Press(ana, "Next")
		debts += strings.Count(page, " owes ")
	}
	if debts != 500 {
		t.Errorf("the ledger's pages hold %d debts, want 500", debts)
	}
}

func TestStakesAcrossAQuitAStopAMatchAndARestart(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	h.Table("stake:10", bob, gabriel, alice)
	h.Run(bob, "/liarscard leave")
	h.Bid(gabriel, "15 Low")
	h.Restart(time.Hour)
	h.Want(h.Press(alice, "Liar!"), "Bob and Gabriel each owe Alice 10 years of servitude.")

	// A game that is stopped has no result, so its stake is not owed.
	h.Table("stake:1000", bob, gabriel, alice)
	h.Run(h.Moderator(), "/liarscard stop")

	// Alice loses a match to Bob, and that stake is taken off what Bob already owes her.
	h.Table("stake:4 format:match", alice, bob)
	h.Press(bob, "1 Low")
	for held := 5; held > 0; held-- {
		h.Run(alice, fmt.Sprintf("/liarscard bid %d low", 5+held))
		h.Press(bob, "Liar!")
		h.Crash()
	}
	h.Want(h.Run(bob, "/liarscard debts"), "Bob owes Alice 6 years", "Gabriel owes Alice 10 years", "!Alice owes")
	h.WantRecords("Alice 2/1/1/0, Bob 2/1/1/0, Gabriel 1/0/1/0")
}

// A currency is free text and could name real money, so every amount must be marked as a play debt.
func TestEveryMessageWithAnAmountCallsItAPlayDebt(t *testing.T) {
	t.Parallel()
	labels := map[chat.Locale]string{"en": "play debt", "pt-BR": "de brincadeira", "es": "de mentira"}
	for language, label := range labels {
		t.Run(string(language), func(t *testing.T) {
			t.Parallel()
			h := bottest.New(t)
			playForEuros(h, h.Speaker("Ana", language), h.Speaker("Ben", language))

			amounts := 0
			previous := ""
			for line := range strings.Lines(strings.ToLower(h.Transcript.String())) {
				isFromBot := strings.HasPrefix(line, " ")
				if isFromBot && strings.Contains(line, "euros") {
					amounts++
					// The ledger has the label in its heading, which is the line before the amount.
					h.Want(previous+line, label)
				}
				previous = line
			}
			if amounts < 5 {
				t.Errorf("only %d lines have an amount", amounts)
			}
		})
	}
}

// playForEuros goes through the messages that can show a stake or a debt. It works in any language.
func playForEuros(h *bottest.Harness, ana, ben bottest.User) {
	h.Run(ana, "/liarscard start stake:5 currency:euros rounds:2")
	lobby := h.Live()
	controls := lobby.Controls()
	rulesButton := controls[len(controls)-1]
	h.PressOn(ben, lobby, rulesButton.Label)

	h.Run(ben, "/liarscard join")
	h.Run(ana, "/liarscard deal")
	h.Run(ben, "/liarscard bid 10 low")
	h.Run(ana, "/liarscard call")
	h.Run(ben, "/liarscard table")
	h.Run(ana, "/liarscard debts")
	h.Run(ben, "/liarscard hand")
	h.Run(ana, "/liarscard forgive Ben")
}
