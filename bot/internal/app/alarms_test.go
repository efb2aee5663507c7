package app_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

func TestAJumpOfTheClockIsNoPlayersTime(t *testing.T) {
	for _, jump := range []time.Duration{time.Hour, -time.Hour} {
		h := bottest.New(t)
		ana, ben := h.User("Ana"), h.User("Ben")
		h.Table("timer:1m", ana, ben)
		h.Pass(40 * time.Second)
		last := h.World.Now()
		h.Advance(jump)
		h.Bot.Shards()[0].CheckClock(last)
		h.Want(h.Pass(40*time.Second), "you have 20 seconds", "!ran out")
		h.Want(h.Pass(20*time.Second), "Ben ran out")
	}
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

func TestASilentGatewayPutsNobodyOut(t *testing.T) {
	h := bottest.New(t, func(h *bottest.Harness, _ *fakediscord.Options) { h.World.Pace.Confirm = 200 * time.Millisecond })
	h.ExpectedRefusals = []int{10062}
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("timer:1m", ana, ben)
	h.Discord.Silence()
	h.Pass(5 * time.Second)
	_, err := h.Discord.Run(ben, h.Channel, "/liarscard bid 1 low")
	h.Must(err)
	h.Want(h.Pass(35*time.Second), "you have 20 seconds")
	h.Want(h.Pass(20*time.Second), "!ran out")
	h.Await("a new connection", func() bool { return len(h.Discord.Handshakes()) == 2 && h.Bot.Healthy() })
	h.Want(h.Pass(time.Second), "you have 20 seconds", "!ran out")
	h.Want(h.Press(ben, "1 Low"), "Ben bids")
}

func TestACrowdedChannelHoldsUpNeitherAnotherServerNorAMove(t *testing.T) {
	h := bottest.New(t, func(_ *bottest.Harness, opts *fakediscord.Options) { opts.LimitWindow = 25 * time.Second })
	t.Cleanup(func() { h.Bot.Tasks.Stop(0) })
	crowded, ana := h.Channel, h.User("Ana")
	var crowd []bottest.User
	for range 80 {
		u := h.User("Sailor")
		h.Run(u, "/shuffle solo decider")
		h.Run(u, "/shuffle ritual 12:01")
		crowd = append(crowd, u)
	}
	h.Channel = h.Discord.AddChannel(h.Discord.AddGuild(), "quiet")
	h.Run(ana, "/shuffle solo decider")
	h.Run(ana, "/shuffle ritual 12:02")
	shows := func(c *fakediscord.Channel, words string) (n int) {
		h.Discord.Newest(c, func(m bottest.Message) bool { n += strings.Count(m.Content, words); return false })
		return n
	}
	for _, c := range []*fakediscord.Channel{crowded, h.Channel} {
		h.Advance(time.Minute)
		h.Bot.Shards()[0].WakeDue()
		h.Await("a nudge", func() bool { return shows(c, "today's card") > 0 })
	}
	for _, u := range crowd[:10] {
		_, err := h.Discord.Run(u, crowded, "/shuffle guess red")
		h.Must(err)
	}
	h.Await("the guesses", func() bool { return shows(crowded, "It was") == 10 })
	if n := shows(crowded, "today's card"); n > 5 {
		t.Errorf("they waited for %d nudges", n)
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
