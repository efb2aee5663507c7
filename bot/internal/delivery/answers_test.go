package delivery_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

// The harness fails a test if Discord refuses a call, so this test also shows that the bot never uses its own token.
func TestBothGamesPlayWhereTheBotCanOnlyAnswer(t *testing.T) {
	t.Parallel()
	for name, venue := range bottest.AnswerOnlyVenues {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := bottest.New(t, bottest.Stacked("2♥ 3♠"))
			h.ExpectedRefusals = []int{bottest.NotInThread}
			h.Enter(venue(h.Discord, h.Guild))
			ana, ben := h.Installer(), h.User("Ben")

			h.Want(h.Run(ana, "/liarscard start timer:1m"), "no timers", "!by DM")
			h.Press(ben, "Join")
			dealt := h.Press(ana, "Deal")
			h.Want(dealt, "only Ana\n    Your hand", "only Ben\n    Your hand", "!DM to", "!Time runs out")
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

func TestComputersThatUseUpATokenLeaveAContinueButton(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Paced)
	h.Enter(h.Discord.AddPrivateChannel(fakediscord.GroupDM, "group"))
	ana := h.Installer()
	h.Run(ana, "/liarscard start computers:15 level:easy format:match")
	h.Press(ana, "Deal")

	continued := 0
	for step := 0; !h.Offers("Rematch"); step++ {
		if step > 500 {
			t.Fatal(bottest.Tail(h.Transcript.String()))
		}
		switch {
		case h.Offers("Liar!"):
			h.Press(ana, "Liar!")
		case h.Offers("1 Low"):
			h.Press(ana, "1 Low")
		default:
			posted := h.Pass(5*time.Second) + h.Pass(time.Minute)
			if posted == "" {
				h.Want(h.Press(ana, "Continue"), "#group")
				continued++
			}
		}
	}
	if continued == 0 {
		t.Error("no token ran out")
	}
}

// tableWithBacklog starts a game in a group DM, and makes seven bids that the bot cannot post. It is then Ana's move.
func tableWithBacklog(t *testing.T) (h *bottest.Harness, ana, ben bottest.User) {
	t.Helper()
	h = bottest.New(t)
	h.Enter(h.Discord.AddPrivateChannel(fakediscord.GroupDM, "group"))
	ana, ben = h.Installer(), h.User("Ben")
	h.Discord.Edit(func() { ben.Installed = true })
	h.Table("", ana, ben)

	h.Outage(bottest.IsPost)
	bidders := []bottest.User{ben, ana}
	for i := range 7 {
		h.Run(bidders[i%2], fmt.Sprintf("/liarscard bid %d low", i+1))
	}
	// The restart makes the bot forget the earlier interactions, which could otherwise carry the backlog.
	h.Restart(0)
	h.Discord.Intercept(nil)
	return h, ana, ben
}

// Of a backlog of moves, only the newest has buttons of its own. One interaction can send six messages.
func TestABacklogThatUsesUpATokenLeavesAContinueButton(t *testing.T) {
	t.Parallel()
	h, ana, ben := tableWithBacklog(t)

	got := h.Run(ana, "/liarscard bid 8 low")
	h.Want(got, "**1 Low**", "**6 Low**", "!**7 Low**")
	if n := strings.Count(got, "[Continue]"); n != 1 {
		t.Fatalf("%d messages have a Continue button, want 1:\n%s", n, got)
	}
	h.Want(h.Showing(ben, "Continue").Content, "**6 Low**")
	h.Want(h.Press(ben, "Continue"), "**7 Low**", "**8 Low**", "[Liar!]")
}

func TestNoTableOpensOnAHiddenAnswer(t *testing.T) {
	t.Parallel()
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
	// The restart makes the bot forget Ana's interaction, which would otherwise carry Ben's move.
	h.Restart(0)
	h.Discord.Edit(func() { h.Channel.Slowmode = true })
	opening := h.Live()
	h.Want(h.Press(ben, "1 Low"), "to you alone", "!#elsewhere")
	h.Discord.Edit(func() { h.Channel.Slowmode = false })
	h.Want(h.PressOn(ana, opening, "My hand"), "#elsewhere", "Ben bids **1 Low**")
}

func TestAFinishedGamesBacklogLeavesAContinueButton(t *testing.T) {
	t.Parallel()
	h, ana, ben := tableWithBacklog(t)

	h.Want(h.Run(ana, "/liarscard call"), "**6 Low**", "[Continue]", "![Rematch]")
	h.Want(h.Press(ben, "Continue"), "**7 Low**", "[Rematch]", "![Continue]")
}

// Discord's cap of five follow-ups goes by who has installed the application, whether or not the bot can post.
func TestFollowUpsAreCappedByTheInstall(t *testing.T) {
	t.Parallel()
	const backlog = 8
	wantWholeBacklog := func(h *bottest.Harness, ana bottest.User) {
		h.Run(ana, "/shuffle solo decider")
		h.Outage(bottest.IsPost)
		for range backlog - 1 {
			h.Run(ana, "/shuffle guess red")
		}
		h.Restart(0)
		h.Discord.Intercept(nil)

		got := h.Run(ana, "/shuffle guess red")
		h.Want(got, fmt.Sprintf("Card %d of", backlog+1), "![Continue]")
		if n := strings.Count(got, "It was"); n != backlog {
			h.T.Errorf("%d cards were revealed, want %d", n, backlog)
		}
	}

	t.Run("the bot's DM, by a user's install alone", func(t *testing.T) {
		t.Parallel()
		h := bottest.New(t)
		ana := h.Installer()
		h.Discord.Edit(func() { ana.Left = true })
		h.Enter(h.Discord.DM(ana))
		wantWholeBacklog(h, ana)
	})
	t.Run("a server that has the commands alone", func(t *testing.T) {
		t.Parallel()
		h := bottest.New(t)
		h.Enter(bottest.AnswerOnlyVenues["commands only"](h.Discord, h.Guild))
		wantWholeBacklog(h, h.User("Ana"))
	})
}

func TestAGameGoesOnByFirstAnswersWhileFollowUpsAreBanned(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.Enter(h.Discord.AddPrivateChannel(fakediscord.FriendsDM, "friends"))
	ana := h.Installer()
	h.Run(ana, "/shuffle solo decider")
	h.Discord.Fail(fakediscord.Fault{Route: "/webhooks", Times: 99, Refusal: fakediscord.BanPage})

	h.Want(h.Press(ana, "Red"), "It was", "!Card 2 of")
	h.Want(h.Press(ana, "Red"), "only Ana", "[Continue]")
	h.Want(h.Press(ana, "Continue"), "Card 2 of")
	h.Want(h.Press(ana, "Red"), "It was", "[Continue]")
	h.Want(h.Press(ana, "Continue"), "Card 3 of")
}
