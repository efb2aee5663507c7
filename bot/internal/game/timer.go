package game

import "time"

// Timer is the time allowed for a turn, written as players choose it. The empty Timer stands for the default.
type Timer string

// Timers lists what players can choose.
var Timers = []string{"off", "1m", "5m", "1h", "1d"}

var timerLengths = map[Timer]time.Duration{
	"":    5 * time.Minute,
	"off": 0,
	"1m":  time.Minute,
	"5m":  5 * time.Minute,
	"1h":  time.Hour,
	"1d":  24 * time.Hour,
}

// Length returns the time allowed, which is 0 for no timer, and reports whether t is one of the choices.
func (t Timer) Length() (time.Duration, bool) {
	length, ok := timerLengths[t]
	return length, ok
}
