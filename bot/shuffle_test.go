package bot

import (
	"context"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestTakingTheDecidersSeat(t *testing.T) {
	h := bottest.New(t, bottest.Stacked("7♦"))
	ana, ben, cleo, dev := h.User("Ana"), h.User("Ben"), h.User("Cleo"), h.User("Dev")
	h.Want(h.Run(ana, "/shuffle draw decider:Ana"), "must be another person")
	h.Want(h.Run(ana, "/shuffle draw decider:Ben cards:2"), "pings Ben", "**BLACK**", "!DM to Ben",
		"You drew 7♦, the seven of diamonds. Convince Ben it is **BLACK**. This is a lie.")
	h.Want(h.Press(cleo, "Red"), "only Cleo", "has its two players")
	h.Want(h.Press(ben, "My card"), "only Ben", "!7♦")
	h.Want(h.Press(ana, "Red"), "only the Decider guesses")
	h.Want(h.Run(ana, "/shuffle draw"), "still waiting for its guess")

	h.Run(cleo, "/shuffle draw")
	h.Want(h.Run(ben, "/shuffle guess red"), "Ben saw through Ana's lie", "@Ana, draw")
	h.Want(h.Press(ben, "Red"), "already in a Shuffle here")
	h.Want(h.Run(ben, "/shuffle card"), "hold no card")
	h.Want(h.Run(ben, "/shuffle draw"), "Only the Liar draws")
	h.Want(h.Run(ana, "/shuffle draw cards:9"), "yours has begun")
	h.Run(dev, "/shuffle draw")
	h.Want(h.Run(h.User("Eve"), "/shuffle guess red"), "Several Liars")
	h.Want(h.Run(ben, "/shuffle table"), "Success 1 · Failure 0 · 1 card left", "@Ana, draw")
}

func TestARestartBetweenADrawAndALateGuess(t *testing.T) {
	h := bottest.New(t, bottest.Stacked("7♦"))
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/shuffle draw")
	if got := h.Restart(3 * 24 * time.Hour); got != "" {
		t.Errorf("the restart said:\n%s", got)
	}
	h.Want(h.Press(ana, "My card"), "You drew 7♦")
	h.Want(h.Press(ben, "Black"), "It was 7♦", "Ana fooled Ben")
}

func TestStoppingAShuffle(t *testing.T) {
	h := bottest.New(t)
	ana, ben, mod := h.User("Ana"), h.User("Ben"), h.Moderator()
	begin := func() {
		h.Run(ana, "/shuffle draw")
		h.Press(ben, "Red")
	}
	h.Run(ana, "/shuffle draw")
	h.Want(h.Run(ana, "/shuffle stop"), "no result")
	begin()
	h.Want(h.Run(ben, "/shuffle stop player:Ana"), "Only a moderator")
	h.Want(h.Run(mod, "/shuffle stop player:Ana"), "no result")
	begin()
	h.Pass(7 * 24 * time.Hour)
	h.Want(h.Run(ben, "/shuffle stop"), "no result")
	h.WantRecords("")
	begin()
	h.Pass(7 * 24 * time.Hour)
	h.Want(h.Run(ana, "/shuffle stop"), "Ana concedes. 🏆 Ben wins.") // she was the one keeping him waiting
	h.WantRecords("Ana 1/0/1/0, Ben 1/1/0/0")
	h.Want(h.Run(ben, "/shuffle stats"), "As Decider: 1 won, 0 lost")
}

func TestTheHardDeciderBeatsAFullDeck(t *testing.T) {
	h := bottest.New(t)
	ana := h.User("Ana")
	h.Want(h.Run(ana, "/shuffle solo liar level:hard"), "cannot be beaten")
	var last string
	for range 52 {
		h.Press(ana, "Draw")
		last = h.Press(ana, "Shrug")
	}
	h.Want(last, "Polly 🤖 the Decider beats Ana")
}

func TestOnlyTheEasyLiarHasATell(t *testing.T) {
	for level, hasTell := range map[string]bool{"easy": true, "normal": false} {
		h := bottest.New(t)
		ana := h.User("Ana")
		last := h.Run(ana, "/shuffle solo decider level:"+level)
		for range 52 {
			guess, doubt := h.Claimed()
			if strings.Contains(strings.ToLower(last), "honest") {
				guess = doubt
			}
			last = h.Press(ana, guess)
		}
		h.Want(last, map[bool]string{true: "52 to 0", false: "26 to 26"}[hasTell])
	}
}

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
	h, sydney := bottest.New(t), zone(t, "Australia/Sydney")
	ana, ben := h.User("Ana"), h.User("Ben")
	h.GoTo(time.Date(2027, time.April, 1, 0, 0, 0, 0, sydney))
	h.Run(ana, "/shuffle draw decider:Ben cards:30")
	h.Want(h.Run(ana, "/shuffle ritual time:9am zone:SYDNEY"), "09:00 `Australia/Sydney`", "Day 1 of April", "will last the month")
	for day := 1; day <= 30; day++ {
		date := time.Date(2027, time.April, day, 8, 0, 0, 0, sydney)
		h.Nudges(sydney, date.Sub(h.World.Now()))
		play := func() {
			if day > 1 {
				h.Press(ana, "Draw")
			}
			h.Press(ben, "Red")
		}
		early := day%10 == 5
		if early {
			play()
		}
		if day == 12 {
			h.Restart(0)
		}
		at, nudge := h.Nudges(sydney, 4*time.Hour)
		if early {
			h.Want(nudge, "!🕯️")
			continue
		}
		if want := date.Format("Jan 2") + " 09:00"; len(at) != 1 || at[0] != want {
			t.Errorf("nudged at %v, want %s", at, want)
		}
		h.Want(nudge, map[bool]string{true: "pings Ben\n", false: "pings Ana\n"}[day == 1], "will last the month", "!DM to")
		if day == 30 {
			h.Want(nudge, "Streak: 29 days. Day 30 of April: with 1 card left")
		}
		play()
	}
	h.Want(h.Transcript.String(), "It took 29 days to shuffle 30 cards")
	h.Golden("ritual")
}

// New York's clocks skip 02:30 on 14 March 2027.
func TestTheRitualGoesQuietAndKeepsNoBacklog(t *testing.T) {
	h, newYork := bottest.New(t), zone(t, "America/New_York")
	ana, ben := h.User("Ana"), h.User("Ben")
	h.GoTo(time.Date(2027, time.March, 12, 12, 0, 0, 0, newYork))
	h.Run(ana, "/shuffle draw cards:5")
	h.Press(ben, "Red")
	h.Run(ben, "/shuffle ritual 2.30 zone:new york")
	at, last := h.Nudges(newYork, 12*24*time.Hour)
	h.Want(strings.Join(at, ", ")+".", "Mar 13 02:30, Mar 14 03:30, Mar 15 02:30, Mar 16 02:30, Mar 17 02:30, Mar 18 02:30, Mar 19 02:30.")
	h.Want(last, "keep quiet", "[Draw]")

	h.Press(ana, "Draw")
	h.Want(h.Restart(time.Date(2027, time.April, 10, 1, 0, 0, 0, newYork).Sub(h.World.Now())), "!🕯️")
	back := h.Restart(2 * time.Hour)
	if h.Want(back, "pings Ben", "No streak yet", "will run out on April 13"); strings.Count(back, "🕯️") != 1 {
		t.Errorf("after downtime:\n%s", back)
	}
	at, _ = h.Nudges(newYork, 30*time.Hour)
	h.Want(strings.Join(at, ", "), "Apr 11 02:30", "!Apr 10")
	h.Run(ben, "/shuffle ritual OFF")
	if at, _ = h.Nudges(newYork, 48*time.Hour); at != nil {
		t.Errorf("nudged at %v after the ritual ended", at)
	}
}

func TestSettingTheRitual(t *testing.T) {
	h := bottest.New(t)
	ana := h.User("Ana")
	h.Want(h.Run(ana, "/shuffle ritual 9"), "no Shuffle in this channel")
	h.Run(ana, "/shuffle draw")
	h.Want(h.Run(ana, "/shuffle ritual 21.30"), "21:30 `UTC`", "the default")
	h.Want(h.Run(ana, "/shuffle ritual teatime"), "only Ana", "can't read that time")
	h.Want(h.Run(ana, "/shuffle ritual 9 zone:Atlantis"), "only Ana", "don't know that place")
	h.Want(h.Run(ana, "/shuffle ritual 9 zone:Cordoba"), "only Ana", "Córdoba, AR", "Córdoba, ES · Europe/Madrid · 13:00")
	h.Want(h.Run(ana, "/shuffle ritual 9 zone:UTC+2"), "`UTC+02:00`")
	for want, spellings := range map[string][]string{
		"12:00": {"12 noon", "Meio-dia", "mediodía", "al mediodia"}, "00:00": {"meia-noite", "medianoche", "12 de la noche"}, "12:30": {"meio-dia e meia"},
		"09:30": {"9,30", "9 y media", "9h30 da manhã"}, "09:00": {"9 o’clock", "às 9 horas", "a las 9", "9hs", "9 a. m."}, "21:00": {"9 da noite", "a las 9 de la noche", "9 at night"},
	} {
		for _, typed := range spellings {
			h.Want(h.Run(ana, "/shuffle ritual time:"+typed), want+" `UTC+02:00`")
		}
	}
	h.Crash()
	h.Want(h.Run(ana, "/shuffle table"), "Card 1 of")
	for typed, want := range map[string]int{"MUMB": 1, "a": 25, "zzz": 0} {
		if got := h.Discord.Complete(context.Background(), ana, h.Channel, "/shuffle ritual time:9 zone:"+typed); len(got) != want {
			t.Errorf("%q completes to %v", typed, got)
		}
	}
}

func TestAMidnightRitualIsForTheDayThatEnds(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/shuffle draw")
	h.Press(ben, "Red")
	h.Run(ana, "/shuffle ritual midnight")
	at, _ := h.Nudges(time.UTC, 61*time.Hour)
	h.Want(">"+strings.Join(at, ", ")+".", ">Mar 3 00:00, Mar 4 00:00.")
	h.Want(h.Restart(25*time.Hour), "!🕯️")
}

func TestOptionsThatDifferFromAnInvitationDoNotAcceptIt(t *testing.T) {
	h := bottest.New(t)
	ana, ben, _ := h.User("Ana"), h.User("Ben"), h.User("Cleo")
	h.Run(ana, "/shuffle draw cards:1")
	h.Press(ben, "Red")
	h.Press(ana, "Rematch")
	h.Want(h.Run(ben, "/shuffle draw decider:Cleo"), "invited", "/shuffle stop", "!#games")
	h.Want(h.Run(ben, "/shuffle draw cards:30"), "invited", "!#games")
	h.Want(h.Run(ben, "/shuffle draw decider:Ana cards:1"), "Card 1 of 1")
}

func TestTheZoneOutlastsTurningTheRitualOff(t *testing.T) {
	h := bottest.New(t)
	ana := h.User("Ana")
	h.Run(ana, "/shuffle draw")
	h.Press(h.User("Ben"), "Red")
	h.Run(ana, "/shuffle ritual 9 zone:Tokyo")
	h.Run(ana, "/shuffle ritual off")
	h.Want(h.Pass(72*time.Hour), "!Time for")
	h.Want(h.Run(ana, "/shuffle ritual 10"), "Asia/Tokyo")
}
