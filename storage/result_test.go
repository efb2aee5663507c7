package storage

import (
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"liarsbot/internal/disk/disktest"
)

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
