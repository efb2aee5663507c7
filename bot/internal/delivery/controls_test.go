package delivery_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

func TestOnlyTheNewestMessageHasControls(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	h.Run(bob, "/liarscard start")

	acts := []struct {
		by      bottest.User
		command string
	}{
		{gabriel, "join"},
		{alice, "join"},
		{bob, "deal"},
		{gabriel, "bid 2 low"},
		{bob, "table"},
		{bob, "leave"},
		{alice, "call"},
	}
	for _, act := range acts {
		h.Run(act.by, "/liarscard "+act.command)
		h.WantOneLiveMessage()
	}
}

func TestAClickCostsNoCallOfTheGlobalLimit(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	h.Table("timer:off", bob, gabriel, alice)

	const (
		answer       = "POST /interactions/{interaction_id}/{interaction_token}/callback"
		followUp     = "POST /webhooks/{webhook_id}/{webhook_token}"
		editAnswer   = "PATCH /webhooks/{webhook_id}/{webhook_token}/messages/@original"
		editFollowUp = "PATCH /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}"
	)
	wantBidToCall := func(want ...string) {
		t.Helper()
		h.Discord.TakeCalls()
		h.Step("9", nil, bob, gabriel, alice)

		var got []string
		for _, call := range h.Discord.TakeCalls() {
			got = append(got, call.Method+" "+call.Route)
		}
		if !slices.Equal(got, want) {
			t.Errorf("the calls were %q, want %q", got, want)
		}
		h.WantOneLiveMessage()
	}

	// While the old message's token lasts, the bid is the click's answer, and that token clears the old buttons.
	wantBidToCall(answer, editAnswer)

	// Once the token has expired, the bid is a follow-up, and the click's own token then clears the old buttons.
	h.Pass(15 * time.Minute)
	wantBidToCall(answer, followUp, editAnswer)
	wantBidToCall(answer, editFollowUp)

	// A restart loses every token.
	h.Restart(0)
	wantBidToCall(answer, followUp, editAnswer)
}

func TestAnAnsweredPromptStopsCountingDownAndKeepsItsPicture(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	h.Table("timer:1h", bob, gabriel, alice)
	h.Press(gabriel, "1 Low")
	h.Restart(0)
	h.Press(alice, "2 Low")
	h.Pass(48 * time.Minute)
	h.Pass(12 * time.Minute)
	h.Run(gabriel, "/liarscard call")
	h.Run(bob, "/shuffle draw")
	h.Press(alice, "Red")
	h.Restart(0)
	h.Press(bob, "Draw")

	seen, _ := h.Discord.Seen(nil)
	for _, m := range seen {
		countsDown := bottest.TimePattern.MatchString(m.Content)
		lostPicture := strings.HasPrefix(m.Content, "It was") && len(m.Files) == 0
		if countsDown || lostPicture {
			t.Errorf("this is left: %s", m.Content)
		}
	}
}

func TestALobbyIsEditedHoweverItIsJoined(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/liarscard start")
	for range 20 {
		h.Want(h.Run(ben, "/liarscard join"), "#games, edited", "Ana, Ben", "!#games\n")
		h.Want(h.Run(ben, "/liarscard leave"), "!#games\n")
		h.Pass(time.Minute)
	}
}

func TestAJoinThatRacesTheDealLeavesNoLobbyButtons(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	for i := range 20 {
		h.Channel = h.AddChannel("games")
		h.Run(bob, "/liarscard start")
		h.Press(gabriel, "Join")
		lobby := h.Live()
		join, _ := bottest.Labelled(lobby, "Join")
		in, err := h.Discord.Click(alice, lobby, join.ID)
		time.Sleep(time.Duration(i) * 20 * time.Microsecond)
		h.PressOn(bob, lobby, "Deal")
		h.Settle(in, err)

		now, _, _ := h.Discord.Newest(h.Channel, func(m bottest.Message) bool { return m.ID == lobby.ID })
		if bottest.IsLive(now) {
			t.Fatal("the lobby still has its buttons")
		}
	}
}

func TestAGameOutlivesADeletedMessageAndAnArchivedThread(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.ExpectedRefusals = []int{codeUnknownMessage}
	bob, gabriel, alice := h.Trio()
	h.Discord.Edit(func() { h.Channel.Thread = true })
	h.Table("timer:1d", bob, gabriel, alice)
	h.Discord.DeleteMessage(h.Live())
	h.Want(h.Run(alice, "/liarscard table"), "@Gabriel opens", "[1 Low]")
	h.Discord.Edit(func() { h.Channel.Archived = true })
	h.Want(h.Pass(24*time.Hour), "you have ")
	h.Want(h.Press(gabriel, "1 Low"), "Gabriel bids")
}

func TestAMoveByCommandAfterARestartStopsTheCountdown(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("timer:1h", ana, ben)
	prompt := h.Live()
	h.Want(prompt.Content, "Time runs out")

	h.Restart(0)
	h.Run(ben, "/liarscard bid 1 low")
	old, _, _ := h.Discord.Newest(h.Channel, func(m bottest.Message) bool { return m.ID == prompt.ID })
	h.Want(old.Content, "opens", "!Time runs out")
	h.WantOneLiveMessage()
}

func TestAKillBeforeTheNewPostLeavesTheOldButtons(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.Enter(h.Discord.AddPrivateChannel(fakediscord.FriendsDM, "friends"))
	ana, ben := h.Installer(), h.User("Ben")
	h.Table("", ana, ben)
	h.Advance(time.Hour)

	h.Outage(bottest.IsFollowUp)
	h.Want(h.Press(ben, "1 Low"), "!Ben bids")
	h.Crash()
	h.Discord.Intercept(nil)

	h.Want(h.Press(ben, "1 Low"), "#friends", "Ben bids **1 Low**", "[Liar!]")
	h.WantAlwaysAWayOn()
}

func TestAnOldButtonBringsWhatAServerCouldNotBeSent(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)

	h.Outage(bottest.IsPost)
	h.Press(ben, "1 Low")
	h.Discord.Intercept(nil)
	h.Want(h.Press(ana, "My hand"), "Ben bids **1 Low**", "[Liar!]")
	h.WantOneLiveMessage()
}
