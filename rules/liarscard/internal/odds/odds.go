// Package odds works out the chances of drawing cards without putting them back,
// which follow the hypergeometric distribution.
package odds

// Epsilon is the distance within which two chances count as equal. It is far above
// this package's rounding error, and far below any difference that matters in play.
const Epsilon = 1e-12

// Choose returns the number of ways to take k things from n.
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

// Tail holds, at index n, the chance that a draw includes at least n of the wanted cards.
type Tail []float64

// Draw returns the Tail for drawing a number of cards from a pool. The pool holds
// pool cards in all, and wanted of those are the cards being counted.
func Draw(pool, wanted, draws int) Tail {
	unwanted := pool - wanted
	least := max(0, draws-unwanted)
	most := min(draws, wanted)
	tail := make(Tail, most+1)

	// The chance of exactly k+1 wanted cards is a simple multiple of the chance of
	// exactly k. So the first chance is taken to be 1, and the scale is put right at the end.
	tail[least] = 1
	for k := least; k < most; k++ {
		tail[k+1] = tail[k] * float64((wanted-k)*(draws-k)) / float64((k+1)*(unwanted-draws+k+1))
	}

	return TailOf(tail)
}

// TailOf turns the relative chance of each exact count into a Tail, in the same memory.
func TailOf(exactly []float64) Tail {
	// Summing from the top turns each chance of "exactly k" into the chance of "at least k".
	tail := Tail(exactly)
	for k := len(tail) - 2; k >= 0; k-- {
		tail[k] += tail[k+1]
	}

	// Every count is at least 0, so tail[0] must come to 1, unless no count has any chance.
	for k := len(tail) - 1; k >= 0 && tail[0] > 0; k-- {
		tail[k] /= tail[0]
	}
	return tail
}

// AtLeast returns the chance that the draw includes at least n of the wanted cards.
func (t Tail) AtLeast(n int) float64 {
	if n >= len(t) {
		return 0
	}
	return t[max(n, 0)]
}

// Exactly returns, at index n, the chance that a draw includes exactly n of the wanted
// cards. Its arguments are those of Draw, and it has an entry for every n up to draws.
func Exactly(pool, wanted, draws int) []float64 {
	chances := make([]float64, draws+1)
	for n := range chances {
		chances[n] = Choose(wanted, n) * Choose(pool-wanted, draws-n) / Choose(pool, draws)
	}
	return chances
}

// Add returns the chance of each sum of two independent counts, given the chance of each value of either count.
func Add(a, b []float64) []float64 {
	sums := make([]float64, len(a)+len(b)-1)
	for j, chanceInB := range b {
		for i, chanceInA := range a {
			sums[i+j] += chanceInA * chanceInB
		}
	}
	return sums
}
