package shuffle_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

// New York's clocks skip 02:30 on 14 March 2027.
func TestTheRitualGoesQuietAndKeepsNoBacklog(t *testing.T) {
	h, newYork := bottest.New(t), bottest.Zone(t, "America/New_York")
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

func TestEachPlayerHasARitualWhichARematchKeeps(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/shuffle draw cards:2")
	h.Press(ben, "Red")
	h.Run(ana, "/shuffle ritual 9 zone:Tokyo")
	h.Want(h.Run(ana, "/shuffle ritual 10am"), "Asia/Tokyo", fmt.Sprintf("<t:%d:f>", bottest.Epoch.Add(13*time.Hour).Unix()))
	h.Run(ben, "/shuffle ritual 20")
	nudges := func() string {
		at, last := h.Nudges(time.UTC, 24*time.Hour)
		return fmt.Sprint(at, last)
	}
	h.Pass(9 * time.Hour)
	h.Want(nudges(), "[Mar 2 01:00]", "pings Ana")
	h.Press(ana, "Draw")
	h.Want(nudges(), "[Mar 3 20:00]", "pings Ben")
	h.Press(ben, "Red")
	h.Press(ana, "Rematch")
	h.Press(ben, "Join")
	h.Want(nudges(), "[Mar 4 20:00]", "pings Ben")
}
