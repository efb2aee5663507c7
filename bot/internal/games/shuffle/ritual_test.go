package shuffle_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestTheRitualGoesQuietAndKeepsNoBacklog(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	newYork := bottest.Zone(t, "America/New_York")
	ana, ben := h.User("Ana"), h.User("Ben")
	h.GoTo(time.Date(2027, time.March, 12, 12, 0, 0, 0, newYork))
	h.Run(ana, "/shuffle draw cards:5")
	h.Press(ben, "Red")
	h.Run(ben, "/shuffle ritual 2.30 zone:new york")

	// There are only seven nudges in twelve days. New York's clocks skip 02:30 on 14 March 2027.
	times, lastNudge := h.Nudges(newYork, 12*24*time.Hour)
	wantNudges(t, times,
		"Mar 13 02:30", "Mar 14 03:30", "Mar 15 02:30", "Mar 16 02:30", "Mar 17 02:30", "Mar 18 02:30", "Mar 19 02:30")
	h.Want(lastNudge, "keep quiet", "[Draw]")

	// A move restarts the ritual. The bot is then down for weeks, and comes back before that day's nudge is due.
	h.Press(ana, "Draw")
	beforeNudge := time.Date(2027, time.April, 10, 1, 0, 0, 0, newYork)
	h.Want(h.Restart(beforeNudge.Sub(h.World.Now())), "!🕯️")

	// The bot is down again when that nudge falls due, and sends the nudge once when it comes back.
	afterDowntime := h.Restart(2 * time.Hour)
	h.Want(afterDowntime, "pings Ben", "No streak yet", "will run out on April 13")
	if strings.Count(afterDowntime, "🕯️") != 1 {
		t.Errorf("want one nudge after the downtime, got:\n%s", afterDowntime)
	}
	times, _ = h.Nudges(newYork, 30*time.Hour)
	wantNudges(t, times, "Apr 11 02:30")

	h.Run(ben, "/shuffle ritual OFF")
	times, _ = h.Nudges(newYork, 48*time.Hour)
	wantNudges(t, times)
}

// wantNudges checks that nudges came at exactly the wanted times.
func wantNudges(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("nudges came at %q, want %q", got, want)
	}
}

func TestAMidnightRitualIsForTheDayThatEnds(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/shuffle draw")
	h.Press(ben, "Red")
	h.Run(ana, "/shuffle ritual midnight")

	// A card was guessed on 1 March, so the midnight that ends that day has no nudge.
	times, _ := h.Nudges(time.UTC, 61*time.Hour)
	wantNudges(t, times, "Mar 3 00:00", "Mar 4 00:00")

	// A midnight nudge that is more than an hour late is dropped.
	h.Want(h.Restart(25*time.Hour), "!🕯️")
}

func TestEachPlayerHasARitualWhichARematchKeeps(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/shuffle draw cards:2")
	h.Press(ben, "Red")
	h.Run(ana, "/shuffle ritual 9 zone:Tokyo")
	tenInTokyo := bottest.Epoch.Add(13 * time.Hour)
	h.Want(h.Run(ana, "/shuffle ritual 10am"), "Asia/Tokyo", fmt.Sprintf("<t:%d:f>", tenInTokyo.Unix()))
	h.Run(ben, "/shuffle ritual 20")

	wantNextDaysNudge := func(timeInUTC, player string) {
		t.Helper()
		times, nudge := h.Nudges(time.UTC, 24*time.Hour)
		wantNudges(t, times, timeInUTC)
		h.Want(nudge, "pings "+player)
	}
	h.Pass(9 * time.Hour)
	wantNextDaysNudge("Mar 2 01:00", "Ana")
	h.Press(ana, "Draw")
	wantNextDaysNudge("Mar 3 20:00", "Ben")

	// Ben changes seats in the rematch, and is still nudged at his own time.
	h.Press(ben, "Red")
	h.Press(ana, "Rematch")
	h.Press(ben, "Join")
	wantNextDaysNudge("Mar 4 20:00", "Ben")
}
