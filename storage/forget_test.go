package storage

import (
	"strings"
	"testing"

	"liarsbot/internal/disk/disktest"
)

func TestForgetCoversEverySeasonWhicheverStepFails(t *testing.T) {
	t.Parallel()
	// The id is long so that a search of the files cannot find the same digits by chance.
	const leaver ID = 987654321

	playThreeSeasons := func(s *Store) {
		for season := 1; season <= 2; season++ {
			settle(t, s, beatsFor(ID(season), leaver, ana, 1, "rum"))
			endSeason(t, s, season, true)
		}
		settle(t, s, beats(3, leaver, ana))

		// Viewing season 1 puts that season in the cache, from which the user must also be erased.
		describeSeason(t, s, 1)
		// An EndSeason that failed would leave a file like this for the current season.
		must(t, seasonFormat.write(s, seasonName(guild, 3), savedTallies(t, s)))
	}
	forget := func(s *Store) error { return s.Forget(guild, leaver) }

	failEachStep(playThreeSeasons, forget, func(d *disktest.Disk, s *Store) {
		must(t, forget(s))

		left := describeSeason(t, s, 1)
		files, err := On(d.Crash()).readScope(guild)
		must(t, err)
		for _, file := range files {
			left += file.name + string(file.content)
		}
		if strings.Contains(left, leaver.String()) {
			t.Fatalf("the user is still in: %s", left)
		}
		if !strings.Contains(left, "seasons/2.json") {
			t.Fatalf("season 2 is missing from: %s", left)
		}
	})
}
