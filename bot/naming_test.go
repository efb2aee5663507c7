package bot

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// These tests are of messages saying who, what and when.

func TestNamesAreToldApartAndReadRight(t *testing.T) {
	h := newHarness(t)
	first, second, blank, arabic := h.user("Alex"), h.user("alex"), h.user("\u3164\u200b"), h.user("علي")
	h.want(h.table("stake:1", first, second, blank, arabic)+h.run(first, "/liarscard table"), "Alex (user1), alex (user2), user3, \u2068علي\u2069")
	h.discord.Edit(func() { blank.Name = "Cleo" })
	h.want(h.run(blank, "/liarscard leave"), "Cleo leaves")
	h.run(arabic, "/liarscard leave")
	h.want(h.run(second, "/liarscard leave"), "each owe Alex (user1) 1 year of servitude")
	h.want(h.run(blank, "/liarscard debts"), "alex (user2) owes Alex (user1)")
	h.want(h.run(blank, "/liarscard leaderboard"), "**1.** Alex (user1)", "**2.** alex (user2)", "**2.** Cleo")
	h.want(h.run(first, "/liarscard stats"), "Against alex (user2)")
}

func TestTheLoserIsNamedWholeInTheText(t *testing.T) {
	h := newHarness(t)
	ana, long := h.user("Ana"), h.user(strings.Repeat("W", 32))
	h.table("", ana, long)
	h.run(long, "/liarscard bid 10 low")
	h.want(h.press(ana, "Liar!"), long.Name+" loses.", "Ana wins.")
}

func TestAPlayerWhoIsOutIsShownAsOut(t *testing.T) {
	h := newHarness(t)
	bob, gabriel, alice := h.trio()
	h.table("format:match", bob, gabriel, alice)
	h.bid(gabriel, "15 Low")
	h.want(h.run(gabriel, "/liarscard leave"), "Gabriel leaves Liar's Card. That counts as a loss.", "Gabriel (out) 5")
	h.want(h.run(gabriel, "/liarscard join"), "You're out of this game")
	h.want(h.press(alice, "Liar!"), "Gabriel is out already")
}

func TestALobbyShowsItsDeadlineAndAJoinExtendsIt(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	h.want(h.run(ana, "/liarscard start"), "closes in 30m0s")
	h.pass(29 * time.Minute)
	h.want(h.press(ben, "Join"), "closes in 30m0s")
	h.want(h.pass(29*time.Minute), "!closed")
	h.want(h.pass(time.Minute), "Ana's Liar's Card lobby", "closed")

	h.run(ana, "/shuffle draw cards:1")
	h.press(ben, "Red")
	h.want(h.press(ana, "Rematch"), "closes in 168h")
	h.want(h.pass(167*time.Hour), "!closed")
	h.want(h.press(ben, "Join"), "Ben lies")
}

func TestAnAnsweredPromptStopsCountingDownAndKeepsItsPicture(t *testing.T) {
	h := newHarness(t)
	bob, gabriel, alice := h.trio()
	h.table("timer:1h", bob, gabriel, alice)
	h.press(gabriel, "1 Low")
	h.restart(0)
	h.press(alice, "2 Low")
	h.pass(48 * time.Minute)
	h.pass(12 * time.Minute)
	h.run(gabriel, "/liarscard call")
	h.run(bob, "/shuffle draw")
	h.press(alice, "Red")
	h.restart(0)
	h.press(bob, "Draw")
	seen, _ := h.discord.Seen(nil)
	for _, m := range seen {
		if timePattern.MatchString(m.Content) || strings.HasPrefix(m.Content, "It was") && len(m.Files) == 0 {
			t.Errorf("this is left: %s", m.Content)
		}
	}
}

func TestAWatcherChoosesAmongGames(t *testing.T) {
	h := newHarness(t)
	ana, ben, cleo, watcher := h.user("Ana"), h.user("Ben"), h.user("Cleo"), h.user("Watcher")
	h.run(ana, "/shuffle draw")
	h.press(ben, "Red")
	h.run(cleo, "/shuffle solo decider")
	h.want(h.run(ben, "/liarsbot games"), "with Ana in #games. Waiting for Ana.")
	h.want(h.run(watcher, "/shuffle table"), "only Watcher", "several games")
	menu, _ := labelled(h.showing(watcher, "Which game?"), "Which game?")
	h.want(menu.Options[0].Label+h.press(watcher, "Which game?", menu.Options[0].Value), "Ana · Ben", "@Ana, draw")
}

func TestCurrenciesInUseAreSuggested(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	for currency, want := range map[string]string{"beer": "1 × beer.", "Years of Servitude": "1 year of servitude."} {
		h.table("stake:1 currency:"+currency, ana, ben)
		h.want(h.run(ben, "/liarscard leave"), want)
	}
	for _, typed := range []string{"be", "Beers"} {
		if got := h.discord.Complete(t.Context(), ana, h.channel, "/liarscard start stake:1 currency:"+typed); len(got) != 1 || got[0].Label != "beer" {
			t.Errorf("%s completes to %v", typed, got)
		}
	}
}

// The local Discord refuses whatever is too long.
func TestALobbyOfTwentyLongTwinsIsShown(t *testing.T) {
	h := newHarness(t)
	var got string
	for seat := range 20 {
		twin := h.user(strings.Repeat("*", 32))
		h.discord.Edit(func() { twin.Handle = fmt.Sprintf("%s%02d", strings.Repeat("_", 30), seat) })
		got = h.run(twin, []string{"/liarscard start", "/liarscard join"}[min(seat, 1)])
	}
	h.want(got, "_00)", "_19)", "[Deal]")
}
