package bot

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestOnlyTheNewestMessageHasControls(t *testing.T) {
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	h.Run(bob, "/liarscard start")
	for _, act := range []struct {
		by      bottest.User
		command string
	}{{gabriel, "join"}, {alice, "join"}, {bob, "deal"}, {gabriel, "bid 2 low"}, {bob, "table"}, {bob, "leave"}, {alice, "call"}} {
		h.Run(act.by, "/liarscard "+act.command)
		h.WantOneLiveMessage()
	}
}

func TestClosedDMs(t *testing.T) {
	h := bottest.New(t)
	h.ExpectedRefusals = []int{50007}
	bob, gabriel, alice := h.Trio()
	dan := h.User("Dan")
	h.Discord.Edit(func() { gabriel.ClosedDMs = true })
	h.Want(h.Table("format:match", bob, gabriel, alice, dan),
		"DM to Bob", "DM to Alice", "DM to Dan", "!DM to Gabriel", "@Gabriel, I can't DM you. Press **My hand**")
	h.Want(h.Press(gabriel, "My hand"), "only Gabriel", "Your hand")
	h.Press(gabriel, "1 Low")
	h.Want(h.Press(alice, "Liar!"), "DM to Bob", "!can't DM")
	if n := len(h.Discord.Refusals()); n != 1 {
		t.Errorf("Gabriel's DMs were tried %d times", n)
	}
}

func TestEachDMNamesItsGameAndLinksBack(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	for _, name := range []string{"deck", "hold"} {
		h.Channel = h.AddChannel(name)
		h.Want(h.Table("", ana, ben), "**Liar's Card** in #"+name)
		seen, _ := h.Discord.Seen(ana)
		if got, want := seen[len(seen)-1].Controls()[0].URL, fmt.Sprintf("https://discord.com/channels/%s/%s/%s", h.Guild, h.Channel.ID, h.Live().ID); got != want {
			t.Errorf("the link is %s, want %s", got, want)
		}
	}
	h.Press(ben, "1 Low")
	list := h.Run(ana, "/liarsbot games")
	h.Want(list, "#hold. **It's your move.**", "#deck. Waiting for Ben.")
	if strings.Index(list, "#hold") > strings.Index(list, "#deck") {
		t.Errorf("the game that is waiting is not first:\n%s", list)
	}
}

func TestSilence(t *testing.T) {
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	dan := h.User("Dan")
	h.Table("", bob, gabriel, alice, dan)
	silence := func(u bottest.User) {
		h.Want(h.Pass(4*time.Minute-time.Second), "!#games")
		h.Want(h.Pass(time.Second), "@"+u.Name+", you have 1 minute left")
		h.Want(h.Pass(59*time.Second), "!#games")
		h.Want(h.Pass(time.Second), u.Name+" ran out of time")
	}
	silence(gabriel)
	h.Press(alice, "1 Low")
	h.Run(dan, "/liarscard bid 20 low")
	silence(bob)
	h.Want(h.Press(alice, "Liar!"), "Alice wins")
	h.WantRecords("Alice 1/1/0/0, Bob 1/0/1/0, Dan 1/0/1/0, Gabriel 1/0/1/0")
	h.Golden("silence")
}

func TestSilenceWhileDiscarding(t *testing.T) {
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	h.Table("pick:true timer:1m", bob, gabriel, alice)
	picked := map[string]bool{}
	h.Step("", picked, bob)
	h.Step("", picked, alice)
	h.Want(h.Run(alice, "/liarscard bid 1 low"), "No bids until everyone has discarded. Waiting for Gabriel.")
	h.Want(h.Pass(40*time.Second), "pings Gabriel\n")
	h.Want(h.Pass(20*time.Second), "Gabriel ran out of time, and discards", "@Gabriel opens: 15 cards")
}

func TestDiscardingOneOfTwins(t *testing.T) {
	h := bottest.New(t, bottest.Stacked("K♥ 2♣ K♥ 2♣ 9♦ 3♣ 9♦ 3♣ 5♠ 4♣ 6♠ 4♣ 7♠ 2♦"))
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("pick:true decks:2", ana, ben)
	h.Run(ben, "/liarscard hand")
	chooser := h.Showing(ben, "Choose 2 to discard")
	h.Want(h.Press(ben, "Choose 2 to discard", "1", "2"), "Your hand: Mid 5♠ 6♠ 7♠ · High 9♦ · Figure K♥\n", "!#games,")
	h.Want(h.PressOn(ben, chooser, "Choose 2 to discard", "0", "3"), "You have nothing to discard")
}

func TestAQuittersBidStands(t *testing.T) {
	h := bottest.New(t, bottest.Stacked(bottest.ExampleDeck))
	bob, gabriel, alice := h.Trio()
	h.Table("stake:5", bob, gabriel, alice)
	h.Bid(gabriel, "4 Low")
	h.Want(h.Run(gabriel, "/liarscard leave"), "Gabriel's bid of **4 Low** stands", "15 cards")
	h.Want(h.Run(gabriel, "/liarscard leave"), "You're out of this game")
	h.Want(h.Press(alice, "Liar!"), "There are 4.", "Nobody wins")
	h.WantRecords("Alice 1/0/1/0, Bob 1/0/0/0, Gabriel 1/0/1/0")
	h.Want(h.Run(bob, "/liarscard debts"), "no play debts here")
}

func TestADoubleClickIsOneMove(t *testing.T) {
	h := bottest.New(t, bottest.Stacked(bottest.ExampleDeck))
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	for i, label := range []string{"1 Low", "Liar!"} {
		m := h.Live()
		c, _ := bottest.Labelled(m, label)
		first, err := h.Discord.Click([]bottest.User{ben, ana}[i], m, c.ID)
		h.Settle(h.Discord.Click([]bottest.User{ben, ana}[i], m, c.ID))
		h.Settle(first, err)
		if got := h.Transcribe("twice"); strings.Count(got, "  #games") != 1 || strings.Count(got, "  only ") != 1 {
			t.Errorf("two presses of %s gave:\n%s", label, got)
		}
	}
	h.WantRecords("Ana 1/0/1/0, Ben 1/1/0/0")
}

func TestACallAsTheTimerFiresHasOneResult(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	const games = 20
	for i := range games {
		h.Table("timer:1m", ana, ben)
		h.Bid(ben, "10 Low")
		h.Pass(40 * time.Second)
		h.Advance(20 * time.Second)
		c, _ := bottest.Labelled(h.Live(), "Liar!")
		in, err := h.Discord.Click(ana, h.Live(), c.ID)
		time.Sleep(time.Duration(i) * 50 * time.Microsecond) // so that each wins some races
		got := h.WakeDue("the timer")
		h.Settle(in, err)
		if got += h.Transcribe("the call"); strings.Count(got, " wins.") != 1 {
			t.Fatalf("got:\n%s", got)
		}
	}
	if a, b := h.Tallies().Players[0], h.Tallies().Players[1]; a.Played != games || a.Wins+b.Wins != games {
		t.Errorf("got %+v and %+v", a, b)
	}
}

func TestRefusalsArePrivateAndChangeNothing(t *testing.T) {
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	watcher := h.User("Watcher")
	refused := func(got, reason string) {
		t.Helper()
		h.Want(got, "  only ", reason, "!  #games", "!DM to")
	}
	refused(h.Run(bob, "/liarscard call"), "no table in this channel")
	refused(h.Run(bob, "/liarscard start deck:spanish decks:1"), "needs at least 2 decks")
	refused(h.Run(bob, "/liarscard start decks:1 pick:true computers:7"), "seats only 7")
	refused(h.Run(bob, "/liarscard start currency:rum"), "needs a `stake`")
	h.Run(bob, "/liarscard start")
	lobby := h.Live()
	refused(h.Press(bob, "Deal"), "It takes two")
	refused(h.Press(bob, "Join"), "already have a seat")
	refused(h.Run(alice, "/liarscard start"), "already has a table")
	refused(h.Run(bob, "/liarscard hand"), "aren't dealt yet")
	h.Press(gabriel, "Join")
	h.Press(alice, "Join")
	refused(h.Press(alice, "Deal"), "Only the host")
	refused(h.Press(alice, "Add computer"), "Only the host")
	refused(h.Run(alice, "/liarscard kick Bob"), "The host can kick")
	refused(h.Run(alice, "/liarscard stop"), "The host can stop")
	h.Press(bob, "Deal")
	refused(h.Run(gabriel, "/liarscard call"), "no bid to call")
	refused(h.Run(gabriel, "/liarscard bid 2 mid"), "Open with 1 Low")
	opening := h.Live()
	h.Bid(gabriel, "2 Low")
	steps := h.Disk.Steps()
	refused(h.PressOn(watcher, lobby, "Join"), "out of date")
	refused(h.Run(watcher, "/liarscard join"), "already dealt")
	refused(h.PressOn(alice, opening, "3 Low"), "out of date. The bid is **2 Low**. It's your move.")
	refused(h.Press(watcher, "Liar!"), "not playing in this game")
	refused(h.Press(watcher, "My hand"), "not playing in this game")
	refused(h.Press(bob, "3 Low"), "not your turn. The bid is **2 Low**. Waiting for Alice.")
	refused(h.Run(alice, "/liarscard bid 1 mid"), "Raise to 3 Low or more, or to 2 Mid or more.")
	refused(h.Run(alice, "/liarscard bid 16 low"), "from 1 to 15")
	refused(h.Run(alice, "/liarscard bid 3 crown"), "from Low to Figure")
	refused(h.Run(bob, "/liarscard kick Alice"), "takes a moderator")
	refused(h.Run(bob, "/liarscard stop"), "a moderator any game")
	if h.Disk.Steps() != steps {
		t.Error("a refusal wrote to the disk")
	}
	h.Want(h.PressOn(alice, opening, "My hand"), "Your hand")
	last := h.Live()
	h.Press(alice, "Liar!")
	refused(h.PressOn(alice, last, "Liar!"), "That game is over")
	refused(h.Press(watcher, "Rematch"), "Only that game's players")
	h.Golden("refusals")
}

func TestHostsAndModerators(t *testing.T) {
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	mod := h.Moderator()
	h.Run(bob, "/liarscard start timer:off")
	h.Press(gabriel, "Join")
	h.Press(alice, "Join")
	h.Want(h.Press(bob, "Leave"), "Gabriel is the host")
	h.Want(h.Run(gabriel, "/liarscard kick Alice"), "Aboard: Gabriel\n")
	h.Want(h.Press(gabriel, "Leave"), "Everyone has left")

	h.Table("timer:off", bob, gabriel, alice)
	h.Want(h.Run(mod, "/liarscard kick Gabriel"), "@Mod removed Gabriel", "@Alice opens")
	h.Pass(23 * time.Hour)
	h.Want(h.Run(bob, "/liarscard stop"), "only Bob")
	h.Pass(time.Hour)
	h.Want(h.Run(bob, "/liarscard stop"), "It has no result")
	h.Table("", bob, gabriel)
	h.Want(h.Run(mod, "/liarscard stop"), "It has no result")
	h.WantRecords("")
}

func TestEveryOfferedBidIsTaken(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	// After 7 Low with ten cards out, the legal bids are 8 to 10 Low and 7 to 10 Mid.
	var taken []string
	for i := range 7 {
		h.Table("", ana, ben)
		h.Run(ben, "/liarscard bid 7 low")
		menu, _ := bottest.Labelled(h.Live(), "Another bid")
		if len(menu.Options) != 4 {
			t.Fatalf("the menu offers %v", menu.Options)
		}
		var got string
		if i < 3 {
			got = h.Press(ana, h.Live().Controls()[i].Label)
		} else {
			got = h.Press(ana, "Another bid", menu.Options[i-3].Value)
		}
		taken = append(taken, bottest.BidPattern.FindString(got))
		h.Press(ben, "Liar!")
	}
	slices.Sort(taken)
	h.Want(strings.Join(taken, ""), "**10 Low****10 Mid****7 Mid****8 Low****8 Mid****9 Low****9 Mid**")
}

func TestAMatchTakesNoCardFromAQuitter(t *testing.T) {
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	h.Table("format:match", bob, gabriel, alice)
	h.Bid(gabriel, "15 Low")
	h.Run(gabriel, "/liarscard leave")
	h.Want(h.Press(alice, "Liar!"), "!loses", "Round 2", "Bob 5 · Alice 5")
}

func TestNicknamesStayText(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("**@everyone"), h.User("[a](https://a.example)")
	h.Table("stake:2 currency:<@"+ana.ID+"> `rum`", ana, ben)
	h.PlayOut("2", ana, ben)
	for _, command := range []string{"stats", "leaderboard", "debts"} {
		h.Run(ana, "/liarscard "+command)
	}
	seen, _ := h.Discord.Seen(nil)
	all := ""
	for _, m := range seen {
		if all += m.Content + "\n"; len(m.Pings) > 1 || slices.Contains(m.Pings, "everyone") || len(m.Pings) == 1 && !strings.Contains(m.Content, "cards on the table") {
			t.Errorf("%q pings %v", m.Content, m.Pings)
		}
	}
	h.Want(all, `\*\*\@everyone`, `\[a\]\(https\:\/\/a\.example\)`, "\\`rum\\`", "!**@everyone", "![a](", "!2 <@")
}

func TestTwentyLongNamesFit(t *testing.T) {
	h := bottest.New(t)
	var crowd []bottest.User
	for i := range 20 {
		crowd = append(crowd, h.User(fmt.Sprintf("%s%02d", strings.Repeat("_", 30), i)))
	}
	h.Run(crowd[0], "/liarscard start deck:spanish format:match stake:1000000 currency:"+strings.Repeat("*", 40))
	for _, u := range crowd[1:] {
		h.Press(u, "Join")
	}
	h.Want(h.Press(h.User("Late"), "Join"), "seats 20 at most")
	h.Press(crowd[0], "Deal")
	h.Want(h.Run(crowd[1], "/liarscard bid 120 low"), "120 cards")
	if reveal := h.Press(crowd[2], "Liar!"); strings.Count(reveal, "\n    > ") != 20 {
		t.Errorf("the reveal is:\n%s", reveal)
	}
	h.Run(crowd[0], "/liarscard table")
	var ending string
	for _, u := range crowd[1:] {
		ending = h.Run(u, "/liarscard leave")
	}
	h.Want(ending, "wins the match", "19 each owe")
	if debts := h.Tallies().Debts; len(debts) != 19 {
		t.Errorf("%d debts", len(debts))
	}
}

func TestALongRunOfComputersIsOneMessage(t *testing.T) {
	h := bottest.New(t)
	ana := h.User("Ana")
	h.Run(ana, "/liarscard start computers:19 level:hard pick:true deck:spanish")
	h.Press(ana, "Deal")
	h.Step("", map[string]bool{}, ana)
	got := h.Step("9", nil, ana)
	if bids := strings.Count(got, " bids "); bids < 2 || !strings.Contains(strings.Split(got, "  #games")[1], "Polly 🤖 bids") || strings.Count(got, "“") != 1 {
		t.Errorf("got:\n%s", got)
	}
}

func TestLimitsOnOpenGames(t *testing.T) {
	h := bottest.New(t)
	ana := h.User("Ana")
	for range 25 {
		h.Channel = h.AddChannel("another")
		h.Run(ana, "/shuffle draw")
	}
	h.Want(h.Run(ana, "/liarscard start"), "You're in 25 games")
	h.Want(h.Run(ana, "/liarsbot games"), "[Next]")
	h.Want(h.Press(ana, "Next"), "Page 2 of 3")
	h.Crowd(h.Guild, 1000-25)
	h.Want(h.Run(h.User("Ben"), "/shuffle draw"), "1000 open games")
}
