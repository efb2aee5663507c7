package delivery_test

import (
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestOnePersonCanPingAnotherThreeTimesInTenMinutes(t *testing.T) {
	for name, pester := range map[string]func(h *bottest.Harness, troll bottest.User) string{
		"reposts": func(h *bottest.Harness, troll bottest.User) string { return h.Run(troll, "/liarscard table") },
		"challenges": func(h *bottest.Harness, troll bottest.User) string {
			return h.Run(troll, "/shuffle draw decider:Ben") + h.Run(troll, "/shuffle stop")
		},
		"a challenge reposted": func(h *bottest.Harness, troll bottest.User) string {
			return h.Run(troll, "/shuffle draw decider:Ben") + h.Run(troll, "/shuffle table")
		},
	} {
		t.Run(name, func(t *testing.T) {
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
			for i, bid := range []string{"1", "2", "3", "4", "5", "6", "7", "8"} {
				h.Want(h.Run([]bottest.User{ben, ana}[i%2], "/liarscard bid "+bid+" low"), "pings")
			}
		})
	}
}
