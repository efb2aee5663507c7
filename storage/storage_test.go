package storage

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"liarsbot/internal/disk/disktest"
)

const guild, ana, ben, cleo = 7, 1, 2, 3

func notes(s *Store) Games[string] { return GamesIn(s, func(*string, ID, ID) error { return nil }) }

func beats(game, winner, loser ID, stake int64, currency string) Result {
	return Result{Game: game, Kind: "k", Stake: stake, Currency: currency, Players: []Finisher{{User: winner, Outcome: Won}, {User: loser, Outcome: Lost}}}
}

func settled(t *testing.T, s *Store, results ...Result) *Tallies {
	t.Helper()
	for _, r := range results {
		if err := s.Settle(guild, r); err != nil {
			t.Fatal(err)
		}
	}
	tallies, err := s.Tallies(guild)
	if err != nil {
		t.Fatal(err)
	}
	return &tallies
}

func TestAGameIsCountedOnceWhileItIsInPlay(t *testing.T) {
	s := On(disktest.New())
	for game := range ID(2) {
		if err := notes(s).Save(guild, game, new("finished")); err != nil {
			t.Fatal(err)
		}
	}
	first, second := beats(0, ana, ben, 5, "rum"), beats(1, ana, ben, 5, "rum")
	if got := settled(t, s, first, second, first, second); got.Find("k", ana).Wins != 2 || got.Debts[0].Amount != 10 {
		t.Errorf("got %+v", got)
	}
	if err := notes(s).Retire(guild, 0); err != nil {
		t.Fatal(err)
	}
	settled(t, s, beats(2, ana, ben, 0, ""))
	if err := s.withJournal(guild, (*journal).compact); err != nil {
		t.Fatal(err)
	}
	if file, _ := snapshotFormat.read(s, talliesName(guild)); !cmp.Equal(file.Settled, []ID{1}) {
		t.Errorf("the guard list is %v", file.Settled)
	}
}

func TestSettlingAtOnceLosesNothing(t *testing.T) {
	s := On(disktest.New())
	var all sync.WaitGroup
	for game := range ID(50) {
		all.Go(func() {
			if err := s.Settle(guild, beats(game, ana, ben, 0, "")); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if got := settled(t, s).Find("k", ben); got.Losses != 50 || got.Streak != -50 {
		t.Errorf("got %+v", got)
	}
}

func TestStandings(t *testing.T) {
	third := beats(3, ben, ana, 0, "")
	third.Players = append(third.Players, Finisher{User: cleo})
	draw := Result{Game: 4, Kind: "k", Players: []Finisher{{User: ana, Outcome: Drew, Role: "Liar", Nerve: Nerve{Bluffs: 3, BluffsStood: 2}}, {User: ben, Outcome: Drew}}}
	got := settled(t, On(disktest.New()), beats(1, ana, ben, 0, ""), beats(2, ana, ben, 0, ""), third, draw)
	// 1016, 1030.53, 1011.75, 1010.67 by Elo's formula with K = 32.
	want := &Tally{
		User: ana, Kind: "k", Record: Record{4, 2, 1, 1}, Nerve: Nerve{Bluffs: 3, BluffsStood: 2}, BestStreak: 2, Rating: 1010.67,
		Versus: map[ID]Record{ben: {4, 2, 1, 1}}, Roles: map[string]Record{"Liar": {Played: 1, Draws: 1}},
	}
	if diff := cmp.Diff(want, got.Find("k", ana)); diff != "" {
		t.Error(diff)
	}
	if watcher := got.Ranking("k")[1]; watcher.User != cleo || watcher.Record != (Record{Played: 1}) || watcher.Rating != 1000 {
		t.Errorf("second is %+v", watcher)
	}
}

func TestRatingsMoveByPlaces(t *testing.T) {
	got := settled(t, On(disktest.New()), Result{Kind: "k", Stake: 1, Players: []Finisher{
		{User: ana, Outcome: Lost, Place: 2}, {User: ben, Outcome: Won, Place: 1}, {User: cleo, Outcome: Lost, Place: 3},
	}})
	if text := fmt.Sprint(got.Players[0].Rating, got.Players[1].Rating, got.Players[2].Rating, got.Players[0].Versus[cleo].Wins, len(got.Debts)); text != "1000 1016 984 1 2" {
		t.Error(text)
	}
}

func TestDebtsAreNettedWithinACurrency(t *testing.T) {
	s := On(disktest.New())
	got := settled(t, s, beats(1, ana, ben, 5, "Rum"), beats(2, ben, ana, 8, "rum"), beats(3, ana, ben, 2, "gold"),
		beats(4, cleo, ana, 1, "gold"), beats(5, ana, cleo, 1, "gold"))
	if diff := cmp.Diff([]Debt{{ana, ben, 3, "Rum"}, {ben, ana, 2, "gold"}}, got.Debts); diff != "" {
		t.Error(diff)
	}
	forgiven, err := s.Forgive(guild, ana, ben)
	if left := settled(t, s).Debts; err != nil || !cmp.Equal(forgiven, []Debt{{ben, ana, 2, "gold"}}) || !cmp.Equal(left, []Debt{{ana, ben, 3, "Rum"}}) {
		t.Errorf("forgave %v, left %v, %v", forgiven, left, err)
	}
}

func TestAnUnreadableFileIsNamedAndKept(t *testing.T) {
	for content, want := range map[string]string{
		`{"format": 1, "data": {"players": [`:    "damaged",
		``:                                       "damaged",
		`{}`:                                     "damaged",
		`{"format": 1}`:                          "damaged",
		`{"format": 1, "data": {"players": 3}}`:  "damaged",
		`{"format": 3, "data": {"players": []}}`: "newer",
		`{"data": ["another shape"], "format": 3}`: "newer",
	} {
		dir := t.TempDir()
		s, name := Open(dir), filepath.Join(dir, talliesName(guild))
		settled(t, s, beats(1, ana, ben, 0, ""))
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		_, forgiving := s.Forgive(guild, ana, ben)
		for _, err := range []error{s.Settle(guild, beats(2, ana, ben, 0, "")), s.Forget(guild, ana), forgiving} {
			if text := fmt.Sprint(err); !strings.Contains(text, "guilds/7/tallies.json") || !strings.Contains(text, want) || errors.Is(err, ErrNewerFormat) != (want == "newer") {
				t.Errorf("%s: got %v", content, err)
			}
		}
		if after, _ := os.ReadFile(name); string(after) != content {
			t.Errorf("%s became %s", content, after)
		}
	}
}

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

func TestFilesArePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such modes")
	}
	dir := t.TempDir()
	settled(t, Open(dir), beats(1, ana, ben, 0, ""))
	for name, want := range map[string]os.FileMode{"guilds/7": 0o700, logName(guild): 0o600} {
		if info, err := os.Stat(filepath.Join(dir, name)); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s: %v, %v", name, info, err)
		}
	}
}

func TestOnlyShardsThatCannotOverlapShareAFolder(t *testing.T) {
	dir := t.TempDir()
	unlock, err := Lock(dir, Shard{0, 2})
	if err != nil {
		t.Fatal(err)
	}
	for sh, want := range map[Shard]string{{0, 2}: "already using", {1, 3}: "different SHARD_COUNT", {1, 2}: "<nil>"} {
		other, err := Lock(dir, sh)
		if !strings.Contains(fmt.Sprint(err), want) || err == nil && other() != nil {
			t.Errorf("%v: got %v, want %s", sh, err, want)
		}
	}
	if err := unlock(); err != nil {
		t.Fatal(err)
	}
	if unlock, err = Lock(dir, Shard{1, 3}); err != nil || unlock() != nil {
		t.Errorf("resharding after a stop: %v", err)
	}
}
