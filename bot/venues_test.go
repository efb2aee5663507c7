package bot

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/fakediscord"
)

// installer is Ana, who has added the application to her account.
func (h *harness) installer() user {
	u := h.user("Ana")
	h.discord.Edit(func() { u.Installed = true })
	return u
}

func (h *harness) enter(c *fakediscord.Channel) {
	h.channel, h.names[c.ID] = c, c.Name
}

// answerOnlyVenues makes each kind of place where the bot can answer and not post.
var answerOnlyVenues = map[string]func(s *fakediscord.Server, guild string) *fakediscord.Channel{
	"friends' DM": func(s *fakediscord.Server, _ string) *fakediscord.Channel {
		return s.AddPrivateChannel(fakediscord.FriendsDM, "friends")
	},
	"group DM": func(s *fakediscord.Server, _ string) *fakediscord.Channel {
		return s.AddPrivateChannel(fakediscord.GroupDM, "group")
	},
	"server without the bot": func(s *fakediscord.Server, _ string) *fakediscord.Channel {
		return s.AddChannel(s.AddGuildWithoutBot(false), "elsewhere")
	},
	"commands only": func(s *fakediscord.Server, _ string) *fakediscord.Channel {
		return s.AddChannel(s.AddGuildWithoutBot(true), "commands")
	},
	"private thread": func(s *fakediscord.Server, guild string) *fakediscord.Channel {
		c := s.AddChannel(guild, "thread")
		s.Edit(func() { c.Thread, c.Type = true, fakediscord.PrivateThread })
		return c
	},
	"voice chat": func(s *fakediscord.Server, guild string) *fakediscord.Channel {
		c := s.AddChannel(guild, "voice")
		s.Edit(func() { c.Type = fakediscord.Voice })
		return c
	},
}

const notInThread = 10007

// The harness fails a test at any refused call, so these show that the bot never tries its own token.
func TestBothGamesPlayWhereTheBotCanOnlyAnswer(t *testing.T) {
	for name, venue := range answerOnlyVenues {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t, stacked("2♥ 3♠"))
			h.refused = []int{notInThread}
			h.enter(venue(h.discord, h.guild))
			ana, ben := h.installer(), h.user("Ben")
			h.want(h.run(ana, "/liarscard start timer:1m"), "no timers", "!by DM")
			h.press(ben, "Join")
			h.want(h.press(ana, "Deal"), "only Ana\n    Your hand", "only Ben\n    Your hand", "!DM to", "!Time runs out")
			h.restart(time.Hour)
			h.want(h.pass(time.Hour), "!#")
			h.bid(ben, "1 Low")
			h.want(h.press(ana, "Liar!"), "Ben wins")
			h.want(h.run(ana, "/shuffle draw cards:1"), "only Ana\n    You drew 2♥", "!DM to")
			h.want(h.press(ben, "Red"), "Ben the Decider beats Ana")
			h.restart(40 * 24 * time.Hour)
			h.bot.Shards()[0].Sweep(t.Context())
			h.want(h.run(ana, "/liarscard stats"), "1 played")
			h.run(ana, "/liarsbot forget")
			h.press(ana, "Erase my records")
			h.want(fmt.Sprint(h.files("guilds"), h.files("dms")), ben.ID, "!"+ana.ID)
		})
	}
}

func TestAShuffleOverDaysInAFriendsDM(t *testing.T) {
	h := newHarness(t, stacked("2♥ 3♠ 4♣"))
	h.enter(h.discord.AddPrivateChannel(fakediscord.FriendsDM, "friends"))
	ana, ben := h.installer(), h.user("Ben")
	if _, err := h.discord.Run(ben, h.channel, "/shuffle draw"); err == nil {
		t.Error("Ben has commands without an install")
	}
	h.run(ana, "/shuffle draw cards:3")
	h.press(ana, "Swear")
	h.press(ben, "Red")
	h.run(ana, "/shuffle ritual 9am zone:UTC")
	for _, card := range []string{"3♠", "4♣"} {
		h.want(h.restart(22*time.Hour), "DM to Ana", "Time for today's card", "!#friends", "!DM to Ben")
		h.want(h.press(ana, "Draw"), "#friends", "only Ana\n    You drew "+card)
		h.restart(2 * time.Hour)
		h.want(h.press(ben, "My card"), "!"+card)
		seen, _ := h.discord.Seen(ben)
		if slices.ContainsFunc(seen, func(m message) bool { return strings.Contains(m.Content, card) }) {
			t.Errorf("Ben has seen %s", card)
		}
		h.want(h.press(ben, "Black"), "It was "+card)
	}
	h.want(h.run(ana, "/shuffle leaderboard"), "Ben", "Ana")
	h.golden("friends-dm")

	h.enter(h.discord.AddPrivateChannel(fakediscord.FriendsDM, "others"))
	h.want(h.run(ana, "/shuffle leaderboard"), "No ranked games")
}

func TestAFriendWithNoCommandsCanLeaveAndBeForgotten(t *testing.T) {
	h := newHarness(t)
	h.enter(h.discord.AddPrivateChannel(fakediscord.FriendsDM, "friends"))
	ana, ben := h.installer(), h.user("Ben")
	h.run(ana, "/shuffle draw")
	h.press(ben, "Red")
	h.press(ben, "Rules")
	h.press(ben, "Leave")
	h.want(h.press(ben, "Yes, leave"), "Ben concedes")
	h.press(ben, "Rules")
	h.want(h.press(ben, "Erase my records"), "can't be undone")
	h.press(ben, "Erase my records")
	h.want(fmt.Sprint(h.files("dms")), ana.ID, "!"+ben.ID)
}

func TestASeriesInAGroupDMOutlivesItsTokens(t *testing.T) {
	h := newHarness(t, paced)
	h.enter(h.discord.AddPrivateChannel(fakediscord.GroupDM, "group"))
	users := []user{h.installer(), h.user("Ben"), h.user("Cleo")}
	h.table("rounds:3", users...)
	play := func() (last string) {
		for _, label := range []string{"1 Low", "Liar!"} {
			last = h.press(users[slices.IndexFunc(users, func(u user) bool { return slices.Contains(h.live().Pings, u.ID) })], label)
		}
		return last
	}
	play()
	h.want(h.press(users[1], "Continue"), "only Ben", "!#group")
	h.want(h.pass(8*time.Second), "Round 2 of 3", "only Cleo\n    Your hand")
	play()
	h.ring("(a moment later)")
	h.crash()
	h.want(h.pass(time.Hour)+h.pass(time.Minute), "!#group")
	h.want(h.press(users[2], "Continue"), "#group", "Round 3 of 3")
	h.want(play(), "The series is over")
	h.golden("group-dm")
}

func TestComputersThatUseUpATokenLeaveAWayOn(t *testing.T) {
	h := newHarness(t, paced)
	h.enter(h.discord.AddPrivateChannel(fakediscord.GroupDM, "group"))
	ana, continued := h.installer(), 0
	h.run(ana, "/liarscard start computers:15 level:easy format:match")
	h.press(ana, "Deal")
	for step := 0; !h.offers("Rematch"); step++ {
		if step > 500 {
			t.Fatal(tail(h.transcript.String()))
		}
		switch {
		case h.offers("Liar!"):
			h.press(ana, "Liar!")
		case h.offers("1 Low"):
			h.press(ana, "1 Low")
		case h.pass(5*time.Second)+h.pass(time.Minute) == "":
			h.want(h.press(ana, "Continue"), "#group")
			continued++
		}
	}
	if continued == 0 {
		t.Error("no token ran out")
	}
}

func TestNoTableOpensOnAHiddenAnswer(t *testing.T) {
	h := newHarness(t)
	h.enter(h.discord.AddChannel(h.discord.AddGuildWithoutBot(false), "elsewhere"))
	ana, ben := h.installer(), h.user("Ben")
	h.discord.Edit(func() { ana.NoExternalApps = true })
	h.want(h.run(ana, "/liarscard start"), "**Use External Apps**", "![Join]")
	h.discord.Edit(func() { ana.NoExternalApps, h.channel.Slowmode = false, true })
	h.want(h.run(ana, "/liarscard start")+h.run(ana, "/shuffle draw"), "to you alone", "!#elsewhere")
	if n := h.openGames(); n != 0 {
		t.Errorf("%d games are open", n)
	}

	h.discord.Edit(func() { h.channel.Slowmode = false })
	h.table("", ana, ben)
	h.restart(0) // or Ana's token would carry Ben's move
	h.discord.Edit(func() { h.channel.Slowmode = true })
	opening := h.live()
	h.want(h.press(ben, "1 Low"), "to you alone", "!#elsewhere")
	h.discord.Edit(func() { h.channel.Slowmode = false })
	h.want(h.pressOn(ana, opening, "My hand"), "#elsewhere", "Ben bids **1 Low**")
}

func TestTheBotsOwnDMHasSoloGamesWithTimers(t *testing.T) {
	h := newHarness(t)
	ana := h.user("Ana")
	h.channel = h.discord.DM(ana)
	h.want(h.run(ana, "/shuffle draw"), "`/shuffle solo`")
	h.run(ana, "/shuffle solo decider cards:3")
	h.run(ana, "/shuffle ritual 9")
	h.run(ana, "/liarscard start computers:1 timer:1m")
	h.want(h.press(ana, "Deal"), "Your hand", "Time runs out", "!Back to the table")
	h.restart(0)
	h.want(h.pass(40*time.Second), "seconds left")
	h.bot.Shards()[0].Tables.Clock.Heard(epoch.Add(time.Hour))
	h.want(h.pass(20*time.Second), "ran out of time")
	h.want(h.pass(21*time.Hour), "Time for today's card")
	h.want(h.finishDaily(ana), "streak 1")
}

func TestAPrivateThreadThatHasTheBotIsAsAnyChannel(t *testing.T) {
	h := newHarness(t)
	h.enter(answerOnlyVenues["private thread"](h.discord, h.guild))
	h.discord.Edit(func() { h.channel.Joined = true })
	h.want(h.table("", h.user("Ana"), h.user("Ben")), "Time runs out", "DM to Ana")
}

func TestOnlyTheInstallsThatAreAllowedAreRegistered(t *testing.T) {
	h := newHarness(t)
	h.want(h.log.String(), "scope=bot", "integration_type=1")
	h = newHarness(t, func(_ *harness, opts *fakediscord.Options) { opts.ServersOnly = true })
	h.want(h.log.String(), "scope=bot", "tick User Install", "!integration_type=1")
	h.want(fmt.Sprint(h.discord.Commands("")[0].Contexts, h.discord.Commands("")[0].Installs), "[0 1] [0]")
}
