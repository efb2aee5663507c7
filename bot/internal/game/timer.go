package game

import "time"

// Timer is the time for a turn, as players choose it. The empty one is the default.
type Timer string

// Timers lists the choices.
var Timers = []string{"off", "1m", "5m", "1h", "1d"}

var timerLengths = map[Timer]time.Duration{"": 5 * time.Minute, "off": 0, "1m": time.Minute, "5m": 5 * time.Minute, "1h": time.Hour, "1d": 24 * time.Hour}

// Length is 0 for no timer. It reports false for what is not one of the choices.
func (t Timer) Length() (time.Duration, bool) {
	length, ok := timerLengths[t]
	return length, ok
}
