// Package heavy keeps long computations, such as a search or the decoding of a large file, to half of the cores. The
// other half is then always free for the moves of games in progress.
package heavy

import "runtime"

// slots holds one value for each piece of heavy work that is running.
var slots = make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2))

// Do waits for its turn, and then calls work. The wait can be long, so the caller must hold no lock that a move
// needs. The work must not call Do itself, because it could then wait for ever.
func Do(work func()) {
	slots <- struct{}{}
	defer func() { <-slots }()

	work()
}
