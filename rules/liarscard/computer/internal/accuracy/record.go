package main

import (
	"fmt"
	"math"
)

// binCount is how many equal ranges the chances are sorted into, to compare each range with what happened in it.
const binCount = 10

// A result is the chance that the coach gave to a move, and what the move then won.
type result struct{ said, happened float64 }

// A record is the results of many moves.
type record []result

// brier returns the mean of the squared differences between what was said and what happened.
func (r record) brier() float64 {
	sum := 0.0
	for _, result := range r {
		miss := result.said - result.happened
		sum += miss * miss
	}
	return sum / float64(len(r))
}

// gap returns the mean distance, in percentage points, between what was said in a bin and what happened
// in it. It also returns the gap that sampling noise would give on average, were every chance true.
func (r record) gap() (gap, noise float64) {
	var misses, squares [binCount]float64
	for _, result := range r {
		bin := min(int(result.said*binCount), binCount-1)
		miss := result.said - result.happened
		misses[bin] += miss
		squares[bin] += miss * miss
	}

	// A normal variable lies this many standard deviations from its mean, on average.
	meanDistance := math.Sqrt(2 / math.Pi)
	for bin := range binCount {
		gap += math.Abs(misses[bin])
		noise += meanDistance * math.Sqrt(squares[bin])
	}
	perResult := 100 / float64(len(r))
	return gap * perResult, noise * perResult
}

func (r record) String() string {
	gap, noise := r.gap()
	return fmt.Sprintf("%.3f, %.1f (%.1f)", r.brier(), gap, noise)
}
