package bot

import (
	"fmt"
	"regexp"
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

func TestALoserCanCheckTheDeal(t *testing.T) {
	h := bottest.New(t)
	users := []bottest.User{h.User("Ana"), h.User("Ben"), h.User("Cleo")}
	h.Table("deck:spanish pick:true format:match", users...)
	h.PlayOut("1", users...)
	story := h.Transcript.String()
	deal, err := Verify(bottest.ProofPattern.FindStringSubmatch(story)[1] + " fingerprint=" + bottest.FingerprintPattern.FindStringSubmatch(story)[1])
	h.Must(err)
	rounds := strings.Split(deal, "\nRound ")
	dms := regexp.MustCompile(`DM to (\w+)\n.*\n.*round (\d+): (.*)`).FindAllStringSubmatch(story, -1)
	for _, dm := range dms {
		var round int
		_, _ = fmt.Sscan(dm[2], &round)
		dealt := strings.Split(rounds[round], "\n")[1+strings.Index("ABC", dm[1][:1])]
		h.Want(dealt, bottest.CardPattern.FindAllString(dm[3], -1)...)
	}
	if len(dms) < 50 || strings.Count(story, "secret=") != 1 {
		t.Errorf("%d DMs were checked, and the secret was shown %d times", len(dms), strings.Count(story, "secret="))
	}
}

func TestRematchAndReviewLastAWeek(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	h.PlayOut("2", ana, ben)
	h.Restart(7 * 24 * time.Hour)
	h.Bot.Shards()[0].Tables.Sweep(t.Context())
	h.Want(h.Press(h.User("Watcher"), "Review"), "only Watcher", "'s seat", "gave you")
	h.Pass(time.Second)
	h.Want(h.Press(ana, "Review"), "last 7 days")
	h.Want(h.Press(ana, "Rematch"), "last 7 days")
	h.Bot.Shards()[0].Tables.Sweep(t.Context())
	if left := h.Files("guilds/" + h.Guild + "/retired"); strings.Contains(fmt.Sprint(left), ana.ID) {
		t.Errorf("the files left are %v", left)
	}
}

func TestBothPlayersPressingRematchStartIt(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("decks:3", ana, ben)
	h.Run(ana, "/liarscard leave")
	h.Press(ana, "Rematch")
	h.Want(h.Press(ben, "Rematch"), "Ben dealt 5 cards each from 3 decks", "@Ana opens")
}

func TestTurningDMsOff(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/liarsbot dms false")
	h.Restart(0)
	h.Want(h.Table("", ana, ben), "DM to Ben", "!DM to Ana", "!can't DM")
	h.Run(ana, "/liarsbot dms true")
	h.Want(h.Run(ana, "/shuffle draw"), "DM to Ana")
}

func TestForgetLeavesNoTrace(t *testing.T) {
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	h.Table("stake:3", gabriel, bob)
	h.PlayOut("2", gabriel, bob)
	h.Table("stake:2", gabriel, bob, alice)
	h.Run(bob, "/shuffle draw")
	h.Press(gabriel, "Red")
	h.Run(alice, "/shuffle draw decider:Gabriel")
	h.Run(gabriel, "/liarsbot dms false")
	traces := func() string { return fmt.Sprint(h.Files("guilds")) }

	h.Run(gabriel, "/liarsbot forget")
	h.Want(h.Press(gabriel, "Keep them"), "Nothing was erased")
	h.Want(traces(), gabriel.ID)
	h.Run(gabriel, "/liarsbot forget")
	h.Want(h.Press(gabriel, "Erase my records"), "are erased", "A ghost leaves", "Bob wins")
	h.Want(traces(), "!"+gabriel.ID, "!Gabriel", "!"+gabriel.Handle, bob.ID)
	h.Run(bob, "/liarscard bid 15 low")
	h.Want(h.Run(alice, "/liarscard call"), "A ghost:", "Bob owes Alice")
	h.Want(traces(), "!"+gabriel.ID)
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
