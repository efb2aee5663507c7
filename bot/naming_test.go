package bot

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

// These tests are of messages saying who, what and when.

func TestNamesAreToldApartAndReadRight(t *testing.T) {
	h := bottest.New(t)
	first, second, blank, arabic := h.User("Alex"), h.User("alex"), h.User("\u3164\u200b"), h.User("علي")
	h.Want(h.Table("stake:1", first, second, blank, arabic)+h.Run(first, "/liarscard table"), "Alex (user1), alex (user2), user3, \u2068علي\u2069")
	h.Discord.Edit(func() { blank.Name = "Cleo" })
	h.Want(h.Run(blank, "/liarscard leave"), "Cleo leaves")
	h.Run(arabic, "/liarscard leave")
	h.Want(h.Run(second, "/liarscard leave"), "each owe Alex (user1) 1 year of servitude")
	h.Want(h.Run(blank, "/liarscard debts"), "alex (user2) owes Alex (user1)")
	h.Want(h.Run(blank, "/liarscard leaderboard"), "**1.** Alex (user1)", "**2.** alex (user2)", "**2.** Cleo")
	h.Want(h.Run(first, "/liarscard stats"), "Against alex (user2)")
}

func TestTheLoserIsNamedWholeInTheText(t *testing.T) {
	h := bottest.New(t)
	ana, long := h.User("Ana"), h.User(strings.Repeat("W", 32))
	h.Table("", ana, long)
	h.Run(long, "/liarscard bid 10 low")
	h.Want(h.Press(ana, "Liar!"), long.Name+" loses.", "Ana wins.")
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

func TestALobbyShowsItsDeadlineAndAJoinExtendsIt(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Want(h.Run(ana, "/liarscard start"), "closes in 30m0s")
	h.Pass(29 * time.Minute)
	h.Want(h.Press(ben, "Join"), "closes in 30m0s")
	h.Want(h.Pass(29*time.Minute), "!closed")
	h.Want(h.Pass(time.Minute), "Ana's Liar's Card lobby", "closed")

	h.Run(ana, "/shuffle draw cards:1")
	h.Press(ben, "Red")
	h.Want(h.Press(ana, "Rematch"), "closes in 168h")
	h.Want(h.Pass(167*time.Hour), "!closed")
	h.Want(h.Press(ben, "Join"), "Ben lies")
}

func TestAnAnsweredPromptStopsCountingDownAndKeepsItsPicture(t *testing.T) {
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	h.Table("timer:1h", bob, gabriel, alice)
	h.Press(gabriel, "1 Low")
	h.Restart(0)
	h.Press(alice, "2 Low")
	h.Pass(48 * time.Minute)
	h.Pass(12 * time.Minute)
	h.Run(gabriel, "/liarscard call")
	h.Run(bob, "/shuffle draw")
	h.Press(alice, "Red")
	h.Restart(0)
	h.Press(bob, "Draw")
	seen, _ := h.Discord.Seen(nil)
	for _, m := range seen {
		if bottest.TimePattern.MatchString(m.Content) || strings.HasPrefix(m.Content, "It was") && len(m.Files) == 0 {
			t.Errorf("this is left: %s", m.Content)
		}
	}
}

func TestAWatcherChoosesAmongGames(t *testing.T) {
	h := bottest.New(t)
	ana, ben, cleo, watcher := h.User("Ana"), h.User("Ben"), h.User("Cleo"), h.User("Watcher")
	h.Run(ana, "/shuffle draw")
	h.Press(ben, "Red")
	h.Run(cleo, "/shuffle solo decider")
	h.Want(h.Run(ben, "/liarsbot games"), "with Ana in #games. Waiting for Ana.")
	h.Want(h.Run(watcher, "/shuffle table"), "only Watcher", "several games")
	menu, _ := bottest.Labelled(h.Showing(watcher, "Which game?"), "Which game?")
	h.Want(menu.Options[0].Label+h.Press(watcher, "Which game?", menu.Options[0].Value), "Ana · Ben", "@Ana, draw")
}

func TestCurrenciesInUseAreSuggested(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	for currency, want := range map[string]string{"beer": "1 × beer.", "Years of Servitude": "1 year of servitude."} {
		h.Table("stake:1 currency:"+currency, ana, ben)
		h.Want(h.Run(ben, "/liarscard leave"), want)
	}
	for _, typed := range []string{"be", "Beers"} {
		if got := h.Discord.Complete(t.Context(), ana, h.Channel, "/liarscard start stake:1 currency:"+typed); len(got) != 1 || got[0].Label != "beer" {
			t.Errorf("%s completes to %v", typed, got)
		}
	}
}

// The local Discord refuses whatever is too long.
func TestALobbyOfTwentyLongTwinsIsShown(t *testing.T) {
	h := bottest.New(t)
	var got string
	for seat := range 20 {
		twin := h.User(strings.Repeat("*", 32))
		h.Discord.Edit(func() { twin.Handle = fmt.Sprintf("%s%02d", strings.Repeat("_", 30), seat) })
		got = h.Run(twin, []string{"/liarscard start", "/liarscard join"}[min(seat, 1)])
	}
	h.Want(got, "_00)", "_19)", "[Deal]")
}
