package shuffle_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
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

	// Ana drew on 1 March, so the midnight that ends that day has no nudge.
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

	wantNextDaysNudges := func(player string, timesInUTC ...string) {
		t.Helper()
		times, nudge := h.Nudges(time.UTC, 24*time.Hour)
		wantNudges(t, times, timesInUTC...)
		h.Want(nudge, "pings "+player)
	}
	h.Pass(9 * time.Hour)
	wantNextDaysNudges("Ana", "Mar 2 01:00")

	// The turn reaches Ben an hour after his time, on a day when he has not moved.
	h.Press(ana, "Draw")
	wantNextDaysNudges("Ben", "Mar 2 22:00", "Mar 3 20:00")

	// Ben changes seats in the rematch, and is still nudged at his own time.
	h.Press(ben, "Red")
	h.Press(ana, "Rematch")
	h.Press(ben, "Join")
	wantNextDaysNudges("Ben", "Mar 4 20:00")
}

func TestPlayersWhoMoveWhenNudgedGetACardADay(t *testing.T) {
	t.Parallel()
	for name, rituals := range map[string]struct{ liar, decider string }{
		"Madrid and Los Angeles": {"9am zone:Madrid", "8pm zone:Los Angeles"},
		"one ritual":             {"9am zone:Madrid", ""},
		"across the date line":   {"midnight zone:Auckland", "23:30 zone:Honolulu"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := bottest.New(t)
			ana, ben := h.User("Ana"), h.User("Ben")
			// The clocks change in Los Angeles on 14 March, in Madrid on 28 March, and in Auckland on 4 April.
			h.GoTo(time.Date(2027, time.March, 10, 8, 0, 0, 0, time.UTC))
			h.Run(ana, "/shuffle draw decider:Ben cards:30")
			h.Run(ana, "/shuffle ritual time:"+rituals.liar)
			if rituals.decider != "" {
				h.Run(ben, "/shuffle ritual time:"+rituals.decider)
			}

			const step = 30 * time.Minute
			for range 30 * 24 * time.Hour / step {
				_, nudge := h.Nudges(time.UTC, step)
				if strings.Contains(nudge, "pings Ana") {
					h.Press(ana, "Draw")
				}
				if strings.Contains(nudge, "pings Ben") {
					h.Press(ben, "Red")
				}
			}
			h.Want(h.Transcript.String(), "It took 29 days to shuffle 30 cards")
		})
	}
}

func TestTheStreakOutlastsARematchAndANewGame(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/shuffle draw cards:2")
	h.Run(ana, "/shuffle ritual 9 zone:Madrid")
	h.Press(ben, "Red")
	h.Pass(24 * time.Hour)
	h.Press(ana, "Draw")
	h.Press(ben, "Red")

	h.Press(ana, "Rematch")
	h.Press(ben, "Join")
	h.Want(h.Pass(24*time.Hour), "Streak: 2 days")
	for range 2 {
		h.Press(ben, "Draw")
		h.Press(ana, "Red")
	}

	h.Restart(24 * time.Hour)
	h.Run(ana, "/shuffle draw")
	h.Want(h.Run(ana, "/shuffle ritual 9am"), "`Europe/Madrid`", "Streak: 4 days")

	// A day without a move ends the streak.
	h.Want(h.Pass(48*time.Hour), "No streak yet")
}

func TestForgetErasesTheZoneAndTheStreak(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	h.Run(ana, "/shuffle draw")
	h.Run(ana, "/shuffle ritual 9 zone:Madrid")
	h.Run(ana, "/liarsbot forget")
	h.Press(ana, "Erase my records")

	h.Advance(24 * time.Hour)
	h.Run(ana, "/shuffle draw")
	h.Want(h.Run(ana, "/shuffle ritual 9"), "`UTC`", "Streak: 1 day.")
}

func TestAPlayerWhoIsKeptWaitingHearsOfItAtTheirOwnTime(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.Enter(h.Discord.AddPrivateChannel(fakediscord.FriendsDM, "friends"))
	ana, ben := h.Installer(), h.User("Ben")
	madrid := bottest.Zone(t, "Europe/Madrid")
	h.Run(ana, "/shuffle draw")
	h.Run(ana, "/shuffle ritual 9am zone:Madrid")

	times, nudge := h.Nudges(madrid, 24*time.Hour)
	wantNudges(t, times, "Mar 2 09:00")
	h.Want(nudge, "DM to Ana", "Nobody has guessed", "!can't reach", "!· the Decider")

	h.Press(ben, "Red")
	h.Press(ana, "Draw")
	times, nudge = h.Nudges(madrid, 24*time.Hour)
	wantNudges(t, times, "Mar 3 09:00")
	h.Want(nudge, "DM to Ana", "Ben, whom I can't reach")
}
