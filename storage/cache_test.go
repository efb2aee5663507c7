package storage

import (
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/google/go-cmp/cmp"

	"liarsbot/internal/disk/disktest"
)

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
