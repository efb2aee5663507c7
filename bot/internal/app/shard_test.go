package app_test

import (
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

func TestTimersAreExtendedByDowntime(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	h.Pass(time.Minute)
	h.Want(h.Restart(time.Hour), "!#games")
	h.Pass(time.Minute)

	// The bot keeps running, but cannot reach the gateway for a day.
	const sessionTimedOut = 4009
	h.Outage(func(c fakediscord.Call) bool { return c.Route == "/gateway/bot" })
	h.Discord.Disconnect(sessionTimedOut)
	h.Await("the bot to notice", func() bool { return !h.Bot.Healthy() })
	// The bot reports ill health just before it stops its timers. This call makes sure that they have stopped.
	h.Bot.Shards()[0].Tables.Clock.Disconnected(0)
	h.Want(h.Pass(24*time.Hour), "!#games")
	h.Discord.Intercept(nil)
	h.Await("the bot to return", h.Bot.Healthy)

	h.Want(h.Pass(119*time.Second), "!#games")
	h.Want(h.Pass(32*time.Second), "you have ")
	h.Want(h.Pass(time.Minute), "Ben ran out of time")
}

func TestADeletedChannelFreesItsPlayers(t *testing.T) {
	t.Parallel()
	for _, botIsTold := range []bool{true, false} {
		h := bottest.New(t)
		h.ExpectedRefusals = []int{bottest.UnknownChannel}
		ana, ben := h.User("Ana"), h.User("Ben")
		h.Table("", ana, ben)
		h.Run(ana, "/shuffle draw")

		h.Discord.DeleteChannel(h.Channel, botIsTold)
		if !botIsTold {
			// The bot finds out when it tries to post the timer's warning.
			h.Pass(4 * time.Minute)
		}
		h.Await("the games to close", func() bool { return h.OpenGames() == 0 })
		h.Channel = h.AddChannel("elsewhere")
		h.Want(h.Run(ana, "/liarsbot games"), "no open games")

		h.Discord.TakeCalls()
		h.Pass(time.Hour)
		if len(h.Discord.TakeCalls()) > 0 {
			t.Error("the bot is still trying")
		}
		h.WantRecords("")
	}
}
