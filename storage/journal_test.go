package storage

import (
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"

	"liarsbot/internal/disk"
	"liarsbot/internal/disk/disktest"
)

// Each step of an append and of a compaction fails in turn: once alone, and once as a power cut.
func TestAResultIsCountedOnceWhicheverStepFails(t *testing.T) {
	t.Parallel()
	const games = 4
	// Every other result has a very long currency, which makes the log large enough to be compacted.
	currencies := []string{strings.Repeat("rum", leastLog), "rum"}

	anyFailed := true
	for nth := 1; anyFailed; nth++ {
		for _, powerCut := range []bool{false, true} {
			d := disktest.New()
			s := On(d)
			for game := range ID(games) {
				must(t, notes(s).Save(guild, game, new("finished")))
			}
			failStep(d, d.Steps()+nth, powerCut)

			anyFailed = false
			for game := range ID(games) {
				r := beatsFor(game, ana, ben, 1, currencies[game%2])
				if err := s.Settle(guild, r); err == nil {
					continue
				}
				anyFailed = true
				if powerCut {
					d = d.Crash()
					s = On(d)
				}
				settle(t, s, r)
				// The files must be readable straight after the retry, and not only after later results.
				savedTallies(t, s)
			}

			restarted := On(d.Crash())
			settle(t, restarted, beatsFor(0, ana, ben, 1, "rum"))
			wins := savedTallies(t, restarted).Find(testKind, ana).Wins
			if wins != games {
				t.Errorf("step %d, power cut %v: %d wins", nth, powerCut, wins)
			}
		}
	}
}

func TestAReaderIsRightWhileAWriterCompacts(t *testing.T) {
	t.Parallel()
	const games = 300
	// With a currency of this length, the log is compacted after every few results.
	currency := strings.Repeat("x", leastLog/3)
	d := disktest.New()

	var counted atomic.Int64
	go func() {
		writer := On(d)
		for game := range ID(games) {
			_ = writer.Settle(guild, beatsFor(game, ana, ben, 0, currency))
			counted.Add(1)
		}
	}()

	var least int64
	for least < games {
		least = counted.Load()
		tally := savedTallies(t, On(d)).Find(testKind, ana)
		// The writer may have saved one more result than it has yet added to its count.
		most := counted.Load() + 1
		if least == 0 {
			continue
		}

		wins := int64(tally.Wins)
		if wins < least || wins > most {
			t.Fatalf("read %d wins, want from %d to %d", wins, least, most)
		}
	}
}

func TestADamagedLogIsNamed(t *testing.T) {
	t.Parallel()
	cases := []struct{ line, want string }{
		{`nonsense`, "damaged"},
		{`{"format":1,"line":3}`, "has line 1"},
		{`{"format":2,"result":7}`, "newer"},
	}
	for _, c := range cases {
		d := disktest.New()
		must(t, disk.MakeDir(d, guildDir(guild)))
		must(t, disk.Replace(d, logName(guild), []byte(c.line+"\n")))

		err := On(d).Settle(guild, beats(1, ana, ben))

		wantErrorWith(t, err, "results.jsonl", c.want)
	}
}

// BenchmarkBytesWritten compares the bytes written for each result in a small server and in a large server. The long
// run has enough results for the large server's log to be compacted.
func BenchmarkBytesWritten(b *testing.B) {
	bytesPerResult := func(players, results int) float64 {
		d := disktest.New()
		s := On(d)
		rng := rand.New(rand.NewPCG(1, 1))
		writeVeterans(b, s, guild, players)

		_, before := d.Traffic()
		for game := range ID(results) {
			settle(b, s, randomResult(rng, firstLongID+game, players))
			must(b, s.Compact(guild))
		}
		_, after := d.Traffic()
		return float64(after-before) / float64(results)
	}

	for b.Loop() {
		small := bytesPerResult(100, 10_000)
		b.ReportMetric(small, "small-bytes")
		b.ReportMetric(bytesPerResult(10_000, 10_000)/small, "large/small")
		b.ReportMetric(bytesPerResult(10_000, 150_000)/small, "long-run/small")
	}
}
