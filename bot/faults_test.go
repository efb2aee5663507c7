package bot

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"liarsbot/bot/internal/fakediscord"
	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
)

func isChannelPost(c fakediscord.Call) bool { return c.Route == "/channels/{channel_id}/messages" }

func isFollowUp(c fakediscord.Call) bool { return c.Route == "/webhooks/{webhook_id}/{webhook_token}" }

func isPost(c fakediscord.Call) bool {
	return isChannelPost(c) || isFollowUp(c) || strings.HasSuffix(c.Route, "/callback")
}

// outage makes those calls fail with a 503.
func (h *harness) outage(failing func(fakediscord.Call) bool) {
	h.discord.Intercept(func(c fakediscord.Call, w http.ResponseWriter, r *http.Request, discord http.Handler) {
		if failing(c) {
			http.Error(w, "no healthy upstream for "+r.URL.Path, http.StatusServiceUnavailable)
		} else {
			discord.ServeHTTP(w, r)
		}
	})
}

// dropAnswer lets Discord act on a request, and loses its answer.
func dropAnswer(r *http.Request, discord http.Handler) {
	discord.ServeHTTP(httptest.NewRecorder(), r)
	panic(http.ErrAbortHandler)
}

func TestWhatWasSavedIsShownAfterACrash(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	h.run(ana, "/liarscard start")
	h.press(ben, "Join")
	h.outage(isPost)
	h.want(h.press(ana, "Deal"), "!dealt", "!DM to")
	for range 10 {
		h.pass(10 * time.Minute)
	}
	h.discord.Intercept(nil)
	h.want(h.crash(), "@Ben opens: 10 cards on the table.\n    -# Time runs out in 5m0s", "DM to Ana", "DM to Ben")
	h.pass(time.Minute)
	if again := h.crash(); again != "" {
		t.Errorf("a later crash repeated:\n%s", again)
	}
}

func TestRepeatsAfterACrashKeepTheirOrder(t *testing.T) {
	h := newHarness(t)
	ana := h.user("Ana")
	h.run(ana, "/shuffle solo decider")
	// The reveal goes as the answer, and the next claim as a post with a nonce.
	h.outage(isFollowUp)
	h.press(ana, "Red")
	h.discord.Intercept(nil)
	again := h.crash()
	if reveal, claim := strings.Index(again, "It was"), strings.Index(again, "Card 2 of 52"); reveal < 0 || claim < reveal {
		t.Errorf("got:\n%s", again)
	}
	h.wantOneLiveMessage()
}

func TestRetriedPostsAndDMsArriveOnce(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	var posts atomic.Int32
	h.discord.Intercept(func(c fakediscord.Call, w http.ResponseWriter, r *http.Request, discord http.Handler) {
		if isChannelPost(c) && posts.Add(1) <= 2 {
			dropAnswer(r, discord)
		}
		discord.ServeHTTP(w, r)
	})
	got := h.table("", ana, ben)
	posts.Store(0)
	if got += h.pass(4 * time.Minute); strings.Count(got, "DM to") != 2 || strings.Count(got, "⏳") != 1 || posts.Load() != 3 {
		t.Errorf("after %d posts:\n%s", posts.Load(), got)
	}
}

func TestASlowDMDelaysNothing(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	h.run(ana, "/liarscard start")
	h.press(ben, "Join")
	release := make(chan struct{})
	h.discord.Intercept(func(c fakediscord.Call, w http.ResponseWriter, r *http.Request, discord http.Handler) {
		if c.Route == "/users/@me/channels" {
			<-release
		}
		discord.ServeHTTP(w, r)
	})
	for i, label := range []string{"Deal", "1 Low"} {
		c, _ := labelled(h.live(), label)
		_, err := h.discord.Click([]user{ana, ben}[i], h.live(), c.ID)
		h.must(err)
		h.await("the next move", func() bool { return h.offers([]string{"1 Low", "Liar!"}[i]) })
	}
	h.want(h.transcribe("with the DMs stuck"), "Ben bids", "!DM to")
	close(release)
	if got := h.ring("once they are free"); strings.Count(got, "DM to") != 2 {
		t.Errorf("got:\n%s", got)
	}
}

func TestALateAnswerIsDeferredInPrivate(t *testing.T) {
	h := newHarness(t, func(h *harness, opts *fakediscord.Options) {
		opts.Now = time.Now
		h.world.Shuffle = func(deck cards.Pile, _ proof.Seed) cards.Pile {
			time.Sleep(3100 * time.Millisecond)
			return deck
		}
	})
	h.want(h.run(h.user("Ana"), "/shuffle draw"), "only Ana\n", "!thinking", "#games\n    **Liar's Shuffle**", "DM to Ana")
}

func TestAPanicCostsOneInteraction(t *testing.T) {
	var broken atomic.Bool
	h := newHarness(t, func(h *harness, _ *fakediscord.Options) {
		h.world.Shuffle = func(deck cards.Pile, _ proof.Seed) cards.Pile {
			if broken.Swap(false) {
				panic("a fault")
			}
			return deck
		}
	})
	ana, ben := h.user("Ana"), h.user("Ben")
	broken.Store(true)
	h.want(h.table("", ana, ben), "only Ana", "Something went wrong")
	h.want(h.log.String(), "panic: a fault", "table.(*Tx).Shuffle")
	h.want(h.press(ana, "Deal"), "Ana dealt")
}

func TestUnknownControlsAreAnswered(t *testing.T) {
	h := newHarness(t)
	ana := h.user("Ana")
	h.run(ana, "/liarscard start")
	game := strings.Split(h.live().Controls()[0].ID, "/")[1]
	for _, control := range []string{"poker/1/0/fold/", "liarscard/" + game + "/0/bid/many", "shuffle/" + game + "/0/guess/red", "liarscard/" + game + "/0/review/", "x"} {
		m := h.live()
		m.Components = []fakediscord.Component{{Components: []fakediscord.Component{{Type: fakediscord.Button, ID: control, Label: "?"}}}}
		h.want(h.pressOn(ana, m, "?"), "only Ana", "!went wrong")
	}
}

func TestTimersAreExtendedByDowntime(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	h.table("", ana, ben)
	h.pass(time.Minute)
	h.want(h.restart(time.Hour), "!#games")
	h.pass(time.Minute)

	// The gateway alone is down, for a day.
	h.outage(func(c fakediscord.Call) bool { return c.Route == "/gateway/bot" })
	h.discord.Disconnect(4009)
	h.await("the bot to notice", func() bool { return !h.bot.Healthy() })
	h.bot.Shards()[0].Tables.Clock.Disconnected(0) // waits for the bot's own call
	h.want(h.pass(24*time.Hour), "!#games")
	h.discord.Intercept(nil)
	h.await("the bot to return", h.bot.Healthy)

	h.want(h.pass(119*time.Second), "!#games")
	h.want(h.pass(32*time.Second), "you have ")
	h.want(h.pass(time.Minute), "Ben ran out of time")
}

func TestAFullDiskRefusesTheMove(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	h.table("", ana, ben)
	h.pass(4 * time.Minute)
	h.disk.FailWhen(func(int) bool { return true })
	h.want(h.press(ben, "3 Low"), "only Ben", "the move was not made", "guilds/"+h.guild+"/games/", "!bids")
	h.want(h.run(ana, "/shuffle draw"), "the move was not made", "!DM to")
	h.pass(time.Hour)
	h.disk.FailWhen(nil)
	h.want(h.pass(time.Minute), "!ran out")
	h.want(h.press(ben, "1 Low"), "Ben bids **1 Low**")
}

func TestDamageTakesOnlyItsOwnGameOrServer(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	var channels []*fakediscord.Channel
	for range 4 {
		h.channel = h.addChannel("games")
		channels = append(channels, h.channel)
		h.table("", ana, ben)
	}
	h.stop()
	games := h.files("guilds")
	names, tallies := slices.Sorted(maps.Keys(games)), "guilds/"+h.guild+"/tallies.json"
	damaged := map[string]string{
		names[0]: games[names[0]][:300],
		names[1]: strings.Replace(games[names[1]], `"format": 2`, `"format": 9`, 1),
		names[2]: strings.Replace(games[names[2]], `"caller": -1`, `"caller": 9`, 1),
		tallies:  `{"format": 1, "data": {"play`,
	}
	for name, content := range damaged {
		h.put(name, content)
	}
	h.start()
	h.want(h.log.String(), append(slices.Collect(maps.Keys(damaged)), "newer liarsbot")...)
	for i, name := range names[:3] {
		h.channel = channels[i]
		h.want(h.press(ben, "1 Low"), "only Ben", "I can't read `"+name)
	}
	h.want(h.run(ana, "/shuffle draw"), "I can't read `"+tallies)
	h.want(h.run(ana, "/shuffle stats"), "I can't read `"+tallies)
	h.run(ana, "/liarsbot forget")
	h.want(h.press(ana, "Erase my records"), "nothing was changed", "!leaves")
	h.channel = channels[3]
	h.want(h.run(ben, "/liarscard leave"), "Ana wins")
	h.channel = h.discord.AddChannel(h.discord.AddGuild(), "another server")
	h.want(h.run(ana, "/shuffle draw"), "Card 1 of 52")
	h.restart(24 * time.Hour)
	for name, content := range damaged {
		if after := h.files("guilds")[name]; after != content {
			t.Errorf("%s became %s", name, after)
		}
	}

	// The result has waited for the tallies to be mended.
	h.must(h.disk.Remove(tallies))
	h.pass(time.Hour)
	h.wantRecords("Ana 1/1/0/0, Ben 1/0/1/0")
}

// Every writing step of two whole games fails in turn: once on its own, and
// once as the start of a power cut.
func TestEveryDiskStepFails(t *testing.T) {
	script := []string{
		"A /liarscard start stake:7", "B /liarscard join", "A /liarscard deal", "B /liarscard bid 1 low", "A /liarscard bid 10 mid", "B /liarscard call",
		"A /shuffle draw cards:2", "B /shuffle guess red", "A /shuffle draw", "B /shuffle guess red",
	}
	play := func(t *testing.T, fails func(step int) bool, powerCut bool) (steps int) {
		h := newHarness(t, stacked("2♥ 3♥"))
		users := map[string]user{"A": h.user("Ana"), "B": h.user("Ben")}
		before := h.disk.Steps()
		h.disk.FailWhen(func(step int) bool { return fails(step - before) })
		for _, line := range script {
			got := h.run(users[line[:1]], line[2:])
			if strings.Contains(got, "the move was not made") {
				if powerCut {
					h.crash()
				}
				got = h.run(users[line[:1]], line[2:])
			}
			h.ring("the checkpoint")
			// Had an acknowledged move been lost, or a refused one kept, this one would be out of place.
			h.want(strings.NewReplacer("  only Ben\n    Done.", "", "  only Ana\n    You drew", "").Replace(got), "  #games", "!  only")
		}
		steps = h.disk.Steps() - before
		h.crash()
		h.wantRecords("Ana 1/0/1/0, Ana 1/0/1/0, Ben 1/1/0/0, Ben 1/1/0/0")
		h.want(h.run(users["A"], "/liarscard debts"), "Ana owes Ben 7 years")
		h.run(users["A"], "/liarsbot forget")
		h.press(users["A"], "Erase my records")
		h.want(fmt.Sprint(h.files("guilds")), "!"+users["A"].ID)
		if n := h.openGames(); n != 0 {
			t.Errorf("%d games are still in play", n)
		}
		return steps
	}
	steps := play(t, func(int) bool { return false }, false)
	t.Logf("%d steps", steps)
	for n := 1; n <= steps; n++ {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			t.Parallel()
			play(t, func(step int) bool { return step == n }, false)
			play(t, func(step int) bool { return step >= n }, true)
		})
	}
}
