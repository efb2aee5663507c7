package storage

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"liarsbot/internal/disk/disktest"
)

// The tests use one server, with three users.
const (
	guild = 7

	ana  = 1
	ben  = 2
	cleo = 3
)

// testKind is the kind of every game in these tests.
const testKind Kind = "k"

// firstLongID is an id with as many digits as Discord's ids have, so that benchmarks write files of a realistic size.
const firstLongID ID = 1 << 60

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantErrorWith fails the test unless err is an error whose text contains every one of the parts.
func wantErrorWith(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want an error with %q", err, part)
		}
	}
}

func wantEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// notes returns a store's games as games whose whole state is one string.
func notes(s *Store) Games[string] { return GamesIn(s, func(*string, ID, ID) error { return nil }) }

// beats returns the result of a two-player game with no stake.
func beats(game, winner, loser ID) Result {
	players := []Finisher{{User: winner, Outcome: Won}, {User: loser, Outcome: Lost}}
	return Result{Game: game, Kind: testKind, Players: players}
}

// beatsFor returns the result of a two-player game that was played for a stake.
func beatsFor(game, winner, loser ID, stake int64, currency string) Result {
	r := beats(game, winner, loser)
	r.Stake = stake
	r.Currency = currency
	return r
}

func settle(t testing.TB, s *Store, results ...Result) {
	t.Helper()
	for _, r := range results {
		must(t, s.Settle(guild, r))
	}
}

// savedTallies reads the server's tallies from the disk, and not from the store's cache.
func savedTallies(t *testing.T, s *Store) *Tallies {
	t.Helper()
	tallies, err := s.Tallies(guild)
	must(t, err)
	return &tallies
}

// randomResult returns a game with a random stake, between three players from a server with the given number of users.
func randomResult(rng *rand.Rand, game ID, users int) Result {
	r := Result{Game: game, Kind: testKind, Stake: rng.Int64N(3), Currency: "rum"}
	first := rng.IntN(users)
	gap := 1 + first%5
	for i, outcome := range []Outcome{Won, Lost, Played} {
		r.Players = append(r.Players, Finisher{
			User:    firstLongID + ID((first+i*gap)%users),
			Name:    "Long John Silver",
			Outcome: outcome,
			Nerve:   BluffStats{Bluffs: 2, Calls: 1},
		})
	}
	return r
}

// writeVeterans writes the tallies of a server whose players have each met 20 rivals.
func writeVeterans(t testing.TB, s *Store, guild ID, players int) {
	const rivals = 20
	var tallies Tallies
	for i := range players {
		tally := Tally{
			User:   firstLongID + ID(i),
			Kind:   testKind,
			Name:   "Long John Silver",
			Record: Record{Played: 2 * rivals, Wins: rivals, Losses: rivals},
			Rating: float64(900 + i%200),
			Versus: map[ID]Record{},
		}
		for n := range rivals {
			rival := firstLongID + ID((i+1+n)%players)
			tally.Versus[rival] = Record{Played: 2, Wins: 1, Losses: 1}
		}
		tallies.Players = append(tallies.Players, tally)
	}
	must(t, snapshotFormat.write(s, talliesName(guild), &snapshot{Tallies: tallies}))
}

// failStep makes one step of a disk fail. In a power cut, every later step fails too.
func failStep(d *disktest.Disk, failing int, powerCut bool) {
	d.FailWhen(func(step int) bool {
		if powerCut {
			return step >= failing
		}
		return step == failing
	})
}

// failEachStep makes each disk step of try fail in turn: once alone, and once as a power cut. Every run starts with
// setUp on a new disk, and ends with check on a working disk, which after a power cut holds only what survived.
func failEachStep(setUp func(*Store), try func(*Store) error, check func(d *disktest.Disk, s *Store)) {
	pastLastStep := false
	for nth := 1; !pastLastStep; nth++ {
		for _, powerCut := range []bool{false, true} {
			d := disktest.New()
			s := On(d)
			setUp(s)

			failing := d.Steps() + nth
			failStep(d, failing, powerCut)
			err := try(s)
			pastLastStep = err == nil && d.Steps() < failing

			d.FailWhen(nil)
			if powerCut {
				d = d.Crash()
				s = On(d)
			}
			check(d, s)
		}
	}
}
