package storage

import (
	"math/rand/v2"
	"testing"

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

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// randomResult is a staked game among three of so many players.
func randomResult(rng *rand.Rand, game ID, players int) Result {
	r := Result{Game: game, Kind: "k", Stake: rng.Int64N(3), Currency: "rum"}
	first := rng.IntN(players)
	for i, outcome := range []Outcome{Won, Lost, Played} {
		user := 1<<60 + ID((first+i*(1+first%5))%players)
		r.Players = append(r.Players, Finisher{User: user, Name: "Long John Silver", Outcome: outcome, Nerve: BluffStats{Bluffs: 2, Calls: 1}})
	}
	return r
}

// veterans writes a server whose players have each met 20 rivals.
func veterans(b *testing.B, s *Store, guild ID, players int) {
	var t Tallies
	for i := range players {
		p := Tally{User: 1<<60 + ID(i), Kind: "k", Name: "Long John Silver", Record: Record{40, 20, 20, 0}, Rating: float64(900 + i%200), Versus: map[ID]Record{}}
		for rival := range 20 {
			p.Versus[1<<60+ID((i+1+rival)%players)] = Record{2, 1, 1, 0}
		}
		t.Players = append(t.Players, p)
	}
	if err := snapshotFormat.write(s, talliesName(guild), &snapshot{Tallies: t}); err != nil {
		b.Fatal(err)
	}
}

// failEachStep runs try with each of its disk steps failing in turn, alone and as a power cut.
func failEachStep(setUp func(*Store), try func(*Store) error, then func(d *disktest.Disk, s *Store)) {
	for failing, done := 1, false; !done; failing++ {
		for _, powerCut := range []bool{false, true} {
			d := disktest.New()
			s := On(d)
			setUp(s)
			at := d.Steps() + failing
			d.FailWhen(func(step int) bool { return step == at || powerCut && step > at })
			done = try(s) == nil && d.Steps() < at
			if d.FailWhen(func(int) bool { return false }); powerCut {
				d = d.Crash()
				s = On(d)
			}
			then(d, s)
		}
	}
}
