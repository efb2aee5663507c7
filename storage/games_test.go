package storage

import (
	"errors"
	"testing"

	"liarsbot/internal/disk/disktest"
)

func TestACrashLeavesTheOldOrTheNew(t *testing.T) {
	for failing := 1; ; failing++ {
		d := disktest.New()
		d.FailWhen(func(step int) bool { return step >= failing })
		acknowledged := "nothing"
		games := notes(On(d))
		for i, text := range []string{"first", "second", "third", "fourth"} {
			if []func(ID, ID, *string) error{games.Save, games.Append, games.Append, games.Save}[i](guild, 1, &text) == nil {
				acknowledged = text
			}
		}
		got, err := notes(On(d.Crash())).Load(guild, InPlay, 1)
		if got == nil {
			got = new("nothing")
		}
		if err != nil || *got != acknowledged {
			t.Errorf("failing from step %d: %s was acknowledged, and %s is there; %v", failing, acknowledged, *got, err)
		}
		if acknowledged == "fourth" {
			return
		}
	}
}

func TestADeletedGameStaysDeletedThroughACrash(t *testing.T) {
	d := disktest.New()
	if err := errors.Join(notes(On(d)).Save(guild, 1, new("private")), notes(On(d)).Delete(guild, InPlay, 1)); err != nil {
		t.Fatal(err)
	}
	if got, err := notes(On(d.Crash())).Load(guild, InPlay, 1); got != nil || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
}
