package bot

import (
	"context"
	"strings"
	"testing"
	"time"
)

func TestTakingTheDecidersSeat(t *testing.T) {
	h := newHarness(t, stacked("7♦"))
	ana, ben, cleo, dev := h.user("Ana"), h.user("Ben"), h.user("Cleo"), h.user("Dev")
	h.want(h.run(ana, "/shuffle draw decider:Ana"), "must be another person")
	h.want(h.run(ana, "/shuffle draw decider:Ben cards:2"), "pings Ben", "**BLACK**", "!DM to Ben",
		"You drew 7♦, the seven of diamonds. Convince Ben it is **BLACK**. This is a lie.")
	h.want(h.press(cleo, "Red"), "only Cleo", "has its two players")
	h.want(h.press(ben, "My card"), "only Ben", "!7♦")
	h.want(h.press(ana, "Red"), "only the Decider guesses")
	h.want(h.run(ana, "/shuffle draw"), "still waiting for its guess")

	h.run(cleo, "/shuffle draw")
	h.want(h.run(ben, "/shuffle guess red"), "Ben saw through Ana's lie", "@Ana, draw")
	h.want(h.press(ben, "Red"), "already in a Shuffle here")
	h.want(h.run(ben, "/shuffle card"), "hold no card")
	h.want(h.run(ben, "/shuffle draw"), "Only the Liar draws")
	h.want(h.run(ana, "/shuffle draw cards:9"), "yours has begun")
	h.run(dev, "/shuffle draw")
	h.want(h.run(h.user("Eve"), "/shuffle guess red"), "Several Liars")
	h.want(h.run(ben, "/shuffle table"), "Success 1 · Failure 0 · 1 card left", "@Ana, draw")
}

func TestARestartBetweenADrawAndALateGuess(t *testing.T) {
	h := newHarness(t, stacked("7♦"))
	ana, ben := h.user("Ana"), h.user("Ben")
	h.run(ana, "/shuffle draw")
	if got := h.restart(3 * 24 * time.Hour); got != "" {
		t.Errorf("the restart said:\n%s", got)
	}
	h.want(h.press(ana, "My card"), "You drew 7♦")
	h.want(h.press(ben, "Black"), "It was 7♦", "Ana fooled Ben")
}

func TestStoppingAShuffle(t *testing.T) {
	h := newHarness(t)
	ana, ben, mod := h.user("Ana"), h.user("Ben"), h.moderator()
	begin := func() {
		h.run(ana, "/shuffle draw")
		h.press(ben, "Red")
	}
	h.run(ana, "/shuffle draw")
	h.want(h.run(ana, "/shuffle stop"), "no result")
	begin()
	h.want(h.run(ben, "/shuffle stop player:Ana"), "Only a moderator")
	h.want(h.run(mod, "/shuffle stop player:Ana"), "no result")
	begin()
	h.pass(7 * 24 * time.Hour)
	h.want(h.run(ben, "/shuffle stop"), "no result")
	h.wantRecords("")
	begin()
	h.pass(7 * 24 * time.Hour)
	h.want(h.run(ana, "/shuffle stop"), "Ana concedes. 🏆 Ben wins.") // she was the one keeping him waiting
	h.wantRecords("Ana 1/0/1/0, Ben 1/1/0/0")
	h.want(h.run(ben, "/shuffle stats"), "As Decider: 1 won, 0 lost")
}

func TestTheHardDeciderBeatsAFullDeck(t *testing.T) {
	h := newHarness(t)
	ana := h.user("Ana")
	h.want(h.run(ana, "/shuffle solo liar level:hard"), "cannot be beaten")
	var last string
	for range 52 {
		h.press(ana, "Draw")
		last = h.press(ana, "Shrug")
	}
	h.want(last, "Polly 🤖 the Decider beats Ana")
}

func TestOnlyTheEasyLiarHasATell(t *testing.T) {
	for level, hasTell := range map[string]bool{"easy": true, "normal": false} {
		h := newHarness(t)
		ana := h.user("Ana")
		last := h.run(ana, "/shuffle solo decider level:"+level)
		for range 52 {
			guess, doubt := h.claimed()
			if strings.Contains(strings.ToLower(last), "honest") {
				guess = doubt
			}
			last = h.press(ana, guess)
		}
		h.want(last, map[bool]string{true: "52 to 0", false: "26 to 26"}[hasTell])
	}
}

// nudges lets time pass by the half hour, and lists when the nudges came.
func (h *harness) nudges(zone *time.Location, d time.Duration) (at []string, last string) {
	for ; d > 0; d -= 30 * time.Minute {
		h.elapsed.Add(int64(30 * time.Minute))
		written := h.transcript.String()
		if got := h.ring(h.world.Now().In(zone).Format("(Jan 2, 15:04 MST)")); got != "" {
			at, last = append(at, h.world.Now().In(zone).Format("Jan 2 15:04")), got
		} else {
			h.transcript.Reset()
			h.transcript.WriteString(written)
		}
	}
	return at, last
}

func (h *harness) goTo(t time.Time) { h.elapsed.Store(int64(t.Sub(epoch))) }

func zone(t *testing.T, name string) *time.Location {
	t.Helper()
	z, err := time.LoadLocation(name)
	if err != nil {
		t.Fatal(err)
	}
	return z
}

// Sydney's clocks go back on 4 April 2027.
func TestTheRitualThroughApril(t *testing.T) {
	h, sydney := newHarness(t), zone(t, "Australia/Sydney")
	ana, ben := h.user("Ana"), h.user("Ben")
	h.goTo(time.Date(2027, time.April, 1, 0, 0, 0, 0, sydney))
	h.run(ana, "/shuffle draw decider:Ben cards:30")
	h.want(h.run(ana, "/shuffle ritual time:9am zone:SYDNEY"), "09:00 `Australia/Sydney`", "Day 1 of April", "will last the month")
	for day := 1; day <= 30; day++ {
		date := time.Date(2027, time.April, day, 8, 0, 0, 0, sydney)
		h.nudges(sydney, date.Sub(h.world.Now()))
		play := func() {
			if day > 1 {
				h.press(ana, "Draw")
			}
			h.press(ben, "Red")
		}
		early := day%10 == 5
		if early {
			play()
		}
		if day == 12 {
			h.restart(0)
		}
		at, nudge := h.nudges(sydney, 4*time.Hour)
		if early {
			h.want(nudge, "!🕯️")
			continue
		}
		if want := date.Format("Jan 2") + " 09:00"; len(at) != 1 || at[0] != want {
			t.Errorf("nudged at %v, want %s", at, want)
		}
		h.want(nudge, map[bool]string{true: "pings Ben\n", false: "pings Ana\n"}[day == 1], "will last the month", "!DM to")
		if day == 30 {
			h.want(nudge, "Streak: 29 days. Day 30 of April: with 1 card left")
		}
		play()
	}
	h.want(h.transcript.String(), "It took 29 days to shuffle 30 cards")
	h.golden("ritual")
}

// New York's clocks skip 02:30 on 14 March 2027.
func TestTheRitualGoesQuietAndKeepsNoBacklog(t *testing.T) {
	h, newYork := newHarness(t), zone(t, "America/New_York")
	ana, ben := h.user("Ana"), h.user("Ben")
	h.goTo(time.Date(2027, time.March, 12, 12, 0, 0, 0, newYork))
	h.run(ana, "/shuffle draw cards:5")
	h.press(ben, "Red")
	h.run(ben, "/shuffle ritual 2.30 zone:new york")
	at, last := h.nudges(newYork, 12*24*time.Hour)
	h.want(strings.Join(at, ", ")+".", "Mar 13 02:30, Mar 14 03:30, Mar 15 02:30, Mar 16 02:30, Mar 17 02:30, Mar 18 02:30, Mar 19 02:30.")
	h.want(last, "keep quiet", "[Draw]")

	h.press(ana, "Draw")
	h.want(h.restart(time.Date(2027, time.April, 10, 1, 0, 0, 0, newYork).Sub(h.world.Now())), "!🕯️")
	back := h.restart(2 * time.Hour)
	if h.want(back, "pings Ben", "No streak yet", "will run out on April 13"); strings.Count(back, "🕯️") != 1 {
		t.Errorf("after downtime:\n%s", back)
	}
	at, _ = h.nudges(newYork, 30*time.Hour)
	h.want(strings.Join(at, ", "), "Apr 11 02:30", "!Apr 10")
	h.run(ben, "/shuffle ritual OFF")
	if at, _ = h.nudges(newYork, 48*time.Hour); at != nil {
		t.Errorf("nudged at %v after the ritual ended", at)
	}
}

func TestSettingTheRitual(t *testing.T) {
	h := newHarness(t)
	ana := h.user("Ana")
	h.want(h.run(ana, "/shuffle ritual 9"), "no Shuffle in this channel")
	h.run(ana, "/shuffle draw")
	h.want(h.run(ana, "/shuffle ritual 21.30"), "21:30 `UTC`", "the default")
	h.want(h.run(ana, "/shuffle ritual teatime"), "only Ana", "can't read that time")
	h.want(h.run(ana, "/shuffle ritual 9 zone:Atlantis"), "only Ana", "don't know that place")
	h.want(h.run(ana, "/shuffle ritual 9 zone:Cordoba"), "only Ana", "Córdoba, AR", "Córdoba, ES · Europe/Madrid · 13:00")
	h.want(h.run(ana, "/shuffle ritual 9 zone:UTC+2"), "`UTC+02:00`")
	for want, spellings := range map[string][]string{
		"12:00": {"12 noon", "Meio-dia", "mediodía", "al mediodia"}, "00:00": {"meia-noite", "medianoche", "12 de la noche"}, "12:30": {"meio-dia e meia"},
		"09:30": {"9,30", "9 y media", "9h30 da manhã"}, "09:00": {"9 o’clock", "às 9 horas", "a las 9", "9hs", "9 a. m."}, "21:00": {"9 da noite", "a las 9 de la noche", "9 at night"},
	} {
		for _, typed := range spellings {
			h.want(h.run(ana, "/shuffle ritual time:"+typed), want+" `UTC+02:00`")
		}
	}
	h.crash()
	h.want(h.run(ana, "/shuffle table"), "Card 1 of")
	for typed, want := range map[string]int{"MUMB": 1, "a": 25, "zzz": 0} {
		if got := h.discord.Complete(context.Background(), ana, h.channel, "/shuffle ritual time:9 zone:"+typed); len(got) != want {
			t.Errorf("%q completes to %v", typed, got)
		}
	}
}

func TestAMidnightRitualIsForTheDayThatEnds(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	h.run(ana, "/shuffle draw")
	h.press(ben, "Red")
	h.run(ana, "/shuffle ritual midnight")
	at, _ := h.nudges(time.UTC, 61*time.Hour)
	h.want(">"+strings.Join(at, ", ")+".", ">Mar 3 00:00, Mar 4 00:00.")
	h.want(h.restart(25*time.Hour), "!🕯️")
}

func TestOptionsThatDifferFromAnInvitationDoNotAcceptIt(t *testing.T) {
	h := newHarness(t)
	ana, ben, _ := h.user("Ana"), h.user("Ben"), h.user("Cleo")
	h.run(ana, "/shuffle draw cards:1")
	h.press(ben, "Red")
	h.press(ana, "Rematch")
	h.want(h.run(ben, "/shuffle draw decider:Cleo"), "invited", "/shuffle stop", "!#games")
	h.want(h.run(ben, "/shuffle draw cards:30"), "invited", "!#games")
	h.want(h.run(ben, "/shuffle draw decider:Ana cards:1"), "Card 1 of 1")
}

func TestTheZoneOutlastsTurningTheRitualOff(t *testing.T) {
	h := newHarness(t)
	ana := h.user("Ana")
	h.run(ana, "/shuffle draw")
	h.press(h.user("Ben"), "Red")
	h.run(ana, "/shuffle ritual 9 zone:Tokyo")
	h.run(ana, "/shuffle ritual off")
	h.want(h.pass(72*time.Hour), "!Time for")
	h.want(h.run(ana, "/shuffle ritual 10"), "Asia/Tokyo")
}
