package bot

import (
	"testing"
	"time"

	"liarsbot/bot/internal/fakediscord"
)

// These tests are of moves and losses that nobody meant.

func TestARepeatedDeliveryIsOneMove(t *testing.T) {
	h := newHarness(t)
	h.refused = []int{40060}
	ana := h.user("Ana")
	h.run(ana, "/shuffle solo decider")
	in, err := h.discord.Run(ana, h.channel, "/shuffle guess red")
	for range 7 {
		h.discord.Redeliver(in)
	}
	h.settle(in, err)
	h.restart(0)
	h.discord.Redeliver(in)
	h.pass(5 * time.Second)
	h.discord.Redeliver(in)
	h.run(ana, "/liarscard start")
	add, _ := labelled(h.live(), "Add computer")
	in, err = h.discord.Click(ana, h.live(), add.ID)
	h.discord.Redeliver(in)
	h.settle(in, err)
	h.run(ana, "/shuffle table")
	h.want(h.transcript.String(), "Card 2 of", "!Card 3 of", "Polly 🤖\n", "!Barnacle")
}

func TestOnlyAReplayThatCanStillBeAnsweredIsPlayed(t *testing.T) {
	h := newHarness(t)
	h.refused = []int{10062}
	ana := h.user("Ana")
	h.run(ana, "/shuffle solo decider")
	h.discord.Silence()
	var last *fakediscord.Interaction
	for range 3 {
		h.elapsed.Add(int64(10 * time.Second))
		last, _ = h.discord.Run(ana, h.channel, "/shuffle guess red")
	}
	h.discord.Disconnect(0)
	h.settle(last, nil)
	h.want(h.transcribe("the resume"), "Card 2 of", "!Card 3 of")
}

func TestASilentGatewayPutsNobodyOut(t *testing.T) {
	h := newHarness(t, func(h *harness, _ *fakediscord.Options) { h.world.Pace.Confirm = 200 * time.Millisecond })
	h.refused = []int{10062}
	ana, ben := h.user("Ana"), h.user("Ben")
	h.table("timer:1m", ana, ben)
	h.discord.Silence()
	h.pass(5 * time.Second)
	_, err := h.discord.Run(ben, h.channel, "/liarscard bid 1 low")
	h.must(err)
	h.want(h.pass(35*time.Second), "you have 20 seconds")
	h.want(h.pass(20*time.Second), "!ran out")
	h.await("a new connection", func() bool { return len(h.discord.Handshakes()) == 2 && h.bot.Healthy() })
	h.want(h.pass(time.Second), "you have 20 seconds", "!ran out")
	h.want(h.press(ben, "1 Low"), "Ben bids")
}

func TestAJumpOfTheClockIsNoPlayersTime(t *testing.T) {
	for _, jump := range []time.Duration{time.Hour, -time.Hour} {
		h := newHarness(t)
		ana, ben := h.user("Ana"), h.user("Ben")
		h.table("timer:1m", ana, ben)
		h.pass(40 * time.Second)
		last := h.world.Now()
		h.elapsed.Add(int64(jump))
		h.bot.Shards()[0].CheckClock(last)
		h.want(h.pass(40*time.Second), "you have 20 seconds", "!ran out")
		h.want(h.pass(20*time.Second), "Ben ran out")
	}
}

func TestNobodyIsDealtIntoTermsThatTheyWereNotShown(t *testing.T) {
	h := newHarness(t)
	ana, ben, cleo := h.user("Ana"), h.user("Ben"), h.user("Cleo")
	h.run(ana, "/liarscard start stake:1000000 computers:1")
	h.press(ben, "Join")
	practice := h.live()
	h.want(h.press(ana, "Remove computer"), "pings Ben", "stake: 1000000", "the table has changed", "Aboard: Ana\n")
	h.want(h.pressOn(cleo, practice, "Join"), "out of date")
	h.want(h.press(ana, "Deal"), "It takes two")
	h.want(h.press(ben, "Join"), "!dealt")
	h.want(h.press(ana, "Deal"), "Ana dealt")
}

func TestNobodyGainsByAuthority(t *testing.T) {
	h := newHarness(t)
	mod, ana, ben := h.moderator(), h.user("Ana"), h.user("Ben")
	h.table("stake:9", mod, ana, ben)
	h.want(h.run(mod, "/liarscard stop"), "You're in this game")
	h.want(h.run(mod, "/liarscard kick Ana"), "Mod removed Ana from Liar's Card", "counts for nothing")
	h.want(h.run(mod, "/liarscard kick Ben"), "counts for nothing", "!owe")
	h.run(mod, "/shuffle draw")
	h.press(ana, "Red")
	h.want(h.run(mod, "/shuffle stop player:Ana"), "You're in this game")
	if h.wantRecords(""); h.tallies().Debts != nil {
		t.Error("there are debts")
	}
}

func TestWhoeverStallsCannotVoidAGame(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	h.table("stake:9 timer:off", ana, ben)
	h.pass(25 * time.Hour)
	h.want(h.run(ben, "/liarscard stop"), "only Ben", "can't call it off")
	h.want(h.run(ana, "/liarscard stop"), "Ana stopped this game of Liar's Card (Ana and Ben). It has no result.")
}

func TestTheHostDealsToAChangedRematchAndAKickHolds(t *testing.T) {
	h := newHarness(t)
	bob, gabriel, alice := h.trio()
	outsider, mod := h.user("Outsider"), h.moderator()
	h.table("", bob, gabriel, alice)
	h.want(h.run(mod, "/liarscard kick Alice"), "@Mod removed Alice from Liar's Card. That counts as a loss.")
	h.playOut("2", bob, gabriel)
	h.want(h.press(alice, "Rematch"), "You were removed")
	h.want(h.press(bob, "Rematch"), "!Alice")
	h.want(h.press(alice, "Join"), "You were removed")
	h.press(outsider, "Join")
	h.want(h.press(gabriel, "Join"), "!dealt")
	h.want(h.run(bob, "/liarscard kick Outsider"), "Bob removed @Outsider")
	h.want(h.press(outsider, "Join"), "You were removed")
	h.want(h.press(bob, "Deal"), "dealt")
}

func TestAChallengerIsToldThatSheIsBusy(t *testing.T) {
	h := newHarness(t)
	ana, ben, cleo := h.user("Ana"), h.user("Ben"), h.user("Cleo")
	h.run(ana, "/shuffle draw")
	h.press(ben, "Red")
	h.want(h.run(cleo, "/shuffle draw decider:Ana"), "only Cleo", "Ana is busy")
}

func TestOnlyTheLatestGameHasARematch(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	h.run(ana, "/shuffle draw cards:1")
	h.press(ben, "Red")
	first := h.live()
	h.press(ana, "Rematch")
	h.press(ben, "Join")
	h.press(ben, "Draw")
	h.press(ana, "Red")
	second := h.live()
	h.restart(0)
	h.want(h.pressOn(ana, first, "Rematch"), "your latest game")
	h.want(h.pressOn(ana, second, "Rematch"), "rematch")
	h.want(h.pressOn(ben, first, "Rematch"), "only Ben")
}

func TestAPersonAlwaysGetsATurn(t *testing.T) {
	h := newHarness(t)
	ana := h.user("Ana")
	for range 12 {
		h.table("computers:5 level:hard", ana)
		if h.mover(ana); h.offers("Rematch") {
			t.Fatal("the game is over")
		}
		h.run(ana, "/liarscard leave")
	}
}
