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
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Veterans(h.Guild, 499, 1)
	h.Table("stake:1", ana, ben)
	h.Run(ben, "/liarscard leave")
	h.Want(h.Run(ana, "/liarscard leaderboard"), "**10.**", "!**11.**", "Your place: **500** of 501", "Page 1 of 51", "![Previous]")
	h.Want(h.Press(ana, "Next"), "edited", "**11.**", "Page 2 of 51")
	ledger := h.Run(ana, "/liarscard debts")
	h.Want(ledger, "play debts only\n    Ben owes Ana 1 year of servitude.")
	for page := ledger; strings.Contains(page, "[Next]"); ledger += page {
		page = h.Press(ana, "Next")
	}
	if n := strings.Count(ledger, " owes "); n != 500 {
		t.Errorf("the ledger's pages hold %d debts", n)
	}
}

func TestStakesAcrossAQuitAStopAMatchAndARestart(t *testing.T) {
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	h.Table("stake:10", bob, gabriel, alice)
	h.Run(bob, "/liarscard leave")
	h.Bid(gabriel, "15 Low")
	h.Restart(time.Hour)
	h.Want(h.Press(alice, "Liar!"), "Bob and Gabriel each owe Alice 10 years of servitude.")

	h.Table("stake:1000", bob, gabriel, alice)
	h.Run(h.Moderator(), "/liarscard stop")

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

// A currency is free text, and could name real money.
func TestEveryMessageWithAnAmountCallsItAPlayDebt(t *testing.T) {
	for language, label := range map[chat.Locale]string{"en": "play debt", "pt-BR": "de brincadeira", "es": "de mentira"} {
		h := bottest.New(t)
		ana, ben := h.Speaker("Ana", language), h.Speaker("Ben", language)
		h.Run(ana, "/liarscard start stake:5 currency:euros rounds:2")
		h.PressOn(ben, h.Live(), h.Live().Controls()[len(h.Live().Controls())-1].Label) // the rules
		for i, command := range []string{"join", "deal", "bid 10 low", "call", "table", "debts", "hand", "forgive Ben"} {
			h.Run([]bottest.User{ben, ana}[i%2], "/liarscard "+command)
		}
		amounts, last := 0, ""
		for line := range strings.Lines(strings.ToLower(h.Transcript.String())) {
			if strings.Contains(line, "euros") && strings.HasPrefix(line, " ") {
				amounts++
				h.Want(last+line, label) // the ledger says so in its heading
			}
			last = line
		}
		if amounts < 5 {
			t.Errorf("%d lines have an amount", amounts)
		}
	}
}
