package storage

import (
	"sync"
	"testing"

	"liarsbot/internal/disk/disktest"
)

func TestAGameIsCountedOnceWhileItIsInPlay(t *testing.T) {
	t.Parallel()
	s := On(disktest.New())
	for game := range ID(2) {
		must(t, notes(s).Save(guild, game, new("finished")))
	}
	first := beatsFor(0, ana, ben, 5, "rum")
	second := beatsFor(1, ana, ben, 5, "rum")

	settle(t, s, first, second, first, second)

	got := savedTallies(t, s)
	wantEqual(t, "Ana's wins", got.Find(testKind, ana).Wins, 2)
	wantEqual(t, "Ben's debt", got.Debts[0].Amount, 10)

	// Game 0 is retired and game 2 has no file, so only game 1 is still in play when the log is compacted.
	must(t, notes(s).Retire(guild, 0))
	settle(t, s, beats(2, ana, ben))
	must(t, s.rewrite(guild, changeNothing))

	saved, err := snapshotFormat.read(s, talliesName(guild))
	must(t, err)
	wantEqual(t, "the settled games", saved.Settled, []ID{1})
}

func TestSettlingAtOnceLosesNothing(t *testing.T) {
	t.Parallel()
	const games = 50
	s := On(disktest.New())

	var settlers sync.WaitGroup
	for game := range ID(games) {
		settlers.Go(func() {
			if err := s.Settle(guild, beats(game, ana, ben)); err != nil {
				t.Error(err)
			}
		})
	}
	settlers.Wait()

	loser := savedTallies(t, s).Find(testKind, ben)
	wantEqual(t, "Ben's losses", loser.Losses, games)
	wantEqual(t, "Ben's streak", loser.Streak, -games)
}

func TestResultsAddUpToATally(t *testing.T) {
	t.Parallel()
	s := On(disktest.New())
	bluffs := Nerve{Bluffs: 3, BluffsStood: 2}
	withBystander := beats(3, ben, ana)
	withBystander.Players = append(withBystander.Players, Finisher{User: cleo, Outcome: Played})
	draw := Result{Game: 4, Kind: testKind, Players: []Finisher{
		{User: ana, Outcome: Drew, Role: "Liar", Nerve: bluffs},
		{User: ben, Outcome: Drew},
	}}

	settle(t, s, beats(1, ana, ben), beats(2, ana, ben), withBystander, draw)

	got := savedTallies(t, s)
	record := Record{Played: 4, Wins: 2, Losses: 1, Draws: 1}
	wantEqual(t, "Ana's tally", got.Find(testKind, ana), &Tally{
		User:       ana,
		Kind:       testKind,
		Record:     record,
		Nerve:      bluffs,
		BestStreak: 2,
		// By Elo's formula with K = 32, the four games take Ana to 1016, 1030.53, 1011.75 and 1010.67.
		Rating: 1010.67,
		Versus: map[ID]Record{ben: record},
		Roles:  map[string]Record{"Liar": {Played: 1, Draws: 1}},
	})

	second := got.Ranking(testKind)[1]
	wantEqual(t, "the player in second place", second.User, cleo)
	wantEqual(t, "Cleo's record", second.Record, Record{Played: 1})
	wantEqual(t, "Cleo's rating", second.Rating, 1000)
}
