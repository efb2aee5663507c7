package storage

import (
	"strings"
	"testing"

	"liarsbot/internal/disk"
	"liarsbot/internal/disk/disktest"
)

// outgrowSnapshot makes a log that needs compacting, and is too large for Settle to compact.
func outgrowSnapshot(t *testing.T, s *Store, game ID) {
	t.Helper()
	settle(t, s, beatsFor(game, ana, ben, 0, strings.Repeat("x", largeBytes)))
}

// A result is settled while each kind of rewrite is held up at each of its slow steps. If the result waited for the
// rewrite, this test would never end.
func TestAResultIsSettledAndKeptDuringARewrite(t *testing.T) {
	t.Parallel()
	const newcomer ID = 4
	rewrites := map[string]func(*Store) error{
		"Compact": func(s *Store) error { return s.Compact(guild) },
		"Forget":  func(s *Store) error { return s.Forget(guild, ben) },
		"EndSeason": func(s *Store) error {
			_, err := s.EndSeason(guild, 1)
			return err
		},
	}
	for name, rewrite := range rewrites {
		for _, call := range []disktest.Call{disktest.Reading, disktest.Creating, disktest.Renamed} {
			d := disktest.New()
			gate := &disktest.Gate{FS: d}
			s := On(gate)
			outgrowSnapshot(t, s, 1)

			reached, release := gate.Hold(call, "tallies.json")
			done := make(chan error)
			go func() { done <- rewrite(s) }()
			<-reached

			readBefore, _ := d.Traffic()
			settle(t, s, beats(2, newcomer, cleo))
			readAfter, _ := d.Traffic()
			wantEqual(t, name+": the files read to settle", readAfter-readBefore, 0)
			afterCrash := savedTallies(t, On(d.Crash()))
			wantEqual(t, name+": the wins after a power cut", afterCrash.Find(testKind, newcomer).Wins, 1)

			release()
			must(t, <-done)
			settle(t, s, beats(2, newcomer, cleo), beats(3, newcomer, cleo))
			for _, store := range []*Store{s, On(d.Crash())} {
				must(t, store.View(guild, func(current *Standings) {
					wantEqual(t, name+": the wins in the current season", current.Find(testKind, newcomer).Wins, 2)
				}))
			}
			if size := s.sizeOf(logName(guild)); size > leastLog {
				t.Errorf("%s left a log of %d bytes", name, size)
			}
		}
	}
}

// Each step of a rewrite that has a later line to keep fails in turn: once alone, and once as a power cut.
func TestAResultDuringARewriteSurvivesWhicheverStepFails(t *testing.T) {
	t.Parallel()
	var settledMeanwhile bool
	setUp := func(s *Store) { settle(t, s, beats(1, ana, ben)) }
	rewrite := func(s *Store) error {
		return s.rewrite(guild, func(*journal) error {
			err := s.Settle(guild, beats(2, cleo, ben))
			settledMeanwhile = err == nil
			return err
		})
	}

	failEachStep(setUp, rewrite, func(d *disktest.Disk, s *Store) {
		settle(t, s, beats(3, ana, ben))

		saved := savedTallies(t, On(d.Crash()))
		wantEqual(t, "Ana's wins", saved.Find(testKind, ana).Wins, 2)
		if settledMeanwhile {
			wantEqual(t, "Cleo's wins", saved.Find(testKind, cleo).Wins, 1)
		}
	})
}

func TestSettleCompactsOnlyASmallServer(t *testing.T) {
	t.Parallel()
	s := On(disktest.New())
	settle(t, s, beatsFor(1, ana, ben, 0, strings.Repeat("x", leastLog)), beats(2, ana, ben))
	small := s.journalVersion(guild)
	if small.snapshot == (disk.Version{}) || small.needsCompacting() {
		t.Errorf("a small server's files are %+v", small)
	}

	outgrowSnapshot(t, s, 3)
	settle(t, s, beats(4, ana, ben))
	wantEqual(t, "a large server's snapshot", s.journalVersion(guild).snapshot, small.snapshot)
}
