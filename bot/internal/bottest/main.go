package bottest

import (
	"os"
	"testing"

	"liarsbot/bot/internal/leaktest"
)

// Main runs a package's tests, and exits. It fails them if they leave a goroutine behind.
func Main(m *testing.M) {
	os.Exit(leaktest.Run(m))
}
