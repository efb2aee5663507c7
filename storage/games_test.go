package storage

import (
	"fmt"
	"testing"

	"liarsbot/internal/disk/disktest"
)

func TestACrashLeavesTheLastStateThatWasAcknowledged(t *testing.T) {
	t.Parallel()
	for failing := 1; ; failing++ {
		d := disktest.New()
		failStep(d, failing, true)
		games := notes(On(d))
		writes := []struct {
			write func(guild, game ID, note *string) error
			note  string
		}{
			{games.Save, "first"},
			{games.Append, "second"},
			{games.Append, "third"},
			{games.Save, "fourth"},
		}

		var acknowledged *string
		for _, w := range writes {
			if err := w.write(guild, 1, &w.note); err == nil {
				acknowledged = &w.note
			}
		}

		got, err := notes(On(d.Crash())).Load(guild, InPlay, 1)
		must(t, err)
		wantEqual(t, fmt.Sprint("the game after a power cut at step ", failing), got, acknowledged)
		if acknowledged != nil && *acknowledged == "fourth" {
			return
		}
	}
}

func TestADeletedGameStaysDeletedThroughACrash(t *testing.T) {
	t.Parallel()
	d := disktest.New()
	must(t, notes(On(d)).Save(guild, 1, new("private")))

	must(t, notes(On(d)).Delete(guild, InPlay, 1))

	got, err := notes(On(d.Crash())).Load(guild, InPlay, 1)
	must(t, err)
	wantEqual(t, "the game", got, nil)
}
