package storage

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"

	"liarsbot/internal/disk"
	"liarsbot/internal/disk/disktest"
)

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
