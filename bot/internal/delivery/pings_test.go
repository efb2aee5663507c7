package delivery_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestOnePersonCanPingAnotherThreeTimesInTenMinutes(t *testing.T) {
	t.Parallel()
	waysToPester := map[string]func(h *bottest.Harness, troll bottest.User) string{
		"reposts": func(h *bottest.Harness, troll bottest.User) string { return h.Run(troll, "/liarscard table") },
		"challenges": func(h *bottest.Harness, troll bottest.User) string {
			return h.Run(troll, "/shuffle draw decider:Ben") + h.Run(troll, "/shuffle stop")
		},
		"a challenge reposted": func(h *bottest.Harness, troll bottest.User) string {
			return h.Run(troll, "/shuffle draw decider:Ben") + h.Run(troll, "/shuffle table")
		},
	}
	for name, pester := range waysToPester {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := bottest.New(t)
			ana, ben, troll := h.User("Ana"), h.User("Ben"), h.User("Troll")
			h.Table("timer:off", ana, ben)

			got := ""
			for range 10 {
				got += pester(h, troll) + h.Pass(time.Minute-time.Second)
			}
			if n := strings.Count(got, "pings Ben"); n != 3 {
				t.Errorf("Ben was pinged %d times", n)
			}

			h.Pass(time.Minute)
			h.Want(pester(h, troll), "pings Ben")

			// A ping that tells a player of their turn is never held back.
			bidders := []bottest.User{ben, ana}
			for i := range 8 {
				h.Want(h.Run(bidders[i%2], fmt.Sprintf("/liarscard bid %d low", i+1)), "pings")
			}
		})
	}
}
