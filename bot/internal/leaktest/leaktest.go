// Package leaktest fails a package's tests if they leave a goroutine behind.
package leaktest

import (
	"fmt"
	"testing"

	"go.uber.org/goleak"
)

// Run runs the tests and returns their exit code. It waits longer than goleak
// alone would, since discordgo takes a second to wind down.
func Run(m *testing.M) int {
	code := m.Run()
	err := goleak.Find()
	for try := 0; err != nil && try < 10; try++ {
		err = goleak.Find()
	}
	if code == 0 && err != nil {
		fmt.Println(err)
		code = 1
	}
	return code
}
