package storage

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"liarsbot/internal/disk"
	"liarsbot/internal/disk/disktest"
)

// season describes one as "user wins rating" for each place.
func season(t *testing.T, s *Store, number int) string {
	t.Helper()
	described := "not begun"
	err := s.ViewSeason(guild, number, func(then, _ *Standings) {
		if then == nil {
			return
		}
		described = fmt.Sprint("season ", then.Season())
		for _, p := range then.Ranking("k") {
			described += fmt.Sprintf(", %d %d %.0f", p.User, p.Wins, p.Rating)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return described
}

func endSeason(t *testing.T, s *Store, number int, want bool) {
	t.Helper()
	if ended, err := s.EndSeason(guild, number); err != nil || ended != want {
		t.Fatalf("ending season %d: %v, %v", number, ended, err)
	}
}

func TestANewSeasonKeepsDebtsTotalsAndTitles(t *testing.T) {
	d := disktest.New()
	s := On(d)
	endSeason(t, s, 1, false)
	settled(t, s, beats(1, ana, ben, 5, "rum"))
	endSeason(t, s, 2, false)
	endSeason(t, s, 1, true)
	settled(t, s, beats(2, ben, cleo, 0, ""))
	endSeason(t, s, 1, false)

	s = On(d.Crash())
	for number, want := range []string{
		fmt.Sprintf("season 2, %d 1 1016, %d 0 984", ben, cleo), fmt.Sprintf("season 1, %d 1 1016, %d 0 984", ana, ben), season(t, s, 0), "not begun",
	} {
		if got := season(t, s, number); got != want {
			t.Errorf("season %d is %q, want %q", number, got, want)
		}
	}
	all := settled(t, s)
	if all.Find("k", ana).Record != (Record{1, 1, 0, 0}) || all.Find("k", ben).Record != (Record{2, 1, 1, 0}) || len(all.Players) != 3 || len(all.Debts) != 1 {
		t.Errorf("all time is %+v", all)
	}
	endSeason(t, s, 2, true)
	_ = s.View(guild, func(now *Standings) {
		if got := fmt.Sprint(now.Career("k", ana).Titles, now.Career("k", ben).Titles, now.Career("k", cleo).Titles); got != "[1] [2] []" {
			t.Errorf("the titles are %s", got)
		}
	})
}

func TestASeasonEndsOnceWhicheverStepFails(t *testing.T) {
	end := func(s *Store) error { _, err := s.EndSeason(guild, 1); return err }
	outcomes := map[string]bool{}
	failEachStep(func(s *Store) { settled(t, s, beats(1, ana, ben, 0, "")) }, end, func(d *disktest.Disk, s *Store) {
		settled(t, s, beats(2, ana, ben, 0, ""))
		if err := end(s); err != nil {
			t.Fatal(err)
		}
		s = On(d.Crash())
		outcomes[season(t, s, 1)+"; "+season(t, s, 0)] = true
		if wins := settled(t, s).Find("k", ana).Wins; wins != 2 {
			t.Errorf("%d wins in all", wins)
		}
	})
	oneWin := fmt.Sprintf("%d 1 1016, %d 0 984", ana, ben)
	early, late := "season 1, "+oneWin+"; season 2, "+oneWin, fmt.Sprintf("season 1, %d 2 1031, %d 0 969; season 2", ana, ben)
	if len(outcomes) != 2 || !outcomes[early] || !outcomes[late] {
		t.Errorf("got %v", outcomes)
	}
}

func TestADamagedSeasonIsNamedAndStopsNoGame(t *testing.T) {
	d := disktest.New()
	s := On(d)
	settled(t, s, beats(1, ana, ben, 0, ""))
	endSeason(t, s, 1, true)
	if err := disk.Replace(d, seasonName(guild, 1), []byte(`{"1"`)); err != nil {
		t.Fatal(err)
	}
	s = On(d)
	for _, err := range []error{s.ViewSeason(guild, 1, func(_, _ *Standings) {}), s.Forget(guild, ana)} {
		if file, ok := errors.AsType[*FileError](err); !ok || !strings.HasSuffix(file.Name, "seasons/1.json") {
			t.Errorf("got %v", err)
		}
	}
	if left := settled(t, s, beats(2, cleo, ben, 0, "")); left.Find("k", ana) != nil {
		t.Errorf("the rest was not erased: %+v", left)
	}
}
