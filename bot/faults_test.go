package bot

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
)

func TestWhatWasSavedIsShownAfterACrash(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/liarscard start")
	h.Press(ben, "Join")
	h.Outage(bottest.IsPost)
	h.Want(h.Press(ana, "Deal"), "!dealt", "!DM to")
	for range 10 {
		h.Pass(10 * time.Minute)
	}
	h.Discord.Intercept(nil)
	h.Want(h.Crash(), "@Ben opens: 10 cards on the table.\n    -# Time runs out in 5m0s", "DM to Ana", "DM to Ben")
	h.Pass(time.Minute)
	if again := h.Crash(); again != "" {
		t.Errorf("a later crash repeated:\n%s", again)
	}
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

func TestRetriedPostsAndDMsArriveOnce(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	var posts atomic.Int32
	h.Discord.Intercept(func(c fakediscord.Call, w http.ResponseWriter, r *http.Request, discord http.Handler) {
		if bottest.IsChannelPost(c) && posts.Add(1) <= 2 {
			bottest.DropAnswer(r, discord)
		}
		discord.ServeHTTP(w, r)
	})
	got := h.Table("", ana, ben)
	posts.Store(0)
	if got += h.Pass(4 * time.Minute); strings.Count(got, "DM to") != 2 || strings.Count(got, "⏳") != 1 || posts.Load() != 3 {
		t.Errorf("after %d posts:\n%s", posts.Load(), got)
	}
}

func TestASlowDMDelaysNothing(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/liarscard start")
	h.Press(ben, "Join")
	release := make(chan struct{})
	h.Discord.Intercept(func(c fakediscord.Call, w http.ResponseWriter, r *http.Request, discord http.Handler) {
		if c.Route == "/users/@me/channels" {
			<-release
		}
		discord.ServeHTTP(w, r)
	})
	for i, label := range []string{"Deal", "1 Low"} {
		c, _ := bottest.Labelled(h.Live(), label)
		_, err := h.Discord.Click([]bottest.User{ana, ben}[i], h.Live(), c.ID)
		h.Must(err)
		h.Await("the next move", func() bool { return h.Offers([]string{"1 Low", "Liar!"}[i]) })
	}
	h.Want(h.Transcribe("with the DMs stuck"), "Ben bids", "!DM to")
	close(release)
	if got := h.WakeDue("once they are free"); strings.Count(got, "DM to") != 2 {
		t.Errorf("got:\n%s", got)
	}
}

func TestALateAnswerIsDeferredInPrivate(t *testing.T) {
	h := bottest.New(t, func(h *bottest.Harness, opts *fakediscord.Options) {
		opts.Now = time.Now
		h.World.Shuffle = func(deck cards.Pile, _ proof.Seed) cards.Pile {
			time.Sleep(3100 * time.Millisecond)
			return deck
		}
	})
	h.Want(h.Run(h.User("Ana"), "/shuffle draw"), "only Ana\n", "!thinking", "#games\n    **Liar's Shuffle**", "DM to Ana")
}

func TestAPanicCostsOneInteraction(t *testing.T) {
	var broken atomic.Bool
	h := bottest.New(t, func(h *bottest.Harness, _ *fakediscord.Options) {
		h.World.Shuffle = func(deck cards.Pile, _ proof.Seed) cards.Pile {
			if broken.Swap(false) {
				panic("a fault")
			}
			return deck
		}
	})
	ana, ben := h.User("Ana"), h.User("Ben")
	broken.Store(true)
	h.Want(h.Table("", ana, ben), "only Ana", "Something went wrong")
	h.Want(h.Log.String(), "panic: a fault", "table.(*Tx).Shuffle")
	h.Want(h.Press(ana, "Deal"), "Ana dealt")
}

func TestUnknownControlsAreAnswered(t *testing.T) {
	h := bottest.New(t)
	ana := h.User("Ana")
	h.Run(ana, "/liarscard start")
	game := strings.Split(h.Live().Controls()[0].ID, "/")[1]
	for _, control := range []string{"poker/1/0/fold/", "liarscard/" + game + "/0/bid/many", "shuffle/" + game + "/0/guess/red", "liarscard/" + game + "/0/review/", "x"} {
		m := h.Live()
		m.Components = []fakediscord.Component{{Components: []fakediscord.Component{{Type: fakediscord.Button, ID: control, Label: "?"}}}}
		h.Want(h.PressOn(ana, m, "?"), "only Ana", "!went wrong")
	}
}

func TestTimersAreExtendedByDowntime(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	h.Pass(time.Minute)
	h.Want(h.Restart(time.Hour), "!#games")
	h.Pass(time.Minute)

	// The gateway alone is down, for a day.
	h.Outage(func(c fakediscord.Call) bool { return c.Route == "/gateway/bot" })
	h.Discord.Disconnect(4009)
	h.Await("the bot to notice", func() bool { return !h.Bot.Healthy() })
	h.Bot.Shards()[0].Tables.Clock.Disconnected(0) // waits for the bot's own call
	h.Want(h.Pass(24*time.Hour), "!#games")
	h.Discord.Intercept(nil)
	h.Await("the bot to return", h.Bot.Healthy)

	h.Want(h.Pass(119*time.Second), "!#games")
	h.Want(h.Pass(32*time.Second), "you have ")
	h.Want(h.Pass(time.Minute), "Ben ran out of time")
}

func TestAFullDiskRefusesTheMove(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	h.Pass(4 * time.Minute)
	h.Disk.FailWhen(func(int) bool { return true })
	h.Want(h.Press(ben, "3 Low"), "only Ben", "the move was not made", "guilds/"+h.Guild+"/games/", "!bids")
	h.Want(h.Run(ana, "/shuffle draw"), "the move was not made", "!DM to")
	h.Pass(time.Hour)
	h.Disk.FailWhen(nil)
	h.Want(h.Pass(time.Minute), "!ran out")
	h.Want(h.Press(ben, "1 Low"), "Ben bids **1 Low**")
}

func TestDamageTakesOnlyItsOwnGameOrServer(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	var channels []*fakediscord.Channel
	for range 4 {
		h.Channel = h.AddChannel("games")
		channels = append(channels, h.Channel)
		h.Table("", ana, ben)
	}
	h.Stop()
	games := h.Files("guilds")
	names, tallies := slices.Sorted(maps.Keys(games)), "guilds/"+h.Guild+"/tallies.json"
	damaged := map[string]string{
		names[0]: games[names[0]][:300],
		names[1]: strings.Replace(games[names[1]], `"format": 2`, `"format": 9`, 1),
		names[2]: strings.Replace(games[names[2]], `"caller": -1`, `"caller": 9`, 1),
		tallies:  `{"format": 1, "data": {"play`,
	}
	for name, content := range damaged {
		h.Put(name, content)
	}
	h.Start()
	h.Want(h.Log.String(), append(slices.Collect(maps.Keys(damaged)), "newer liarsbot")...)
	for i, name := range names[:3] {
		h.Channel = channels[i]
		h.Want(h.Press(ben, "1 Low"), "only Ben", "I can't read `"+name)
	}
	h.Want(h.Run(ana, "/shuffle draw"), "I can't read `"+tallies)
	h.Want(h.Run(ana, "/shuffle stats"), "I can't read `"+tallies)
	h.Run(ana, "/liarsbot forget")
	h.Want(h.Press(ana, "Erase my records"), "nothing was changed", "!leaves")
	h.Channel = channels[3]
	h.Want(h.Run(ben, "/liarscard leave"), "Ana wins")
	h.Channel = h.Discord.AddChannel(h.Discord.AddGuild(), "another server")
	h.Want(h.Run(ana, "/shuffle draw"), "Card 1 of 52")
	h.Restart(24 * time.Hour)
	for name, content := range damaged {
		if after := h.Files("guilds")[name]; after != content {
			t.Errorf("%s became %s", name, after)
		}
	}

	// The result has waited for the tallies to be mended.
	h.Must(h.Disk.Remove(tallies))
	h.Pass(time.Hour)
	h.WantRecords("Ana 1/1/0/0, Ben 1/0/1/0")
}

// Every writing step of two whole games fails in turn: once on its own, and
// once as the start of a power cut.
func TestEveryDiskStepFails(t *testing.T) {
	script := []string{
		"A /liarscard start stake:7", "B /liarscard join", "A /liarscard deal", "B /liarscard bid 1 low", "A /liarscard bid 10 mid", "B /liarscard call",
		"A /shuffle draw cards:2", "B /shuffle guess red", "A /shuffle draw", "B /shuffle guess red",
	}
	play := func(t *testing.T, fails func(step int) bool, powerCut bool) (steps int) {
		h := bottest.New(t, bottest.Stacked("2♥ 3♥"))
		users := map[string]bottest.User{"A": h.User("Ana"), "B": h.User("Ben")}
		before := h.Disk.Steps()
		h.Disk.FailWhen(func(step int) bool { return fails(step - before) })
		for _, line := range script {
			got := h.Run(users[line[:1]], line[2:])
			if strings.Contains(got, "the move was not made") {
				if powerCut {
					h.Crash()
				}
				got = h.Run(users[line[:1]], line[2:])
			}
			h.WakeDue("the checkpoint")
			// Had an acknowledged move been lost, or a refused one kept, this one would be out of place.
			h.Want(strings.NewReplacer("  only Ben\n    Done.", "", "  only Ana\n    You drew", "").Replace(got), "  #games", "!  only")
		}
		steps = h.Disk.Steps() - before
		h.Crash()
		h.WantRecords("Ana 1/0/1/0, Ana 1/0/1/0, Ben 1/1/0/0, Ben 1/1/0/0")
		h.Want(h.Run(users["A"], "/liarscard debts"), "Ana owes Ben 7 years")
		h.Run(users["A"], "/liarsbot forget")
		h.Press(users["A"], "Erase my records")
		h.Want(fmt.Sprint(h.Files("guilds")), "!"+users["A"].ID)
		if n := h.OpenGames(); n != 0 {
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
