// Package odds is the hypergeometric distribution: drawing without replacement.
package odds

// Epsilon is far above the rounding error here and far below any gap between
// two chances that matters, so chances this close count as equal.
const Epsilon = 1e-12

// Choose is the number of ways to take k things from n.
func Choose(n, k int) float64 {
	if k < 0 || k > n {
		return 0
	}
	ways := 1.0
	for i := range k {
		ways = ways * float64(n-i) / float64(i+1)
	}
	return ways
}

// Tail holds, at each index, the chance of at least that many hits.
type Tail []float64

// Draw returns the Tail for drawing from a pool of which good cards are hits.
func Draw(pool, good, draws int) Tail {
	least, most := max(0, draws-(pool-good)), min(draws, good)
	tail := make(Tail, most+1)
	// Each term follows from the last, and the sum scales them afterwards.
	tail[least] = 1
	for k := least; k < most; k++ {
		tail[k+1] = tail[k] * float64((good-k)*(draws-k)) / float64((k+1)*(pool-good-draws+k+1))
	}
	for k := most - 1; k >= 0; k-- {
		tail[k] += tail[k+1]
	}
	for k := most; k >= 0; k-- {
		tail[k] /= tail[0]
	}
	return tail
}

// AtLeast is the chance of at least n hits.
func (t Tail) AtLeast(n int) float64 {
	if n >= len(t) {
		return 0
	}
	return t[max(n, 0)]
}
