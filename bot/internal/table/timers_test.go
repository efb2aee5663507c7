package table_test

import (
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

func TestAWarningComesBeforeTimeRunsOut(t *testing.T) {
	t.Parallel()
	notices := map[time.Duration]time.Duration{time.Minute: 20 * time.Second, time.Hour: 12 * time.Minute}
	for timer, notice := range notices {
		r := newRig(t, timer)
		r.send()
		r.wantAfter(timer-notice, "warning")
		r.wantAfter(notice, "timed_out")
		r.wantAfter(timer-notice, "warning")
		r.wantAfter(notice, "timed_out shown ended")
	}
}

func TestAMoveRestartsTheTimer(t *testing.T) {
	t.Parallel()
	r := newRig(t, time.Minute)
	r.send()
	r.wantAfter(40*time.Second, "warning")
	r.pass(19 * time.Second)
	r.did(r.move(ben))
	r.send()
	r.wantAfter(40*time.Second, "warning")
}

func TestABystandersLeavingDoesNotRestartTheTimer(t *testing.T) {
	t.Parallel()
	r := newRig(t, time.Minute)
	r.send()
	r.pass(30 * time.Second)
	r.did(r.leave(cleo))
	r.send()
	r.wantAfter(10*time.Second, "warning")
}

func TestALateWarningGivesTheFullNotice(t *testing.T) {
	t.Parallel()
	r := newRig(t, time.Minute)
	r.send()
	r.pass(40 * time.Second)
	r.pass(15 * time.Second)
	if got := r.send(); got != "warning" {
		t.Fatal(got)
	}
	r.wantAfter(20*time.Second, "timed_out")
}

func TestAnOutageIncludesTheSilenceBeforeItWasNoticed(t *testing.T) {
	t.Parallel()
	r := newRig(t, time.Minute)
	r.send()
	r.pass(35 * time.Second)
	r.Clock.Disconnected(30 * time.Second)
	if r.pass(time.Hour) {
		t.Fatal("an alarm rang while the shard was down")
	}
	r.Clock.Connected()
	r.wantAfter(35*time.Second, "warning")
}

func TestNoTimerMeansNoAlarm(t *testing.T) {
	t.Parallel()
	r := newRig(t, 0)
	r.send()
	if r.pass(100 * day) {
		t.Error(r.unsent())
	}
}

func TestNobodyIsPutOutUntilTheBotKnowsThatItCouldHearThem(t *testing.T) {
	t.Parallel()
	r := newRig(t, time.Minute)
	r.send()
	r.wantAfter(40*time.Second, "warning")
	r.deaf = true
	if r.pass(time.Hour) {
		t.Fatal(r.unsent())
	}
	r.deaf = false
	r.pass(0)
	if r.send() != "timed_out" {
		t.Error("nobody was put out")
	}
}

func TestANoticeRunsFromWhenItWasShown(t *testing.T) {
	t.Parallel()
	r := newRig(t, time.Minute)
	r.send()
	r.pass(40 * time.Second)
	// The warning is read from the outbox, and then takes eight seconds to reach Discord.
	r.unsent()
	r.now = r.now.Add(8 * time.Second)
	r.MarkSent(r.last, 0)
	r.wantAfter(20*time.Second, "timed_out")
}

func TestAWarningIsGivenAgainAfterAFreeze(t *testing.T) {
	t.Parallel()
	r := newRig(t, time.Minute)
	r.send()
	r.wantAfter(40*time.Second, "warning")
	frozen := r.now.Add(time.Second)
	r.now = r.now.Add(time.Hour)
	r.Clock.Skip(frozen)
	r.pass(0)
	if r.send() != "warning" {
		t.Fatal("there was no second warning")
	}
	r.wantAfter(20*time.Second, "timed_out")
}

func TestAClockThatWasOnceFastStretchesNoTurn(t *testing.T) {
	t.Parallel()
	for _, moveWhileFast := range []bool{false, true} {
		r := newRig(t, time.Minute)
		r.send()
		r.Close()
		r.now = r.now.Add(24 * time.Hour)
		r.restart()
		if moveWhileFast {
			r.did(r.move(ben))
			r.send()
		}
		r.Close()
		r.now = r.now.Add(-24 * time.Hour)
		r.restart()
		r.wantAfter(40*time.Second, "warning")
	}
}

func TestALateTurnIsAWholeTurn(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	mod := h.Moderator()
	h.Table("", bob, gabriel, alice)
	h.Outage(func(fakediscord.Call) bool { return true })
	_, err := h.Discord.Run(mod, h.Channel, "/liarscard kick Gabriel")
	h.Must(err)
	h.Await("the kick", func() bool { return strings.Contains(h.Log.String(), "cannot post") })
	h.Pass(20 * time.Minute)
	h.Discord.Intercept(nil)
	h.Want(h.Pass(20*time.Minute), "@Alice opens: 15 cards on the table.\n    -# Time runs out in 5m0s")
}

func TestIdleGamesLapse(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben, cleo := h.User("Ana"), h.User("Ben"), h.User("Cleo")
	h.Run(ana, "/shuffle draw")
	h.Press(ben, "Red")
	h.Run(cleo, "/shuffle draw")
	h.Want(h.Pass(7*day-time.Second), "!#games")
	h.Want(h.Pass(time.Second), "Cleo's game of Liar's Shuffle has stood still")
	h.Want(h.Pass(358*day-time.Second), "!#games")
	h.Want(h.Pass(time.Second), "Ana's game", "no result")
	h.WantRecords("")
}

func TestACallAsTheTimerFiresHasOneResult(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	const games = 20
	for i := range games {
		h.Table("timer:1m", ana, ben)
		h.Bid(ben, "10 Low")
		h.Pass(40 * time.Second)
		h.Advance(20 * time.Second)

		call, _ := bottest.Labelled(h.Live(), "Liar!")
		in, err := h.Discord.Click(ana, h.Live(), call.ID)
		// The call gets a longer head start each time, so that the call and the timer each win some races.
		time.Sleep(time.Duration(i) * 50 * time.Microsecond)
		got := h.WakeDue("the timer")
		h.Settle(in, err)
		got += h.Transcribe("the call")
		if strings.Count(got, " wins.") != 1 {
			t.Fatalf("got:\n%s", got)
		}
	}

	a, b := h.Tallies().Players[0], h.Tallies().Players[1]
	if a.Played != games || a.Wins+b.Wins != games {
		t.Errorf("got %+v and %+v", a, b)
	}
}
