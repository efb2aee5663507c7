package bot

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/app"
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
	h := newHarness(t)
	h.refused = []int{200000}
	ana, ben := h.user("Ana"), h.user("Scoundrel")
	h.table("", ana, ben)
	h.discord.Filter("Scoundrel")
	h.want(h.press(ben, "1 Low"), "Seat 2 bids **1 Low**", "@Ana, your move", "[Liar!]")
	h.discord.Filter("bids")
	h.want(h.press(ana, "2 Low"), "can't post the details", "pings Scoundrel", "[Liar!]")
	h.discord.Filter("It was")
	h.run(ana, "/shuffle solo decider")
	h.want(h.press(ana, "Red"), "Card 2 of", "[Red]")
}

func TestARefusedAnswerIsFollowedByAPlainerOne(t *testing.T) {
	h := newHarness(t)
	h.refused = []int{200000}
	ana, ben := h.user("Ana"), h.user("Ben")
	h.table("", ana, ben)
	h.discord.Filter("hand.png")
	h.want(h.press(ana, "My hand"), "only Ana", "Your hand", "!.png")
	h.discord.Filter("ranked games")
	h.want(h.run(ana, "/liarscard stats"), "only Ana", "wouldn't take my answer")
}

func TestSendingThatIsOffForNowIsTriedAgain(t *testing.T) {
	for _, code := range []int{40003, 40004, 40006} {
		h := newHarness(t, func(h *harness, _ *fakediscord.Options) { h.world.Pace.Rest = time.Millisecond })
		h.refused = []int{code}
		h.discord.Fail(fakediscord.Fault{Route: "/users/", Times: 4, Refusal: fakediscord.Refusal{Status: http.StatusForbidden, Code: code}})
		h.want(h.run(h.user("Ana"), "/shuffle draw"), "!DM")
		h.want(h.pass(10*time.Second), "DM to Ana")
	}
}

func TestADMThatFailsForANewReasonIsLogged(t *testing.T) {
	h := newHarness(t)
	h.refused = []int{59999}
	h.discord.Fail(fakediscord.Fault{Route: "/users/", Times: 1, Refusal: fakediscord.Refusal{Status: http.StatusBadRequest, Code: 59999, Why: "Something new"}})
	h.want(h.run(h.user("Ana"), "/shuffle draw"), "can't DM you")
	h.want(h.log.String(), "59999: Something new")
}

func TestNoTimeRunsDuringABan(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	h.table("timer:1m", ana, ben)
	h.pass(40 * time.Second)
	h.discord.Fail(fakediscord.Fault{Times: 1, Refusal: fakediscord.BanPage})
	h.run(ana, "/liarsbot help")
	for range 30 {
		last := h.world.Now()
		h.elapsed.Add(int64(time.Second))
		h.bot.Shards()[0].CheckClock(last)
		h.ring("a second later")
	}
	h.want(h.run(ben, "/liarscard bid 1 low")+fmt.Sprint(h.files("guilds")), "!timed_out", "!1 Low")
}

func TestAnInternalErrorIsLoggedAndApologisedFor(t *testing.T) {
	h := newHarness(t, func(h *harness, _ *fakediscord.Options) {
		h.world.Games = []command.Group{{Description: app.Games[0].Description, Routes: []command.Route{{Command: "start", Run: func(r *command.Request) error {
			return r.AnswerWithMove(r.Tables.Open(r.Request, game.Terms{}, app.Games[0].Empty(), func(*table.Tx) error { return errors.New("a fault") }))
		}}}}}
	})
	h.want(h.run(h.user("Ana"), "/liarscard start"), "Something went wrong", "!a fault")
	h.want(h.log.String(), "ERROR", "a fault")
}

func TestForgetSaysWhatItCouldNotErase(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	h.table("", ana, ben)
	h.put("guilds/"+h.guild+"/preferences.json", "{")
	h.run(ana, "/liarsbot forget")
	h.want(h.press(ana, "Erase my records"), "I did what I could", "preferences.json", "Ben wins", "!nothing was changed")
}

func TestAMendedFileLeavesAChannelOneTable(t *testing.T) {
	h := newHarness(t)
	bob, gabriel, alice := h.trio()
	h.table("", bob, gabriel)
	h.stop()
	games := h.files("guilds/" + h.guild + "/games")
	for name := range games {
		h.put(name, "{")
	}
	h.start()
	h.table("", gabriel, alice)
	h.stop()
	for name, content := range games {
		h.put(name, content)
	}
	h.want(h.restart(0)+h.pass(10*time.Second), "Liar's Card (Bob and Gabriel) is stopped")
	h.want(h.run(alice, "/liarscard bid 1 low"), "Alice bids")
}

func TestOptionsPastTheirLimitsAreRefused(t *testing.T) {
	o := newOffline(t, testWorld(storage.On(disktest.New())))
	for want, in := range map[string]chat.Interaction{
		"1 to 52": typed("shuffle draw", "cards", "53"), "A Shuffle is": typed("shuffle solo", "role", "liar", "cards", "-1"),
		"1 to 100": typed("liarscard start", "decks", "101"), "seats 20": typed("liarscard start", "computers", "1000000000"),
	} {
		if reply, _ := o.do(1, in); !strings.Contains(reply.Content, want) || o.Tables.Count() > 0 {
			t.Errorf("%v: %s", in.Options, reply.Content)
		}
	}
}

func TestAJoinThatRacesTheDealLeavesNoLobbyButtons(t *testing.T) {
	h := newHarness(t)
	bob, gabriel, alice := h.trio()
	for i := range 20 {
		h.channel = h.addChannel("games")
		h.run(bob, "/liarscard start")
		h.press(gabriel, "Join")
		lobby := h.live()
		join, _ := labelled(lobby, "Join")
		in, err := h.discord.Click(alice, lobby, join.ID)
		time.Sleep(time.Duration(i) * 20 * time.Microsecond)
		h.pressOn(bob, lobby, "Deal")
		h.settle(in, err)
		if now, _, _ := h.discord.Newest(h.channel, func(m message) bool { return m.ID == lobby.ID }); isLive(now) {
			t.Fatal("the lobby still has its buttons")
		}
	}
}

func TestAGameWhosePlaceHasGoneUnheardIsClosed(t *testing.T) {
	h := newHarness(t)
	h.refused = []int{10003}
	h.run(h.user("Ana"), "/shuffle solo decider")
	h.discord.DeleteChannel(h.channel, false)
	h.pass(49 * time.Hour)
	if h.bot.Shards()[0].Sweep(t.Context()); h.openGames() != 0 {
		t.Error("it is still open")
	}
}
