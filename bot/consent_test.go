package bot

import (
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

// These tests are of moves and losses that nobody meant.

func TestARepeatedDeliveryIsOneMove(t *testing.T) {
	h := bottest.New(t)
	h.ExpectedRefusals = []int{40060}
	ana := h.User("Ana")
	h.Run(ana, "/shuffle solo decider")
	in, err := h.Discord.Run(ana, h.Channel, "/shuffle guess red")
	for range 7 {
		h.Discord.Redeliver(in)
	}
	h.Settle(in, err)
	h.Restart(0)
	h.Discord.Redeliver(in)
	h.Pass(5 * time.Second)
	h.Discord.Redeliver(in)
	h.Run(ana, "/liarscard start")
	add, _ := bottest.Labelled(h.Live(), "Add computer")
	in, err = h.Discord.Click(ana, h.Live(), add.ID)
	h.Discord.Redeliver(in)
	h.Settle(in, err)
	h.Run(ana, "/shuffle table")
	h.Want(h.Transcript.String(), "Card 2 of", "!Card 3 of", "Polly 🤖\n", "!Barnacle")
}

func TestOnlyAReplayThatCanStillBeAnsweredIsPlayed(t *testing.T) {
	h := bottest.New(t)
	h.ExpectedRefusals = []int{10062}
	ana := h.User("Ana")
	h.Run(ana, "/shuffle solo decider")
	h.Discord.Silence()
	var last *fakediscord.Interaction
	for range 3 {
		h.Advance(10 * time.Second)
		last, _ = h.Discord.Run(ana, h.Channel, "/shuffle guess red")
	}
	h.Discord.Disconnect(0)
	h.Settle(last, nil)
	h.Want(h.Transcribe("the resume"), "Card 2 of", "!Card 3 of")
}

func TestASilentGatewayPutsNobodyOut(t *testing.T) {
	h := bottest.New(t, func(h *bottest.Harness, _ *fakediscord.Options) { h.World.Pace.Confirm = 200 * time.Millisecond })
	h.ExpectedRefusals = []int{10062}
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("timer:1m", ana, ben)
	h.Discord.Silence()
	h.Pass(5 * time.Second)
	_, err := h.Discord.Run(ben, h.Channel, "/liarscard bid 1 low")
	h.Must(err)
	h.Want(h.Pass(35*time.Second), "you have 20 seconds")
	h.Want(h.Pass(20*time.Second), "!ran out")
	h.Await("a new connection", func() bool { return len(h.Discord.Handshakes()) == 2 && h.Bot.Healthy() })
	h.Want(h.Pass(time.Second), "you have 20 seconds", "!ran out")
	h.Want(h.Press(ben, "1 Low"), "Ben bids")
}

func TestAJumpOfTheClockIsNoPlayersTime(t *testing.T) {
	for _, jump := range []time.Duration{time.Hour, -time.Hour} {
		h := bottest.New(t)
		ana, ben := h.User("Ana"), h.User("Ben")
		h.Table("timer:1m", ana, ben)
		h.Pass(40 * time.Second)
		last := h.World.Now()
		h.Advance(jump)
		h.Bot.Shards()[0].CheckClock(last)
		h.Want(h.Pass(40*time.Second), "you have 20 seconds", "!ran out")
		h.Want(h.Pass(20*time.Second), "Ben ran out")
	}
}

func TestNobodyIsDealtIntoTermsThatTheyWereNotShown(t *testing.T) {
	h := bottest.New(t)
	ana, ben, cleo := h.User("Ana"), h.User("Ben"), h.User("Cleo")
	h.Run(ana, "/liarscard start stake:1000000 computers:1")
	h.Press(ben, "Join")
	practice := h.Live()
	h.Want(h.Press(ana, "Remove computer"), "pings Ben", "stake: 1000000", "the table has changed", "Aboard: Ana\n")
	h.Want(h.PressOn(cleo, practice, "Join"), "out of date")
	h.Want(h.Press(ana, "Deal"), "It takes two")
	h.Want(h.Press(ben, "Join"), "!dealt")
	h.Want(h.Press(ana, "Deal"), "Ana dealt")
}

func TestNobodyGainsByAuthority(t *testing.T) {
	h := bottest.New(t)
	mod, ana, ben := h.Moderator(), h.User("Ana"), h.User("Ben")
	h.Table("stake:9", mod, ana, ben)
	h.Want(h.Run(mod, "/liarscard stop"), "You're in this game")
	h.Want(h.Run(mod, "/liarscard kick Ana"), "Mod removed Ana from Liar's Card", "counts for nothing")
	h.Want(h.Run(mod, "/liarscard kick Ben"), "counts for nothing", "!owe")
	h.Run(mod, "/shuffle draw")
	h.Press(ana, "Red")
	h.Want(h.Run(mod, "/shuffle stop player:Ana"), "You're in this game")
	if h.WantRecords(""); h.Tallies().Debts != nil {
		t.Error("there are debts")
	}
}

func TestWhoeverStallsCannotVoidAGame(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("stake:9 timer:off", ana, ben)
	h.Pass(25 * time.Hour)
	h.Want(h.Run(ben, "/liarscard stop"), "only Ben", "can't call it off")
	h.Want(h.Run(ana, "/liarscard stop"), "Ana stopped this game of Liar's Card (Ana and Ben). It has no result.")
}

func TestTheHostDealsToAChangedRematchAndAKickHolds(t *testing.T) {
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	outsider, mod := h.User("Outsider"), h.Moderator()
	h.Table("", bob, gabriel, alice)
	h.Want(h.Run(mod, "/liarscard kick Alice"), "@Mod removed Alice from Liar's Card. That counts as a loss.")
	h.PlayOut("2", bob, gabriel)
	h.Want(h.Press(alice, "Rematch"), "You were removed")
	h.Want(h.Press(bob, "Rematch"), "!Alice")
	h.Want(h.Press(alice, "Join"), "You were removed")
	h.Press(outsider, "Join")
	h.Want(h.Press(gabriel, "Join"), "!dealt")
	h.Want(h.Run(bob, "/liarscard kick Outsider"), "Bob removed @Outsider")
	h.Want(h.Press(outsider, "Join"), "You were removed")
	h.Want(h.Press(bob, "Deal"), "dealt")
}

func TestAChallengerIsToldThatSheIsBusy(t *testing.T) {
	h := bottest.New(t)
	ana, ben, cleo := h.User("Ana"), h.User("Ben"), h.User("Cleo")
	h.Run(ana, "/shuffle draw")
	h.Press(ben, "Red")
	h.Want(h.Run(cleo, "/shuffle draw decider:Ana"), "only Cleo", "Ana is busy")
}

func TestOnlyTheLatestGameHasARematch(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/shuffle draw cards:1")
	h.Press(ben, "Red")
	first := h.Live()
	h.Press(ana, "Rematch")
	h.Press(ben, "Join")
	h.Press(ben, "Draw")
	h.Press(ana, "Red")
	second := h.Live()
	h.Restart(0)
	h.Want(h.PressOn(ana, first, "Rematch"), "your latest game")
	h.Want(h.PressOn(ana, second, "Rematch"), "rematch")
	h.Want(h.PressOn(ben, first, "Rematch"), "only Ben")
}

func TestAPersonAlwaysGetsATurn(t *testing.T) {
	h := bottest.New(t)
	ana := h.User("Ana")
	for range 12 {
		h.Table("computers:5 level:hard", ana)
		if h.Mover(ana); h.Offers("Rematch") {
			t.Fatal("the game is over")
		}
		h.Run(ana, "/liarscard leave")
	}
}
