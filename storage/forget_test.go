package storage

import (
	"strings"
	"testing"

	"liarsbot/internal/disk/disktest"
)

func TestForgetCoversEverySeasonWhicheverStepFails(t *testing.T) {
	const leaver ID = 987654321
	forget := func(s *Store) error { return s.Forget(guild, leaver) }
	failEachStep(func(s *Store) {
		for number := 1; number <= 2; number++ {
			settled(t, s, beats(ID(number), leaver, ana, 1, "rum"))
			endSeason(t, s, number, true)
		}
		settled(t, s, beats(3, leaver, ana, 0, ""))
		season(t, s, 1)
		// As an EndSeason that failed would leave it.
		if err := seasonFormat.write(s, seasonName(guild, 3), settled(t, s)); err != nil {
			t.Fatal(err)
		}
	}, forget, func(d *disktest.Disk, s *Store) {
		if err := forget(s); err != nil {
			t.Fatal(err)
		}
		left := season(t, s, 1)
		files, err := On(d.Crash()).readScope(guild)
		for _, f := range files {
			left += f.name + string(f.content)
		}
		if err != nil || strings.Contains(left, leaver.String()) || !strings.Contains(left, "seasons/2.json") {
			t.Fatalf("%v: %s", err, left)
		}
	})
}
