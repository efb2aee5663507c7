package storage

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"liarsbot/internal/disk"
	"liarsbot/internal/disk/disktest"
)

// describeSeason returns a season's number, followed by "user wins rating" for each player in order of rank.
func describeSeason(t *testing.T, s *Store, number int) string {
	t.Helper()
	description := "not begun"
	err := s.ViewSeason(guild, number, func(season, _ *Standings) {
		if season == nil {
			return
		}
		description = fmt.Sprint("season ", season.Season())
		for _, tally := range season.Ranking(testKind) {
			description += fmt.Sprintf(", %d %d %.0f", tally.User, tally.Wins, tally.Rating)
		}
	})
	must(t, err)
	return description
}

// afterOneGame is how describeSeason lists the players of a season that has had one game.
func afterOneGame(winner, loser ID) string { return fmt.Sprintf("%d 1 1016, %d 0 984", winner, loser) }

func endSeason(t *testing.T, s *Store, number int, wantEnded bool) {
	t.Helper()
	ended, err := s.EndSeason(guild, number)
	if err != nil || ended != wantEnded {
		t.Fatalf("ending season %d: %v, %v", number, ended, err)
	}
}

func TestANewSeasonKeepsDebtsTotalsAndTitles(t *testing.T) {
	t.Parallel()
	d := disktest.New()
	s := On(d)
	// Only the current season can end, and only once that season has had a game.
	endSeason(t, s, 1, false)
	settle(t, s, beatsFor(1, ana, ben, 5, "rum"))
	endSeason(t, s, 2, false)
	endSeason(t, s, 1, true)
	settle(t, s, beats(2, ben, cleo))
	endSeason(t, s, 1, false)

	s = On(d.Crash())
	current := "season 2, " + afterOneGame(ben, cleo)
	wantEqual(t, "season 0", describeSeason(t, s, 0), current)
	wantEqual(t, "season 1", describeSeason(t, s, 1), "season 1, "+afterOneGame(ana, ben))
	wantEqual(t, "season 2", describeSeason(t, s, 2), current)
	wantEqual(t, "season 3", describeSeason(t, s, 3), "not begun")

	allTime := savedTallies(t, s)
	wantEqual(t, "Ana's record", allTime.Find(testKind, ana).Record, Record{Played: 1, Wins: 1})
	wantEqual(t, "Ben's record", allTime.Find(testKind, ben).Record, Record{Played: 2, Wins: 1, Losses: 1})
	wantEqual(t, "the number of players", len(allTime.Players), 3)
	wantEqual(t, "the number of debts", len(allTime.Debts), 1)

	endSeason(t, s, 2, true)
	err := s.View(guild, func(standings *Standings) {
		wantEqual(t, "Ana's titles", standings.Career(testKind, ana).Titles, []int{1})
		wantEqual(t, "Ben's titles", standings.Career(testKind, ben).Titles, []int{2})
		wantEqual(t, "Cleo's titles", standings.Career(testKind, cleo).Titles, nil)
	})
	must(t, err)
}

func TestASeasonEndsOnceWhicheverStepFails(t *testing.T) {
	t.Parallel()
	playFirstGame := func(s *Store) { settle(t, s, beats(1, ana, ben)) }
	end := func(s *Store) error {
		_, err := s.EndSeason(guild, 1)
		return err
	}

	outcomes := map[string]bool{}
	failEachStep(playFirstGame, end, func(d *disktest.Disk, s *Store) {
		settle(t, s, beats(2, ana, ben))
		must(t, end(s))

		restarted := On(d.Crash())
		outcome := describeSeason(t, restarted, 1) + "; " + describeSeason(t, restarted, 0)
		outcomes[outcome] = true
		wantEqual(t, "Ana's wins in all seasons", savedTallies(t, restarted).Find(testKind, ana).Wins, 2)
	})

	// The second game counts in season 2 if the first attempt ended the season, and in season 1 otherwise.
	endedByFirstTry := "season 1, " + afterOneGame(ana, ben) + "; season 2, " + afterOneGame(ana, ben)
	endedByRetry := fmt.Sprintf("season 1, %d 2 1031, %d 0 969; season 2", ana, ben)
	wantEqual(t, "the outcomes", outcomes, map[string]bool{endedByFirstTry: true, endedByRetry: true})
}

func TestADamagedSeasonIsNamedAndStopsNoGame(t *testing.T) {
	t.Parallel()
	d := disktest.New()
	s := On(d)
	settle(t, s, beats(1, ana, ben))
	endSeason(t, s, 1, true)
	// The damaged file contains Ana's id, so that Forget has to decode the file.
	must(t, disk.Replace(d, seasonName(guild, 1), []byte(`{"1"`)))
	s = On(d)

	viewErr := s.ViewSeason(guild, 1, func(_, _ *Standings) {})
	forgetErr := s.Forget(guild, ana)

	for _, err := range []error{viewErr, forgetErr} {
		fileErr, ok := errors.AsType[*FileError](err)
		if !ok || !strings.HasSuffix(fileErr.Name, "seasons/1.json") {
			t.Errorf("got %v", err)
		}
	}
	settle(t, s, beats(2, cleo, ben))
	wantEqual(t, "Ana's tally outside the damaged season", savedTallies(t, s).Find(testKind, ana), nil)
}

func TestPastSeasonsAskedForInTurnAreReadOnce(t *testing.T) {
	t.Parallel()
	const seasons = pastSeasonsKept + 1
	d := disktest.New()
	s := On(d)
	for season := 1; season <= seasons; season++ {
		settle(t, s, beats(ID(season), ID(10+season), ben))
		endSeason(t, s, season, true)
	}
	s = On(d)
	describeSeason(t, s, 0)

	filesReadFor := func(seasons ...int) int {
		before, _ := d.Traffic()
		for _, season := range seasons {
			want := fmt.Sprintf("season %d, %s", season, afterOneGame(ID(10+season), ben))
			wantEqual(t, "the season", describeSeason(t, s, season), want)
		}
		after, _ := d.Traffic()
		return after - before
	}
	wantEqual(t, "the files read for three seasons in turn", filesReadFor(1, 2, 3, 1, 2, 3), 3)
	wantEqual(t, "the files read for a fourth, which drops the first", filesReadFor(4, 2, 3, 1), 2)
}

func TestATitleTakesAWinAndNoBan(t *testing.T) {
	t.Parallel()
	s := On(disktest.New())
	bothDrew := []Finisher{{User: ana, Outcome: Drew}, {User: ben, Outcome: Drew}}
	settle(t, s, Result{Game: 1, Kind: testKind, Players: bothDrew})
	endSeason(t, s, 1, true)

	// Ana leads the second season and is banned. Ben, who is second and has a win, does not move up.
	settle(t, s, beats(2, ana, cleo), beats(3, ana, cleo), beats(4, ben, cleo))
	_, err := s.EndSeasonWithBans(guild, 2, []ID{ana})
	must(t, err)

	must(t, On(s.disk).ViewSeason(guild, 2, func(past, current *Standings) {
		wantEqual(t, "Ana's titles", current.Career(testKind, ana).Titles, nil)
		wantEqual(t, "Ben's titles", current.Career(testKind, ben).Titles, nil)
		var withoutMedals []ID
		for _, tally := range past.Ranking(testKind) {
			if tally.NoMedal {
				withoutMedals = append(withoutMedals, tally.User)
			}
		}
		wantEqual(t, "the players with no medal", withoutMedals, []ID{ana, cleo})
	}))
}

func TestErasingTheLastOfAPastSeasonKeepsItsSize(t *testing.T) {
	t.Parallel()
	s := On(disktest.New())
	settle(t, s, beats(1, ana, cleo), beats(2, ben, cleo))
	endSeason(t, s, 1, true)
	must(t, s.Forget(guild, cleo))

	must(t, On(s.disk).ViewSeason(guild, 1, func(past, _ *Standings) {
		wantEqual(t, "the players left", len(past.Ranking(testKind)), 2)
		wantEqual(t, "the players ranked", past.PlayersRanked(testKind), 3)
	}))
}
