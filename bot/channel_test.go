package bot

import (
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/fakediscord"
)

func TestPermissions(t *testing.T) {
	h := newHarness(t)
	h.refused = []int{50013}
	ana, ben := h.user("Ana"), h.user("Ben")
	allow := func(thread bool, may int64) {
		h.discord.Edit(func() { h.channel.Thread, h.channel.BotMay = thread, may })
	}
	allow(false, 0)
	h.want(h.run(ana, "/liarscard start"), "only Ana", "**View Channel** and **Send Messages**")
	allow(true, fakediscord.View|fakediscord.Send)
	h.want(h.run(ana, "/shuffle draw"), "only Ana", "I need **Send Messages in Threads**")

	allow(true, fakediscord.View|fakediscord.SendInThreads)
	h.table("", ana, ben)
	h.want(h.press(ben, "My hand"), "Your hand", "!.png")
	h.press(ben, "1 Low")
	// The reveal is posted later, with no interaction to say what is allowed.
	h.outage(isPost)
	h.press(ana, "Liar!")
	h.discord.Intercept(nil)
	h.want(h.pass(10*time.Second), "a liar on", "!.png")
}

func TestDeletedMessagesAndArchivedThreads(t *testing.T) {
	h := newHarness(t)
	h.refused = []int{10008}
	bob, gabriel, alice := h.trio()
	h.discord.Edit(func() { h.channel.Thread = true })
	h.table("timer:1d", bob, gabriel, alice)
	h.discord.DeleteMessage(h.live())
	h.want(h.run(alice, "/liarscard table"), "@Gabriel opens", "[1 Low]")
	h.discord.Edit(func() { h.channel.Archived = true })
	h.want(h.pass(24*time.Hour), "you have ")
	h.want(h.press(gabriel, "1 Low"), "Gabriel bids")
}

func TestADeletedChannelFreesItsPlayers(t *testing.T) {
	for _, heard := range []bool{true, false} {
		h := newHarness(t)
		h.refused = []int{10003}
		ana, ben := h.user("Ana"), h.user("Ben")
		h.table("", ana, ben)
		h.run(ana, "/shuffle draw")
		if h.discord.DeleteChannel(h.channel, heard); !heard {
			h.pass(4 * time.Minute)
		}
		h.await("the games to close", func() bool { return h.openGames() == 0 })
		h.channel = h.addChannel("elsewhere")
		h.want(h.run(ana, "/liarsbot games"), "no open games")
		h.discord.TakeCalls()
		if h.pass(time.Hour); len(h.discord.TakeCalls()) > 0 {
			t.Error("the bot is still trying")
		}
		h.wantRecords("")
	}
}

func (h *harness) lock(locked bool) { h.discord.Edit(func() { h.channel.Locked = locked }) }

func TestALockedThreadIsTriedOnceADayForAMonth(t *testing.T) {
	h := newHarness(t)
	h.refused = []int{160005}
	ana, ben := h.user("Ana"), h.user("Ben")
	h.table("", ana, ben)
	h.lock(true)
	for range 20 {
		h.pass(time.Hour)
	}
	if n := len(h.discord.Refusals()); n != 1 {
		t.Errorf("%d posts were tried", n)
	}
	h.lock(false)
	h.want(h.press(ben, "1 Low"), "Ben bids", "!ran out", "!⏳")
	h.lock(true)
	h.pass(5 * time.Minute)
	h.pass(29 * 24 * time.Hour)
	h.want(h.run(ana, "/liarsbot games"), "your move")
	h.pass(24 * time.Hour)
	h.want(h.run(ana, "/liarsbot games"), "no open games")
}

func TestARefusedEndingOrNudgeComesTheNextDay(t *testing.T) {
	h := newHarness(t)
	h.refused = []int{160005}
	ana, ben := h.user("Ana"), h.user("Ben")
	h.table("", ana, ben)
	h.run(ana, "/shuffle draw")
	h.run(ana, "/shuffle ritual 12:05")
	h.pass(4 * time.Minute)
	h.lock(true)
	h.pass(time.Minute)
	h.lock(false)
	if got := h.pass(48*time.Hour) + h.pass(time.Minute); strings.Count(got, "🕯️") != 1 || !strings.Contains(got, "Ana wins") {
		t.Errorf("got:\n%s", got)
	}
}

func TestALateTurnIsAWholeTurn(t *testing.T) {
	h := newHarness(t)
	bob, gabriel, alice := h.trio()
	mod := h.moderator()
	h.table("", bob, gabriel, alice)
	h.outage(func(fakediscord.Call) bool { return true })
	_, err := h.discord.Run(mod, h.channel, "/liarscard kick Gabriel")
	h.must(err)
	h.await("the kick", func() bool { return strings.Contains(h.log.String(), "cannot post") })
	h.pass(20 * time.Minute)
	h.discord.Intercept(nil)
	h.want(h.pass(20*time.Minute), "@Alice opens: 15 cards on the table.\n    -# Time runs out in 5m0s")
}

func TestAnUnseenLobbyStillShowsItsFingerprint(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	h.table("", ana, ben)
	h.run(ana, "/liarscard leave")
	h.outage(func(fakediscord.Call) bool { return true })
	rematch, _ := labelled(h.live(), "Rematch")
	_, err := h.discord.Click(ana, h.live(), rematch.ID)
	h.must(err)
	h.await("the lobby", func() bool { return strings.Contains(h.log.String(), "cannot post") })
	h.discord.Intercept(nil)
	h.want(h.press(ben, "Rematch"), "Deal fingerprint", "Ben dealt")
}

func TestChannelsDeletedUnseenDoNotHoldAPlayerAtTheLimit(t *testing.T) {
	h := newHarness(t)
	h.refused = []int{10003}
	ana := h.user("Ana")
	for range 25 {
		h.channel = h.addChannel("another")
		h.run(ana, "/shuffle draw")
	}
	h.discord.DeleteChannel(h.channel, false)
	h.pass(24 * time.Hour)
	h.channel = h.addChannel("new")
	h.want(h.run(ana, "/shuffle draw"), "25 games")
	h.want(h.run(ana, "/shuffle draw"), "Card 1 of 52")
	h.discord.TakeCalls()
	if h.want(h.run(ana, "/liarscard start"), "25 games"); len(h.discord.TakeCalls()) != 1 {
		t.Error("the channels were asked about again")
	}
}

func TestOpeningDMsAgain(t *testing.T) {
	h := newHarness(t)
	h.refused = []int{50007}
	ana, ben := h.user("Ana"), h.user("Ben")
	h.discord.Edit(func() { ana.ClosedDMs = true })
	h.want(h.run(ana, "/shuffle draw"), "Press **My card**")
	h.press(ben, "Red")
	h.discord.Edit(func() { ana.ClosedDMs = false })
	h.run(ana, "/liarsbot dms true")
	h.want(h.press(ana, "Draw"), "DM to Ana")
}
