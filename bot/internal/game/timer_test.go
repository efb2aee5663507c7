package game_test

import (
	"testing"
	"time"

	"liarsbot/bot/internal/game"
)

func TestATimerIsReadAsPeopleTypeIt(t *testing.T) {
	t.Parallel()
	valid := map[game.Timer]time.Duration{
		"": 5 * time.Minute, "OFF": 0, "none": 0, "1H": time.Hour, "60m": time.Hour, " 10m ": 10 * time.Minute,
		"10 mins": 10 * time.Minute, "2 Hours": 2 * time.Hour, "120s": 2 * time.Minute, "1 day": 24 * time.Hour,
	}
	for timer, want := range valid {
		if got, ok := timer.Length(); got != want || !ok {
			t.Errorf("%q is %v, %t", timer, got, ok)
		}
	}

	for _, timer := range []game.Timer{"10", "0m", "30s", "90m", "1.5h", "2d", "5ms", "-1h", "soon", "99999d"} {
		if got, ok := timer.Length(); ok {
			t.Errorf("%q is taken for %v", timer, got)
		}
	}
}
