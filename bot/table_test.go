package bot

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

func (h *harness) wantOneLiveMessage() {
	h.t.Helper()
	seen, _ := h.discord.Seen(nil)
	if live := slices.DeleteFunc(seen, func(m message) bool { return !isLive(m) }); len(live) != 1 {
		h.t.Errorf("%d messages have controls: %+v", len(live), live)
	}
}

func TestOnlyTheNewestMessageHasControls(t *testing.T) {
	h := newHarness(t)
	bob, gabriel, alice := h.trio()
	h.run(bob, "/liarscard start")
	for _, act := range []struct {
		by      user
		command string
	}{{gabriel, "join"}, {alice, "join"}, {bob, "deal"}, {gabriel, "bid 2 low"}, {bob, "table"}, {bob, "leave"}, {alice, "call"}} {
		h.run(act.by, "/liarscard "+act.command)
		h.wantOneLiveMessage()
	}
}

func TestClosedDMs(t *testing.T) {
	h := newHarness(t)
	h.refused = []int{50007}
	bob, gabriel, alice := h.trio()
	dan := h.user("Dan")
	h.discord.Edit(func() { gabriel.ClosedDMs = true })
	h.want(h.table("format:match", bob, gabriel, alice, dan),
		"DM to Bob", "DM to Alice", "DM to Dan", "!DM to Gabriel", "@Gabriel, I can't DM you. Press **My hand**")
	h.want(h.press(gabriel, "My hand"), "only Gabriel", "Your hand")
	h.press(gabriel, "1 Low")
	h.want(h.press(alice, "Liar!"), "DM to Bob", "!can't DM")
	if n := len(h.discord.Refusals()); n != 1 {
		t.Errorf("Gabriel's DMs were tried %d times", n)
	}
}

func TestEachDMNamesItsGameAndLinksBack(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	for _, name := range []string{"deck", "hold"} {
		h.channel = h.addChannel(name)
		h.want(h.table("", ana, ben), "**Liar's Card** in #"+name)
		seen, _ := h.discord.Seen(ana)
		if got, want := seen[len(seen)-1].Controls()[0].URL, fmt.Sprintf("https://discord.com/channels/%s/%s/%s", h.guild, h.channel.ID, h.live().ID); got != want {
			t.Errorf("the link is %s, want %s", got, want)
		}
	}
	h.press(ben, "1 Low")
	list := h.run(ana, "/liarsbot games")
	h.want(list, "#hold. **It's your move.**", "#deck. Waiting for Ben.")
	if strings.Index(list, "#hold") > strings.Index(list, "#deck") {
		t.Errorf("the game that is waiting is not first:\n%s", list)
	}
}

func TestSilence(t *testing.T) {
	h := newHarness(t)
	bob, gabriel, alice := h.trio()
	dan := h.user("Dan")
	h.table("", bob, gabriel, alice, dan)
	silence := func(u user) {
		h.want(h.pass(4*time.Minute-time.Second), "!#games")
		h.want(h.pass(time.Second), "@"+u.Name+", you have 1 minute left")
		h.want(h.pass(59*time.Second), "!#games")
		h.want(h.pass(time.Second), u.Name+" ran out of time")
	}
	silence(gabriel)
	h.press(alice, "1 Low")
	h.run(dan, "/liarscard bid 20 low")
	silence(bob)
	h.want(h.press(alice, "Liar!"), "Alice wins")
	h.wantRecords("Alice 1/1/0/0, Bob 1/0/1/0, Dan 1/0/1/0, Gabriel 1/0/1/0")
	h.golden("silence")
}

func TestSilenceWhileDiscarding(t *testing.T) {
	h := newHarness(t)
	bob, gabriel, alice := h.trio()
	h.table("pick:true timer:1m", bob, gabriel, alice)
	picked := map[string]bool{}
	h.step("", picked, bob)
	h.step("", picked, alice)
	h.want(h.run(alice, "/liarscard bid 1 low"), "No bids until everyone has discarded. Waiting for Gabriel.")
	h.want(h.pass(40*time.Second), "pings Gabriel\n")
	h.want(h.pass(20*time.Second), "Gabriel ran out of time, and discards", "@Gabriel opens: 15 cards")
}

func TestDiscardingOneOfTwins(t *testing.T) {
	h := newHarness(t, stacked("K♥ 2♣ K♥ 2♣ 9♦ 3♣ 9♦ 3♣ 5♠ 4♣ 6♠ 4♣ 7♠ 2♦"))
	ana, ben := h.user("Ana"), h.user("Ben")
	h.table("pick:true decks:2", ana, ben)
	h.run(ben, "/liarscard hand")
	chooser := h.showing(ben, "Choose 2 to discard")
	h.want(h.press(ben, "Choose 2 to discard", "1", "2"), "Your hand: Mid 5♠ 6♠ 7♠ · High 9♦ · Figure K♥\n", "!#games,")
	h.want(h.pressOn(ben, chooser, "Choose 2 to discard", "0", "3"), "You have nothing to discard")
}

func TestAQuittersBidStands(t *testing.T) {
	h := newHarness(t, stacked(exampleDeck))
	bob, gabriel, alice := h.trio()
	h.table("stake:5", bob, gabriel, alice)
	h.bid(gabriel, "4 Low")
	h.want(h.run(gabriel, "/liarscard leave"), "Gabriel's bid of **4 Low** stands", "15 cards")
	h.want(h.run(gabriel, "/liarscard leave"), "You're out of this game")
	h.want(h.press(alice, "Liar!"), "There are 4.", "Nobody wins")
	h.wantRecords("Alice 1/0/1/0, Bob 1/0/0/0, Gabriel 1/0/1/0")
	h.want(h.run(bob, "/liarscard debts"), "no play debts here")
}

func TestADoubleClickIsOneMove(t *testing.T) {
	h := newHarness(t, stacked(exampleDeck))
	ana, ben := h.user("Ana"), h.user("Ben")
	h.table("", ana, ben)
	for i, label := range []string{"1 Low", "Liar!"} {
		m := h.live()
		c, _ := labelled(m, label)
		first, err := h.discord.Click([]user{ben, ana}[i], m, c.ID)
		h.settle(h.discord.Click([]user{ben, ana}[i], m, c.ID))
		h.settle(first, err)
		if got := h.transcribe("twice"); strings.Count(got, "  #games") != 1 || strings.Count(got, "  only ") != 1 {
			t.Errorf("two presses of %s gave:\n%s", label, got)
		}
	}
	h.wantRecords("Ana 1/0/1/0, Ben 1/1/0/0")
}

func TestACallAsTheTimerFiresHasOneResult(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	const games = 20
	for i := range games {
		h.table("timer:1m", ana, ben)
		h.bid(ben, "10 Low")
		h.pass(40 * time.Second)
		h.elapsed.Add(int64(20 * time.Second))
		c, _ := labelled(h.live(), "Liar!")
		in, err := h.discord.Click(ana, h.live(), c.ID)
		time.Sleep(time.Duration(i) * 50 * time.Microsecond) // so that each wins some races
		got := h.ring("the timer")
		h.settle(in, err)
		if got += h.transcribe("the call"); strings.Count(got, " wins.") != 1 {
			t.Fatalf("got:\n%s", got)
		}
	}
	if a, b := h.tallies().Players[0], h.tallies().Players[1]; a.Played != games || a.Wins+b.Wins != games {
		t.Errorf("got %+v and %+v", a, b)
	}
}

func TestRefusalsArePrivateAndChangeNothing(t *testing.T) {
	h := newHarness(t)
	bob, gabriel, alice := h.trio()
	watcher := h.user("Watcher")
	refused := func(got, reason string) {
		t.Helper()
		h.want(got, "  only ", reason, "!  #games", "!DM to")
	}
	refused(h.run(bob, "/liarscard call"), "no table in this channel")
	refused(h.run(bob, "/liarscard start deck:spanish decks:1"), "needs at least 2 decks")
	refused(h.run(bob, "/liarscard start decks:1 pick:true computers:7"), "seats only 7")
	refused(h.run(bob, "/liarscard start currency:rum"), "needs a `stake`")
	h.run(bob, "/liarscard start")
	lobby := h.live()
	refused(h.press(bob, "Deal"), "It takes two")
	refused(h.press(bob, "Join"), "already have a seat")
	refused(h.run(alice, "/liarscard start"), "already has a table")
	refused(h.run(bob, "/liarscard hand"), "aren't dealt yet")
	h.press(gabriel, "Join")
	h.press(alice, "Join")
	refused(h.press(alice, "Deal"), "Only the host")
	refused(h.press(alice, "Add computer"), "Only the host")
	refused(h.run(alice, "/liarscard kick Bob"), "The host can kick")
	refused(h.run(alice, "/liarscard stop"), "The host can stop")
	h.press(bob, "Deal")
	refused(h.run(gabriel, "/liarscard call"), "no bid to call")
	refused(h.run(gabriel, "/liarscard bid 2 mid"), "Open with 1 Low")
	opening := h.live()
	h.bid(gabriel, "2 Low")
	steps := h.disk.Steps()
	refused(h.pressOn(watcher, lobby, "Join"), "out of date")
	refused(h.run(watcher, "/liarscard join"), "already dealt")
	refused(h.pressOn(alice, opening, "3 Low"), "out of date. The bid is **2 Low**. It's your move.")
	refused(h.press(watcher, "Liar!"), "not playing in this game")
	refused(h.press(watcher, "My hand"), "not playing in this game")
	refused(h.press(bob, "3 Low"), "not your turn. The bid is **2 Low**. Waiting for Alice.")
	refused(h.run(alice, "/liarscard bid 1 mid"), "Raise to 3 Low or more, or to 2 Mid or more.")
	refused(h.run(alice, "/liarscard bid 16 low"), "from 1 to 15")
	refused(h.run(alice, "/liarscard bid 3 crown"), "from Low to Figure")
	refused(h.run(bob, "/liarscard kick Alice"), "takes a moderator")
	refused(h.run(bob, "/liarscard stop"), "a moderator any game")
	if h.disk.Steps() != steps {
		t.Error("a refusal wrote to the disk")
	}
	h.want(h.pressOn(alice, opening, "My hand"), "Your hand")
	last := h.live()
	h.press(alice, "Liar!")
	refused(h.pressOn(alice, last, "Liar!"), "That game is over")
	refused(h.press(watcher, "Rematch"), "Only that game's players")
	h.golden("refusals")
}

func TestHostsAndModerators(t *testing.T) {
	h := newHarness(t)
	bob, gabriel, alice := h.trio()
	mod := h.moderator()
	h.run(bob, "/liarscard start timer:off")
	h.press(gabriel, "Join")
	h.press(alice, "Join")
	h.want(h.press(bob, "Leave"), "Gabriel is the host")
	h.want(h.run(gabriel, "/liarscard kick Alice"), "Aboard: Gabriel\n")
	h.want(h.press(gabriel, "Leave"), "Everyone has left")

	h.table("timer:off", bob, gabriel, alice)
	h.want(h.run(mod, "/liarscard kick Gabriel"), "@Mod removed Gabriel", "@Alice opens")
	h.pass(23 * time.Hour)
	h.want(h.run(bob, "/liarscard stop"), "only Bob")
	h.pass(time.Hour)
	h.want(h.run(bob, "/liarscard stop"), "It has no result")
	h.table("", bob, gabriel)
	h.want(h.run(mod, "/liarscard stop"), "It has no result")
	h.wantRecords("")
}

func TestEveryOfferedBidIsTaken(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	// After 7 Low with ten cards out, the legal bids are 8 to 10 Low and 7 to 10 Mid.
	var taken []string
	for i := range 7 {
		h.table("", ana, ben)
		h.run(ben, "/liarscard bid 7 low")
		menu, _ := labelled(h.live(), "Another bid")
		if len(menu.Options) != 4 {
			t.Fatalf("the menu offers %v", menu.Options)
		}
		var got string
		if i < 3 {
			got = h.press(ana, h.live().Controls()[i].Label)
		} else {
			got = h.press(ana, "Another bid", menu.Options[i-3].Value)
		}
		taken = append(taken, standingPattern.FindString(got))
		h.press(ben, "Liar!")
	}
	slices.Sort(taken)
	h.want(strings.Join(taken, ""), "**10 Low****10 Mid****7 Mid****8 Low****8 Mid****9 Low****9 Mid**")
}

func TestAMatchTakesNoCardFromAQuitter(t *testing.T) {
	h := newHarness(t)
	bob, gabriel, alice := h.trio()
	h.table("format:match", bob, gabriel, alice)
	h.bid(gabriel, "15 Low")
	h.run(gabriel, "/liarscard leave")
	h.want(h.press(alice, "Liar!"), "!loses", "Round 2", "Bob 5 · Alice 5")
}

func TestNicknamesStayText(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("**@everyone"), h.user("[a](https://a.example)")
	h.table("stake:2 currency:<@"+ana.ID+"> `rum`", ana, ben)
	h.playOut("2", ana, ben)
	for _, command := range []string{"stats", "leaderboard", "debts"} {
		h.run(ana, "/liarscard "+command)
	}
	seen, _ := h.discord.Seen(nil)
	all := ""
	for _, m := range seen {
		if all += m.Content + "\n"; len(m.Pings) > 1 || slices.Contains(m.Pings, "everyone") || len(m.Pings) == 1 && !strings.Contains(m.Content, "cards on the table") {
			t.Errorf("%q pings %v", m.Content, m.Pings)
		}
	}
	h.want(all, `\*\*\@everyone`, `\[a\]\(https\:\/\/a\.example\)`, "\\`rum\\`", "!**@everyone", "![a](", "!2 <@")
}

func TestTwentyLongNamesFit(t *testing.T) {
	h := newHarness(t)
	var crowd []user
	for i := range 20 {
		crowd = append(crowd, h.user(fmt.Sprintf("%s%02d", strings.Repeat("_", 30), i)))
	}
	h.run(crowd[0], "/liarscard start deck:spanish format:match stake:1000000 currency:"+strings.Repeat("*", 40))
	for _, u := range crowd[1:] {
		h.press(u, "Join")
	}
	h.want(h.press(h.user("Late"), "Join"), "seats 20 at most")
	h.press(crowd[0], "Deal")
	h.want(h.run(crowd[1], "/liarscard bid 120 low"), "120 cards")
	if reveal := h.press(crowd[2], "Liar!"); strings.Count(reveal, "\n    > ") != 20 {
		t.Errorf("the reveal is:\n%s", reveal)
	}
	h.run(crowd[0], "/liarscard table")
	var ending string
	for _, u := range crowd[1:] {
		ending = h.run(u, "/liarscard leave")
	}
	h.want(ending, "wins the match", "19 each owe")
	if debts := h.tallies().Debts; len(debts) != 19 {
		t.Errorf("%d debts", len(debts))
	}
}

func TestALongRunOfComputersIsOneMessage(t *testing.T) {
	h := newHarness(t)
	ana := h.user("Ana")
	h.run(ana, "/liarscard start computers:19 level:hard pick:true deck:spanish")
	h.press(ana, "Deal")
	h.step("", map[string]bool{}, ana)
	got := h.step("9", nil, ana)
	if bids := strings.Count(got, " bids "); bids < 2 || !strings.Contains(strings.Split(got, "  #games")[1], "Polly 🤖 bids") || strings.Count(got, "“") != 1 {
		t.Errorf("got:\n%s", got)
	}
}

func TestLimitsOnOpenGames(t *testing.T) {
	h := newHarness(t)
	ana := h.user("Ana")
	for range 25 {
		h.channel = h.addChannel("another")
		h.run(ana, "/shuffle draw")
	}
	h.want(h.run(ana, "/liarscard start"), "You're in 25 games")
	h.want(h.run(ana, "/liarsbot games"), "[Next]")
	h.want(h.press(ana, "Next"), "Page 2 of 3")
	h.crowd(h.guild, 1000-25)
	h.want(h.run(h.user("Ben"), "/shuffle draw"), "1000 open games")
}
