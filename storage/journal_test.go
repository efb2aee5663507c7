package storage

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"liarsbot/internal/disk"
	"liarsbot/internal/disk/disktest"
)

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

func TestTheCacheTheFilesAndAPlainSortAgree(t *testing.T) {
	d, rng := disktest.New(), rand.New(rand.NewPCG(1, 1))
	s := On(d)
	for game := range ID(600) {
		r := randomResult(rng, game, 40)
		err := s.Settle(guild, r)
		if game%7 == 0 {
			_, err = s.Forgive(guild, r.Players[0].User, r.Players[1].User)
		}
		if game == 500 {
			err = s.Forget(guild, r.Players[2].User)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	want := settled(t, On(d.Crash()))
	err := s.View(guild, func(got *Standings) {
		if diff := cmp.Diff(*want, got.tallies()); diff != "" || len(want.Debts) == 0 {
			t.Error(diff)
		}
		for i, p := range want.Ranking("k") {
			if got.Ranking("k")[i].User != p.User {
				t.Errorf("place %d is not %d's", i+1, p.User)
			}
		}
		if fresh, _ := newStandings(snapshot{Tallies: *want}); fresh.size() != got.size() {
			t.Errorf("the size has drifted from %d to %d", fresh.size(), got.size())
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}

// Each step of an append and of a compaction fails, alone and as a power cut.
func TestAResultIsCountedOnceWhicheverStepFails(t *testing.T) {
	long := strings.Repeat("rum", leastLog) // so that every other result compacts
	for failing, done := 1, false; !done; failing++ {
		for _, powerCut := range []bool{false, true} {
			d := disktest.New()
			s := On(d)
			for game := range ID(4) {
				if err := notes(s).Save(guild, game, new("finished")); err != nil {
					t.Fatal(err)
				}
			}
			at := d.Steps() + failing
			d.FailWhen(func(step int) bool { return step == at || powerCut && step > at })
			done = true
			for game := range ID(4) {
				r := beats(game, ana, ben, 1, []string{long, "rum"}[game%2])
				if s.Settle(guild, r) != nil {
					if done = false; powerCut {
						d = d.Crash()
						s = On(d)
					}
					settled(t, s, r)
				}
			}
			if got := settled(t, On(d.Crash()), beats(0, ana, ben, 1, "rum")).Find("k", ana); got.Wins != 4 {
				t.Errorf("step %d, power cut %v: %d wins", failing, powerCut, got.Wins)
			}
		}
	}
}

func TestAReaderIsRightWhileAWriterCompacts(t *testing.T) {
	const games = 300
	d := disktest.New()
	var counted atomic.Int64
	go func() {
		for s := On(d); counted.Load() < games; counted.Add(1) {
			_ = s.Settle(guild, beats(ID(counted.Load()), ana, ben, 0, strings.Repeat("x", leastLog/3)))
		}
	}()
	for least := int64(0); least < games; {
		least = counted.Load()
		if p := settled(t, On(d)).Find("k", ana); least > 0 && (int64(p.Wins) < least || int64(p.Wins) > counted.Load()+1) {
			t.Fatalf("read %d wins after %d", p.Wins, least)
		}
	}
}

func TestADamagedLogIsNamed(t *testing.T) {
	for content, want := range map[string]string{
		"nonsense\n": "damaged", `{"format":1,"line":3}` + "\n": "has line 1", `{"format":2,"result":7}` + "\n": "newer",
	} {
		d := disktest.New()
		if err := errors.Join(disk.MakeDir(d, "guilds/7"), disk.Replace(d, logName(guild), []byte(content))); err != nil {
			t.Fatal(err)
		}
		if err := fmt.Sprint(On(d).Settle(guild, beats(1, ana, ben, 0, ""))); !strings.Contains(err, "results.jsonl") || !strings.Contains(err, want) {
			t.Errorf("%s: got %v", content, err)
		}
	}
}

func TestPurgeReadsOnlyWhatTheIndexLacks(t *testing.T) {
	d := disktest.New()
	games := notes(On(d))
	for game := range ID(50) {
		if err := errors.Join(games.Save(guild, game, new("over")), games.Retire(guild, game)); err != nil {
			t.Fatal(err)
		}
		if game > 0 {
			games.Index(guild, Summary{Game: game, Users: []ID{900 + game%10}})
		}
	}
	before, _ := d.Traffic()
	err := games.Purge(guild, func(*string) Summary { return Summary{Users: []ID{900}} }, func(s Summary) bool { return s.Users[0] == 900 }, func(err error) { t.Error(err) })
	after, _ := d.Traffic()
	left, _ := notes(On(d.Crash())).List(guild, Retired)
	if index, _ := d.ReadFile(indexName(guild)); err != nil || after-before != 2 || len(left) != 45 || bytes.Contains(index, []byte("900")) {
		t.Errorf("%v; %d files were read and %d are left", err, after-before, len(left))
	}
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

// BenchmarkBytesWritten also runs long enough for the large server to compact.
func BenchmarkBytesWritten(b *testing.B) {
	perResult := func(players, results int) float64 {
		d, rng := disktest.New(), rand.New(rand.NewPCG(1, 1))
		s := On(d)
		veterans(b, s, guild, players)
		_, before := d.Traffic()
		for game := range ID(results) {
			if err := s.Settle(guild, randomResult(rng, 1<<60+game, players)); err != nil {
				b.Fatal(err)
			}
		}
		_, after := d.Traffic()
		return float64(after-before) / float64(results)
	}
	for b.Loop() {
		small := perResult(100, 10_000)
		b.ReportMetric(small, "small-bytes")
		b.ReportMetric(perResult(10_000, 10_000)/small, "large/small")
		b.ReportMetric(perResult(10_000, 150_000)/small, "long-run/small")
	}
}

// BenchmarkCache weighs the standings kept after 5,000 servers have been looked at.
func BenchmarkCache(b *testing.B) {
	s := Open(b.TempDir())
	for guild := range ID(5000) {
		veterans(b, s, guild, []int{30, 30, 30, 100}[guild%4])
	}
	heap := func() float64 {
		runtime.GC()
		var m runtime.MemStats
		runtime.ReadMemStats(&m)
		return float64(m.HeapAlloc) / (1 << 20)
	}
	before := heap()
	for b.Loop() {
		for guild := range ID(5000) {
			if err := s.View(guild, func(*Standings) {}); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(heap()-before, "MiB")
	runtime.KeepAlive(s)
}
