package bot

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/app"
	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/internal/disk/disktest"
	"liarsbot/storage"
)

// These tests are of games that could stall, and answers that could be false.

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

func TestARefusedAnswerIsFollowedByAPlainerOne(t *testing.T) {
	h := bottest.New(t)
	h.ExpectedRefusals = []int{200000}
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	h.Discord.Filter("hand.png")
	h.Want(h.Press(ana, "My hand"), "only Ana", "Your hand", "!.png")
	h.Discord.Filter("ranked games")
	h.Want(h.Run(ana, "/liarscard stats"), "only Ana", "wouldn't take my answer")
}

func TestSendingThatIsOffForNowIsTriedAgain(t *testing.T) {
	for _, code := range []int{40003, 40004, 40006} {
		h := bottest.New(t, func(h *bottest.Harness, _ *fakediscord.Options) { h.World.Pace.Rest = time.Millisecond })
		h.ExpectedRefusals = []int{code}
		h.Discord.Fail(fakediscord.Fault{Route: "/users/", Times: 4, Refusal: fakediscord.Refusal{Status: http.StatusForbidden, Code: code}})
		h.Want(h.Run(h.User("Ana"), "/shuffle draw"), "!DM")
		h.Want(h.Pass(10*time.Second), "DM to Ana")
	}
}

func TestADMThatFailsForANewReasonIsLogged(t *testing.T) {
	h := bottest.New(t)
	h.ExpectedRefusals = []int{59999}
	h.Discord.Fail(fakediscord.Fault{Route: "/users/", Times: 1, Refusal: fakediscord.Refusal{Status: http.StatusBadRequest, Code: 59999, Why: "Something new"}})
	h.Want(h.Run(h.User("Ana"), "/shuffle draw"), "can't DM you")
	h.Want(h.Log.String(), "59999: Something new")
}

func TestNoTimeRunsDuringABan(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("timer:1m", ana, ben)
	h.Pass(40 * time.Second)
	h.Discord.Fail(fakediscord.Fault{Times: 1, Refusal: fakediscord.BanPage})
	h.Run(ana, "/liarsbot help")
	for range 30 {
		last := h.World.Now()
		h.Advance(time.Second)
		h.Bot.Shards()[0].CheckClock(last)
		h.WakeDue("a second later")
	}
	h.Want(h.Run(ben, "/liarscard bid 1 low")+fmt.Sprint(h.Files("guilds")), "!timed_out", "!1 Low")
}

func TestAnInternalErrorIsLoggedAndApologisedFor(t *testing.T) {
	h := bottest.New(t, func(h *bottest.Harness, _ *fakediscord.Options) {
		h.World.Games = []command.Group{{Description: app.Games[0].Description, Routes: []command.Route{{Command: "start", Run: func(r *command.Request) error {
			return r.AnswerWithMove(r.Tables.Open(r.Request, game.Terms{}, app.Games[0].Empty(), func(*table.Tx) error { return errors.New("a fault") }))
		}}}}}
	})
	h.Want(h.Run(h.User("Ana"), "/liarscard start"), "Something went wrong", "!a fault")
	h.Want(h.Log.String(), "ERROR", "a fault")
}

func TestForgetSaysWhatItCouldNotErase(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	h.Put("guilds/"+h.Guild+"/preferences.json", "{")
	h.Run(ana, "/liarsbot forget")
	h.Want(h.Press(ana, "Erase my records"), "I did what I could", "preferences.json", "Ben wins", "!nothing was changed")
}

func TestAMendedFileLeavesAChannelOneTable(t *testing.T) {
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	h.Table("", bob, gabriel)
	h.Stop()
	games := h.Files("guilds/" + h.Guild + "/games")
	for name := range games {
		h.Put(name, "{")
	}
	h.Start()
	h.Table("", gabriel, alice)
	h.Stop()
	for name, content := range games {
		h.Put(name, content)
	}
	h.Want(h.Restart(0)+h.Pass(10*time.Second), "Liar's Card (Bob and Gabriel) is stopped")
	h.Want(h.Run(alice, "/liarscard bid 1 low"), "Alice bids")
}

func TestOptionsPastTheirLimitsAreRefused(t *testing.T) {
	o := bottest.NewOffline(t, bottest.OfflineWorld(storage.On(disktest.New())))
	for want, in := range map[string]chat.Interaction{
		"1 to 52": bottest.Typed("shuffle draw", "cards", "53"), "A Shuffle is": bottest.Typed("shuffle solo", "role", "liar", "cards", "-1"),
		"1 to 100": bottest.Typed("liarscard start", "decks", "101"), "seats 20": bottest.Typed("liarscard start", "computers", "1000000000"),
	} {
		if reply, _ := o.Do(1, in); !strings.Contains(reply.Content, want) || o.Tables.Count() > 0 {
			t.Errorf("%v: %s", in.Options, reply.Content)
		}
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

func TestAGameWhosePlaceHasGoneUnheardIsClosed(t *testing.T) {
	h := bottest.New(t)
	h.ExpectedRefusals = []int{10003}
	h.Run(h.User("Ana"), "/shuffle solo decider")
	h.Discord.DeleteChannel(h.Channel, false)
	h.Pass(49 * time.Hour)
	if h.Bot.Shards()[0].Sweep(t.Context()); h.OpenGames() != 0 {
		t.Error("it is still open")
	}
}
