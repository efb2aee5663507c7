package storage

import (
	"strings"
	"testing"

	"liarsbot/internal/disk"
	"liarsbot/internal/disk/disktest"
)

// leaver is a long id, so that a search of the files cannot find the same digits by chance.
const leaver ID = 987654321

func TestForgetCoversEverySeasonWhicheverStepFails(t *testing.T) {
	t.Parallel()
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

func TestForgetReachesSeasonsThatTheTalliesDoNotKnowOf(t *testing.T) {
	t.Parallel()
	d := disktest.New()
	s := On(d)
	for season := 1; season <= 2; season++ {
		settle(t, s, beats(ID(season), leaver, ana))
		endSeason(t, s, season, true)
	}
	must(t, s.remove(talliesName(guild)))

	must(t, s.Forget(guild, leaver))

	for season := 1; season <= 2; season++ {
		saved, err := seasonFormat.readOrEmpty(On(d.Crash()), seasonName(guild, season))
		must(t, err)
		if len(saved.Players) != 1 || saved.Players[0].User != ana || len(saved.Players[0].Versus) > 0 {
			t.Errorf("season %d holds %+v", season, saved.Players)
		}
	}
}

func TestForgetRemovesUnfinishedFiles(t *testing.T) {
	t.Parallel()
	d := disktest.New()
	s := On(d)
	names := []string{
		talliesName(guild),
		logName(guild),
		preferencesName(guild),
		seasonName(guild, 5),
		PlayerFile[string](s, guild, leaver).name,
	}
	for _, name := range names {
		half := []byte(`{"user": "` + leaver.String())
		must(t, s.inFolder(name, func() error { return disk.Replace(d, name+disk.Unfinished, half) }))
	}

	must(t, s.Forget(guild, leaver))

	for _, name := range names {
		if _, err := d.Crash().Stat(name + disk.Unfinished); err == nil {
			t.Errorf("the unfinished %s is still there", name)
		}
	}
}

func TestForgettingAStrangerWritesNothing(t *testing.T) {
	t.Parallel()
	d := disktest.New()
	s := On(d)
	settle(t, s, beats(1, ana, ben))
	endSeason(t, s, 1, true)
	settle(t, s, beats(2, ana, ben))
	_, before := d.Traffic()

	must(t, s.Forget(guild, leaver))

	_, after := d.Traffic()
	wantEqual(t, "the bytes written", after-before, 0)
}

// A second try can find the user in a past season alone, because the first try has erased them from the tallies.
func TestForgetReachesAPastSeasonThatIsInMemory(t *testing.T) {
	t.Parallel()
	s := On(disktest.New())
	settle(t, s, beats(1, leaver, ana))
	endSeason(t, s, 1, true)
	unerased, err := s.readSeason(seasonName(guild, 1))
	must(t, err)
	must(t, s.Forget(guild, leaver))
	must(t, s.writeSeason(seasonName(guild, 1), unerased))

	playersShown := func() (count int) {
		must(t, s.ViewSeason(guild, 1, func(past, _ *Standings) { count = len(past.joined) }))
		return count
	}
	wantEqual(t, "the players before the second try", playersShown(), 2)
	must(t, s.Forget(guild, leaver))
	wantEqual(t, "the players after the second try", playersShown(), 1)
}
