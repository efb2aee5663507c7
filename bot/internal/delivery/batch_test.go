package delivery_test

import (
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

func TestABidIsItsClicksAnswerWhileTheOldButtonsTokenLives(t *testing.T) {
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	h.Table("timer:off", bob, gabriel, alice)
	const answer, webhook = "POST /interactions/{interaction_id}/{interaction_token}/callback", " /webhooks/{webhook_id}/{webhook_token}"
	for _, step := range []struct {
		before func()
		second string
	}{
		{func() {}, "PATCH" + webhook + "/messages/@original"},
		{func() { h.Pass(15 * time.Minute) }, "POST" + webhook},
		{func() {}, "PATCH" + webhook + "/messages/{message_id}"},
		{func() { h.Restart(0) }, "POST" + webhook},
	} {
		step.before()
		h.Discord.TakeCalls()
		h.Step("9", nil, bob, gabriel, alice)
		calls := h.Discord.TakeCalls()
		if len(calls) != 2 || calls[0].Method+" "+calls[0].Route != answer || calls[1].Method+" "+calls[1].Route != step.second {
			t.Errorf("the calls were %+v, want %s second", calls, step.second)
		}
		h.WantOneLiveMessage()
	}
}

func TestAnAnsweredPromptStopsCountingDownAndKeepsItsPicture(t *testing.T) {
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
		if bottest.TimePattern.MatchString(m.Content) || strings.HasPrefix(m.Content, "It was") && len(m.Files) == 0 {
			t.Errorf("this is left: %s", m.Content)
		}
	}
}

func TestAFilteredPostIsSimplifiedOrSkipped(t *testing.T) {
	h := bottest.New(t)
	h.ExpectedRefusals = []int{200000}
	ana, ben := h.User("Ana"), h.User("Scoundrel")
	h.Table("", ana, ben)
	h.Discord.Filter("Scoundrel")
	h.Want(h.Press(ben, "1 Low"), "Seat 2 bids **1 Low**", "@Ana, your move", "[Liar!]")
	h.Discord.Filter("bids")
	h.Want(h.Press(ana, "2 Low"), "can't post the details", "pings Scoundrel", "[Liar!]")
	h.Discord.Filter("It was")
	h.Run(ana, "/shuffle solo decider")
	h.Want(h.Press(ana, "Red"), "Card 2 of", "[Red]")
}

func TestRepeatsAfterACrashKeepTheirOrder(t *testing.T) {
	h := bottest.New(t)
	ana := h.User("Ana")
	h.Run(ana, "/shuffle solo decider")
	// The reveal goes as the answer, and the next claim as a post with a nonce.
	h.Outage(bottest.IsFollowUp)
	h.Press(ana, "Red")
	h.Discord.Intercept(nil)
	again := h.Crash()
	if reveal, claim := strings.Index(again, "It was"), strings.Index(again, "Card 2 of 52"); reveal < 0 || claim < reveal {
		t.Errorf("got:\n%s", again)
	}
	h.WantOneLiveMessage()
}

func TestALobbyIsEditedHoweverItIsJoined(t *testing.T) {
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
		if now, _, _ := h.Discord.Newest(h.Channel, func(m bottest.Message) bool { return m.ID == lobby.ID }); bottest.IsLive(now) {
			t.Fatal("the lobby still has its buttons")
		}
	}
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
