package bot

import (
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

func TestPermissions(t *testing.T) {
	h := bottest.New(t)
	h.ExpectedRefusals = []int{50013}
	ana, ben := h.User("Ana"), h.User("Ben")
	allow := func(thread bool, may int64) {
		h.Discord.Edit(func() { h.Channel.Thread, h.Channel.BotMay = thread, may })
	}
	allow(false, 0)
	h.Want(h.Run(ana, "/liarscard start"), "only Ana", "**View Channel** and **Send Messages**")
	allow(true, fakediscord.View|fakediscord.Send)
	h.Want(h.Run(ana, "/shuffle draw"), "only Ana", "I need **Send Messages in Threads**")

	allow(true, fakediscord.View|fakediscord.SendInThreads)
	h.Table("", ana, ben)
	h.Want(h.Press(ben, "My hand"), "Your hand", "!.png")
	h.Press(ben, "1 Low")
	// The reveal is posted later, with no interaction to say what is allowed.
	h.Outage(bottest.IsPost)
	h.Press(ana, "Liar!")
	h.Discord.Intercept(nil)
	h.Want(h.Pass(10*time.Second), "a liar on", "!.png")
}

func TestDeletedMessagesAndArchivedThreads(t *testing.T) {
	h := bottest.New(t)
	h.ExpectedRefusals = []int{10008}
	bob, gabriel, alice := h.Trio()
	h.Discord.Edit(func() { h.Channel.Thread = true })
	h.Table("timer:1d", bob, gabriel, alice)
	h.Discord.DeleteMessage(h.Live())
	h.Want(h.Run(alice, "/liarscard table"), "@Gabriel opens", "[1 Low]")
	h.Discord.Edit(func() { h.Channel.Archived = true })
	h.Want(h.Pass(24*time.Hour), "you have ")
	h.Want(h.Press(gabriel, "1 Low"), "Gabriel bids")
}

func TestADeletedChannelFreesItsPlayers(t *testing.T) {
	for _, heard := range []bool{true, false} {
		h := bottest.New(t)
		h.ExpectedRefusals = []int{10003}
		ana, ben := h.User("Ana"), h.User("Ben")
		h.Table("", ana, ben)
		h.Run(ana, "/shuffle draw")
		if h.Discord.DeleteChannel(h.Channel, heard); !heard {
			h.Pass(4 * time.Minute)
		}
		h.Await("the games to close", func() bool { return h.OpenGames() == 0 })
		h.Channel = h.AddChannel("elsewhere")
		h.Want(h.Run(ana, "/liarsbot games"), "no open games")
		h.Discord.TakeCalls()
		if h.Pass(time.Hour); len(h.Discord.TakeCalls()) > 0 {
			t.Error("the bot is still trying")
		}
		h.WantRecords("")
	}
}

func lockThread(h *bottest.Harness, locked bool) {
	h.Discord.Edit(func() { h.Channel.Locked = locked })
}

func TestALockedThreadIsTriedOnceADayForAMonth(t *testing.T) {
	h := bottest.New(t)
	h.ExpectedRefusals = []int{160005}
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	lockThread(h, true)
	for range 20 {
		h.Pass(time.Hour)
	}
	if n := len(h.Discord.Refusals()); n != 1 {
		t.Errorf("%d posts were tried", n)
	}
	lockThread(h, false)
	h.Want(h.Press(ben, "1 Low"), "Ben bids", "!ran out", "!⏳")
	lockThread(h, true)
	h.Pass(5 * time.Minute)
	h.Pass(29 * 24 * time.Hour)
	h.Want(h.Run(ana, "/liarsbot games"), "your move")
	h.Pass(24 * time.Hour)
	h.Want(h.Run(ana, "/liarsbot games"), "no open games")
}

func TestARefusedEndingOrNudgeComesTheNextDay(t *testing.T) {
	h := bottest.New(t)
	h.ExpectedRefusals = []int{160005}
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	h.Run(ana, "/shuffle draw")
	h.Run(ana, "/shuffle ritual 12:05")
	h.Pass(4 * time.Minute)
	lockThread(h, true)
	h.Pass(time.Minute)
	lockThread(h, false)
	if got := h.Pass(48*time.Hour) + h.Pass(time.Minute); strings.Count(got, "🕯️") != 1 || !strings.Contains(got, "Ana wins") {
		t.Errorf("got:\n%s", got)
	}
}

func TestALateTurnIsAWholeTurn(t *testing.T) {
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	mod := h.Moderator()
	h.Table("", bob, gabriel, alice)
	h.Outage(func(fakediscord.Call) bool { return true })
	_, err := h.Discord.Run(mod, h.Channel, "/liarscard kick Gabriel")
	h.Must(err)
	h.Await("the kick", func() bool { return strings.Contains(h.Log.String(), "cannot post") })
	h.Pass(20 * time.Minute)
	h.Discord.Intercept(nil)
	h.Want(h.Pass(20*time.Minute), "@Alice opens: 15 cards on the table.\n    -# Time runs out in 5m0s")
}

func TestAnUnseenLobbyStillShowsItsFingerprint(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	h.Run(ana, "/liarscard leave")
	h.Outage(func(fakediscord.Call) bool { return true })
	rematch, _ := bottest.Labelled(h.Live(), "Rematch")
	_, err := h.Discord.Click(ana, h.Live(), rematch.ID)
	h.Must(err)
	h.Await("the lobby", func() bool { return strings.Contains(h.Log.String(), "cannot post") })
	h.Discord.Intercept(nil)
	h.Want(h.Press(ben, "Rematch"), "Deal fingerprint", "Ben dealt")
}

func TestChannelsDeletedUnseenDoNotHoldAPlayerAtTheLimit(t *testing.T) {
	h := bottest.New(t)
	h.ExpectedRefusals = []int{10003}
	ana := h.User("Ana")
	for range 25 {
		h.Channel = h.AddChannel("another")
		h.Run(ana, "/shuffle draw")
	}
	h.Discord.DeleteChannel(h.Channel, false)
	h.Pass(24 * time.Hour)
	h.Channel = h.AddChannel("new")
	h.Want(h.Run(ana, "/shuffle draw"), "25 games")
	h.Want(h.Run(ana, "/shuffle draw"), "Card 1 of 52")
	h.Discord.TakeCalls()
	if h.Want(h.Run(ana, "/liarscard start"), "25 games"); len(h.Discord.TakeCalls()) != 1 {
		t.Error("the channels were asked about again")
	}
}

func TestOpeningDMsAgain(t *testing.T) {
	h := bottest.New(t)
	h.ExpectedRefusals = []int{50007}
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Discord.Edit(func() { ana.ClosedDMs = true })
	h.Want(h.Run(ana, "/shuffle draw"), "Press **My card**")
	h.Press(ben, "Red")
	h.Discord.Edit(func() { ana.ClosedDMs = false })
	h.Run(ana, "/liarsbot dms true")
	h.Want(h.Press(ana, "Draw"), "DM to Ana")
}
