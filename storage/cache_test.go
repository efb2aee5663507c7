package storage

import (
	"math/rand/v2"
	"runtime"
	"testing"

	"liarsbot/internal/disk/disktest"
)

func TestTheCacheTheFilesAndAPlainSortAgree(t *testing.T) {
	t.Parallel()
	d := disktest.New()
	s := On(d)
	rng := rand.New(rand.NewPCG(1, 1))
	for game := range ID(600) {
		r := randomResult(rng, game, 40)
		settle(t, s, r)
		if game%7 == 0 {
			_, err := s.Forgive(guild, r.Players[0].User, r.Players[1].User)
			must(t, err)
		}
		if game == 500 {
			must(t, s.Forget(guild, r.Players[2].User))
		}
	}

	saved := savedTallies(t, On(d.Crash()))
	if len(saved.Debts) == 0 {
		t.Error("the games left no debts to compare")
	}
	err := s.View(guild, func(cached *Standings) {
		wantEqual(t, "the cached tallies", cached.tallies(), *saved)
		for i, tally := range saved.Ranking(testKind) {
			if cached.Ranking(testKind)[i].User != tally.User {
				t.Errorf("place %d is not %d's", i+1, tally.User)
			}
		}

		fresh, err := newStandings(snapshot{Tallies: *saved})
		must(t, err)
		wantEqual(t, "the estimated size", cached.size(), fresh.size())
	})
	must(t, err)
}

func TestALargeServerStaysInMemoryWhateverOthersDo(t *testing.T) {
	t.Parallel()
	const other = guild + 1
	d := disktest.New()
	s := On(d)
	writeVeterans(t, s, guild, 1100)
	writeVeterans(t, s, other, 10)
	filesReadToView := func(guild ID) int {
		before, _ := d.Traffic()
		must(t, s.View(guild, func(*Standings) {}))
		after, _ := d.Traffic()
		return after - before
	}
	filesReadToView(guild)
	filesReadToView(other)

	// These journals only claim to have many players, which is quicker than loading enough to fill the cache.
	for i := range ID(100) {
		for kind, bytes := range []int{largeJournalBytes / 2, 2 * cacheBytes} {
			standings := &Standings{meetings: bytes / versusEntryBytes}
			s.cache.put(&journal{guild: firstLongID + 2*i + ID(kind), standings: standings})
		}
	}

	wantEqual(t, "the files read for the large server", filesReadToView(guild), 0)
	wantEqual(t, "the files read for a small server", filesReadToView(other), 1)
}

// BenchmarkCache measures the memory that the cache keeps after the standings of 5,000 servers have been viewed.
func BenchmarkCache(b *testing.B) {
	const servers = 5000
	playerCounts := []int{30, 30, 30, 100}
	s := Open(b.TempDir())
	for i := range servers {
		writeVeterans(b, s, ID(i), playerCounts[i%len(playerCounts)])
	}

	before := heapMiB()
	for b.Loop() {
		for guild := range ID(servers) {
			must(b, s.View(guild, func(*Standings) {}))
		}
	}
	b.ReportMetric(heapMiB()-before, "MiB")
	runtime.KeepAlive(s)
}

func heapMiB() float64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / (1 << 20)
}
