// Package leaktest fails a package's tests if they leave a goroutine behind.
package leaktest

import (
	"fmt"
	"testing"
	"time"

	"go.uber.org/goleak"
)

// patience is how long goroutines get to finish after the last test. A discordgo session takes a second to
// close, which is longer than goleak waits by itself.
const patience = 5 * time.Second

// Run runs the tests and returns their exit code. If they pass but a goroutine is still running afterwards,
// Run prints the goroutine's stack and returns 1.
func Run(m *testing.M) int {
	if code := m.Run(); code != 0 {
		return code
	}

	deadline := time.Now().Add(patience)
	for {
		leak := goleak.Find()
		if leak == nil {
			return 0
		}
		if time.Now().After(deadline) {
			fmt.Println(leak)
			return 1
		}
	}
}
