package bottest

import (
	"flag"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"testing"

	"liarsbot/bot/internal/leaktest"
)

const (
	// leastParallel is how many tests run at once on a small machine. Go's default is one test for each core,
	// which leaves the cores idle while tests wait for a timer, a process or a browser.
	leastParallel = 8
	// gcPercent makes garbage collection rarer than Go's default of 100. The tests' heap is small and
	// short-lived, so by default about a fifth of their time goes on collecting it.
	gcPercent = 400
)

// Main is a whole TestMain: it calls RunTests and exits with the result.
func Main(m *testing.M) {
	os.Exit(RunTests(m))
}

// RunTests runs a package's tests and returns their exit code. The tests fail if they leave a goroutine behind.
func RunTests(m *testing.M) int {
	flag.Parse()
	given := map[string]bool{}
	flag.Visit(func(f *flag.Flag) { given[f.Name] = true })

	// Benchmarks must measure the bot as it really runs, and fuzzing takes -parallel as its number of processes.
	if given["test.bench"] || given["test.fuzz"] {
		return leaktest.Run(m)
	}

	if !given["test.parallel"] {
		parallel := max(leastParallel, runtime.GOMAXPROCS(0))
		if err := flag.Set("test.parallel", strconv.Itoa(parallel)); err != nil {
			panic(err)
		}
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	return leaktest.Run(m)
}
