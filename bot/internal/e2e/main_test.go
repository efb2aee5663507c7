package e2e_test

import (
	"os"
	"testing"

	"liarsbot/bot/internal/leaktest"
)

func TestMain(m *testing.M) {
	code := leaktest.Run(m)
	_ = os.RemoveAll(binaryDir)
	os.Exit(code)
}
