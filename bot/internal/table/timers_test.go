package table_test

import (
	"testing"
	"time"
)

func TestAWarningComesBeforeTimeRunsOut(t *testing.T) {
	for timer, notice := range map[time.Duration]time.Duration{time.Minute: 20 * time.Second, time.Hour: 12 * time.Minute} {
		r := newRig(t, timer)
		r.send()
		r.wantAfter(timer-notice, "warning")
		r.wantAfter(notice, "timed_out")
		r.wantAfter(timer-notice, "warning")
		r.wantAfter(notice, "timed_out shown ended")
	}
}

func TestAMoveRestartsTheTimer(t *testing.T) {
	r := newRig(t, time.Minute)
	r.send()
	r.wantAfter(40*time.Second, "warning")
	r.pass(19 * time.Second)
	r.did(r.move(ben))
	r.send()
	r.wantAfter(40*time.Second, "warning")
}

func TestABystandersLeavingDoesNotRestartTheTimer(t *testing.T) {
	r := newRig(t, time.Minute)
	r.send()
	r.pass(30 * time.Second)
	r.did(r.leave(cleo))
	r.send()
	r.wantAfter(10*time.Second, "warning")
}

func TestALateWarningGivesTheFullNotice(t *testing.T) {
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
	r := newRig(t, 0)
	if r.send(); r.pass(100 * 24 * time.Hour) {
		t.Error(r.unsent())
	}
}
