package night_test

import (
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestMain(m *testing.M) { bottest.Main(m) }
