package e2e_test

import (
	"os"
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestMain(m *testing.M) {
	code := bottest.RunTests(m)
	_ = os.RemoveAll(buildDir)
	os.Exit(code)
}
