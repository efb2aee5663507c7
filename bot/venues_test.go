package bot

import (
	"fmt"
	"slices"
	"strings"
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

func TestAShuffleOverDaysInAFriendsDM(t *testing.T) {
	h := bottest.New(t, bottest.Stacked("2♥ 3♠ 4♣"))
	h.Enter(h.Discord.AddPrivateChannel(fakediscord.FriendsDM, "friends"))
	ana, ben := h.Installer(), h.User("Ben")
	if _, err := h.Discord.Run(ben, h.Channel, "/shuffle draw"); err == nil {
		t.Error("Ben has commands without an install")
	}
	h.Run(ana, "/shuffle draw cards:3")
	h.Press(ana, "Swear")
	h.Press(ben, "Red")
	h.Run(ana, "/shuffle ritual 9am zone:UTC")
	for _, card := range []string{"3♠", "4♣"} {
		h.Want(h.Restart(22*time.Hour), "DM to Ana", "Time for today's card", "!#friends", "!DM to Ben")
		h.Want(h.Press(ana, "Draw"), "#friends", "only Ana\n    You drew "+card)
		h.Restart(2 * time.Hour)
		h.Want(h.Press(ben, "My card"), "!"+card)
		seen, _ := h.Discord.Seen(ben)
		if slices.ContainsFunc(seen, func(m bottest.Message) bool { return strings.Contains(m.Content, card) }) {
			t.Errorf("Ben has seen %s", card)
		}
		h.Want(h.Press(ben, "Black"), "It was "+card)
	}
	h.Want(h.Run(ana, "/shuffle leaderboard"), "Ben", "Ana")
	h.Golden("friends-dm")

	h.Enter(h.Discord.AddPrivateChannel(fakediscord.FriendsDM, "others"))
	h.Want(h.Run(ana, "/shuffle leaderboard"), "No ranked games")
}

func TestAFriendWithNoCommandsCanLeaveAndBeForgotten(t *testing.T) {
	h := bottest.New(t)
	h.Enter(h.Discord.AddPrivateChannel(fakediscord.FriendsDM, "friends"))
	ana, ben := h.Installer(), h.User("Ben")
	h.Run(ana, "/shuffle draw")
	h.Press(ben, "Red")
	h.Press(ben, "Rules")
	h.Press(ben, "Leave")
	h.Want(h.Press(ben, "Yes, leave"), "Ben concedes")
	h.Press(ben, "Rules")
	h.Want(h.Press(ben, "Erase my records"), "can't be undone")
	h.Press(ben, "Erase my records")
	h.Want(fmt.Sprint(h.Files("dms")), ana.ID, "!"+ben.ID)
}

func TestASeriesInAGroupDMOutlivesItsTokens(t *testing.T) {
	h := bottest.New(t, bottest.Paced)
	h.Enter(h.Discord.AddPrivateChannel(fakediscord.GroupDM, "group"))
	users := []bottest.User{h.Installer(), h.User("Ben"), h.User("Cleo")}
	h.Table("rounds:3", users...)
	play := func() (last string) {
		for _, label := range []string{"1 Low", "Liar!"} {
			last = h.Press(users[slices.IndexFunc(users, func(u bottest.User) bool { return slices.Contains(h.Live().Pings, u.ID) })], label)
		}
		return last
	}
	play()
	h.Want(h.Press(users[1], "Continue"), "only Ben", "!#group")
	h.Want(h.Pass(8*time.Second), "Round 2 of 3", "only Cleo\n    Your hand")
	play()
	h.WakeDue("(a moment later)")
	h.Crash()
	h.Want(h.Pass(time.Hour)+h.Pass(time.Minute), "!#group")
	h.Want(h.Press(users[2], "Continue"), "#group", "Round 3 of 3")
	h.Want(play(), "The series is over")
	h.Golden("group-dm")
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

func TestTheBotsOwnDMHasSoloGamesWithTimers(t *testing.T) {
	h := bottest.New(t)
	ana := h.User("Ana")
	h.Channel = h.Discord.DM(ana)
	h.Want(h.Run(ana, "/shuffle draw"), "`/shuffle solo`")
	h.Run(ana, "/shuffle solo decider cards:3")
	h.Run(ana, "/shuffle ritual 9")
	h.Run(ana, "/liarscard start computers:1 timer:1m")
	h.Want(h.Press(ana, "Deal"), "Your hand", "Time runs out", "!Back to the table")
	h.Restart(0)
	h.Want(h.Pass(40*time.Second), "seconds left")
	h.Bot.Shards()[0].Tables.Clock.Heard(bottest.Epoch.Add(time.Hour))
	h.Want(h.Pass(20*time.Second), "ran out of time")
	h.Want(h.Pass(21*time.Hour), "Time for today's card")
	h.Want(h.FinishDaily(ana), "streak 1")
}

func TestAPrivateThreadThatHasTheBotIsAsAnyChannel(t *testing.T) {
	h := bottest.New(t)
	h.Enter(bottest.AnswerOnlyVenues["private thread"](h.Discord, h.Guild))
	h.Discord.Edit(func() { h.Channel.Joined = true })
	h.Want(h.Table("", h.User("Ana"), h.User("Ben")), "Time runs out", "DM to Ana")
}

func TestOnlyTheInstallsThatAreAllowedAreRegistered(t *testing.T) {
	h := bottest.New(t)
	h.Want(h.Log.String(), "scope=bot", "integration_type=1")
	h = bottest.New(t, func(_ *bottest.Harness, opts *fakediscord.Options) { opts.ServersOnly = true })
	h.Want(h.Log.String(), "scope=bot", "tick User Install", "!integration_type=1")
	h.Want(fmt.Sprint(h.Discord.Commands("")[0].Contexts, h.Discord.Commands("")[0].Installs), "[0 1] [0]")
}
