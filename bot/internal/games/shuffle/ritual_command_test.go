package shuffle_test

import (
	"fmt"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

func TestSettingTheRitual(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	h.Want(h.Run(ana, "/shuffle ritual 9"), "no Shuffle in this channel")

	h.Run(ana, "/shuffle draw")
	h.Want(h.Run(ana, "/shuffle ritual 21.30"), "21:30 `UTC`", "the default")
	h.Want(h.Run(ana, "/shuffle ritual teatime"), "only Ana", "can't read that time")
	h.Want(h.Run(ana, "/shuffle ritual 9 zone:UTC+2"), "`UTC+02:00`")

	spellingsByTime := map[string][]string{
		"00:00": {"meia-noite", "medianoche", "12 de la noche"},
		"09:00": {"9 o’clock", "às 9 horas", "a las 9", "9hs", "9 a. m."},
		"09:30": {"9,30", "9 y media", "9h30 da manhã"},
		"12:00": {"12 noon", "Meio-dia", "mediodía", "al mediodia"},
		"12:30": {"meio-dia e meia"},
		"21:00": {"9 da noite", "a las 9 de la noche", "9 at night"},
	}
	for want, spellings := range spellingsByTime {
		for _, typed := range spellings {
			h.Want(h.Run(ana, "/shuffle ritual time:"+typed), want+" `UTC+02:00`")
		}
	}

	// A game whose zone is an offset, rather than a place, can be loaded again.
	h.Crash()
	h.Want(h.Run(ana, "/shuffle table"), "Card 1 of")
}

func TestZonesAreSuggestedWhileTyping(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")

	// Discord accepts at most 25 suggestions.
	for typed, want := range map[string]int{"MUMBA": 1, "a": 25, "zzz": 0} {
		got := h.Discord.Complete(t.Context(), ana, h.Channel, "/shuffle ritual time:9 zone:"+typed)
		if len(got) != want {
			t.Errorf("%q completes to %v, want %d suggestions", typed, got, want)
		}
	}
}

func TestTheZoneOutlastsTurningTheRitualOff(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	h.Run(ana, "/shuffle draw")
	h.Press(h.User("Ben"), "Red")
	h.Run(ana, "/shuffle ritual 9 zone:Tokyo")

	h.Run(ana, "/shuffle ritual off")
	h.Want(h.Pass(72*time.Hour), "!Time for")
	h.Want(h.Run(ana, "/shuffle ritual 10"), "Asia/Tokyo")
}

func TestThePromisedNudgeIsTheOneThatComes(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/shuffle draw")
	h.Press(ben, "Red")

	// Today's card has been played, and it is noon.
	tomorrowAt := func(hour time.Duration) string {
		return fmt.Sprintf("<t:%d:f>", bottest.Epoch.Add((12+hour)*time.Hour).Unix())
	}
	h.Want(h.Run(ana, "/shuffle ritual 20"), "is due "+tomorrowAt(20)+".")
	h.Want(h.Run(ben, "/shuffle ritual 21"), "is due "+tomorrowAt(21)+", if it is their move")
	times, _ := h.Nudges(time.UTC, 36*time.Hour)
	wantNudges(t, times, "Mar 2 20:00")
}

func TestAChallengedDeciderSetsAndEndsTheRitual(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/shuffle draw decider:Ben")
	h.Run(ana, "/shuffle ritual 13")

	h.Want(h.Run(ben, "/shuffle ritual off"), "Ben ended their ritual")
	times, _ := h.Nudges(time.UTC, 24*time.Hour)
	wantNudges(t, times)

	h.Want(h.Run(ben, "/shuffle ritual 15"), "Ben set a ritual")
	h.Crash()
	times, nudge := h.Nudges(time.UTC, 24*time.Hour)
	wantNudges(t, times, "Mar 2 15:00")
	h.Want(nudge, "pings Ben", "[Decline]")
}

func TestARitualThatCouldNotNudgeIsRefused(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.Installer()
	h.Run(ana, "/liarsbot dms false")
	h.Run(ana, "/shuffle draw")
	h.Want(h.Run(ana, "/shuffle ritual 9"), "set a ritual")

	h.Enter(h.Discord.AddPrivateChannel(fakediscord.FriendsDM, "friends"))
	h.Run(ana, "/liarsbot dms false")
	h.Run(ana, "/shuffle draw")
	h.Want(h.Run(ana, "/shuffle ritual 9"), "only Ana", "turned my DMs off", "!next nudge")
	h.Run(ana, "/liarsbot dms true")
	h.Want(h.Run(ana, "/shuffle ritual 9"), "set a ritual")
}
