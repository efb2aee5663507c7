package delivery_test

import (
	"fmt"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

// The harness fails a test at any refused call, so these show that the bot never tries its own token.
func TestBothGamesPlayWhereTheBotCanOnlyAnswer(t *testing.T) {
	for name, venue := range bottest.AnswerOnlyVenues {
		t.Run(name, func(t *testing.T) {
			h := bottest.New(t, bottest.Stacked("2♥ 3♠"))
			h.ExpectedRefusals = []int{bottest.NotInThread}
			h.Enter(venue(h.Discord, h.Guild))
			ana, ben := h.Installer(), h.User("Ben")
			h.Want(h.Run(ana, "/liarscard start timer:1m"), "no timers", "!by DM")
			h.Press(ben, "Join")
			h.Want(h.Press(ana, "Deal"), "only Ana\n    Your hand", "only Ben\n    Your hand", "!DM to", "!Time runs out")
			h.Restart(time.Hour)
			h.Want(h.Pass(time.Hour), "!#")
			h.Bid(ben, "1 Low")
			h.Want(h.Press(ana, "Liar!"), "Ben wins")
			h.Want(h.Run(ana, "/shuffle draw cards:1"), "only Ana\n    You drew 2♥", "!DM to")
			h.Want(h.Press(ben, "Red"), "Ben the Decider beats Ana")
			h.Restart(40 * 24 * time.Hour)
			h.Bot.Shards()[0].Sweep(t.Context())
			h.Want(h.Run(ana, "/liarscard stats"), "1 played")
			h.Run(ana, "/liarsbot forget")
			h.Press(ana, "Erase my records")
			h.Want(fmt.Sprint(h.Files("guilds"), h.Files("dms")), ben.ID, "!"+ana.ID)
		})
	}
}

func TestComputersThatUseUpATokenLeaveAWayOn(t *testing.T) {
	h := bottest.New(t, bottest.Paced)
	h.Enter(h.Discord.AddPrivateChannel(fakediscord.GroupDM, "group"))
	ana, continued := h.Installer(), 0
	h.Run(ana, "/liarscard start computers:15 level:easy format:match")
	h.Press(ana, "Deal")
	for step := 0; !h.Offers("Rematch"); step++ {
		if step > 500 {
			t.Fatal(bottest.Tail(h.Transcript.String()))
		}
		switch {
		case h.Offers("Liar!"):
			h.Press(ana, "Liar!")
		case h.Offers("1 Low"):
			h.Press(ana, "1 Low")
		case h.Pass(5*time.Second)+h.Pass(time.Minute) == "":
			h.Want(h.Press(ana, "Continue"), "#group")
			continued++
		}
	}
	if continued == 0 {
		t.Error("no token ran out")
	}
}

func TestNoTableOpensOnAHiddenAnswer(t *testing.T) {
	h := bottest.New(t)
	h.Enter(h.Discord.AddChannel(h.Discord.AddGuildWithoutBot(false), "elsewhere"))
	ana, ben := h.Installer(), h.User("Ben")
	h.Discord.Edit(func() { ana.NoExternalApps = true })
	h.Want(h.Run(ana, "/liarscard start"), "**Use External Apps**", "![Join]")
	h.Discord.Edit(func() { ana.NoExternalApps, h.Channel.Slowmode = false, true })
	h.Want(h.Run(ana, "/liarscard start")+h.Run(ana, "/shuffle draw"), "to you alone", "!#elsewhere")
	if n := h.OpenGames(); n != 0 {
		t.Errorf("%d games are open", n)
	}

	h.Discord.Edit(func() { h.Channel.Slowmode = false })
	h.Table("", ana, ben)
	h.Restart(0) // or Ana's token would carry Ben's move
	h.Discord.Edit(func() { h.Channel.Slowmode = true })
	opening := h.Live()
	h.Want(h.Press(ben, "1 Low"), "to you alone", "!#elsewhere")
	h.Discord.Edit(func() { h.Channel.Slowmode = false })
	h.Want(h.PressOn(ana, opening, "My hand"), "#elsewhere", "Ben bids **1 Low**")
}

func TestAPrivateThreadThatHasTheBotIsAsAnyChannel(t *testing.T) {
	h := bottest.New(t)
	h.Enter(bottest.AnswerOnlyVenues["private thread"](h.Discord, h.Guild))
	h.Discord.Edit(func() { h.Channel.Joined = true })
	h.Want(h.Table("", h.User("Ana"), h.User("Ben")), "Time runs out", "DM to Ana")
}
