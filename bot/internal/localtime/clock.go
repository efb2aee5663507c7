// Package localtime is times of day, days and zones, as people type and live them.
package localtime

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Clock is a time of day, in minutes after midnight.
type Clock int

// Valid reports whether the clock falls within a day.
func (c Clock) Valid() bool { return c >= 0 && c < 24*60 }

func (c Clock) String() string { return fmt.Sprintf("%02d:%02d", c/60, c%60) }

// Words are how times are said, in every language at once.
type Words struct {
	Noon, Midnight []string
	AM, PM, Night  []string // after an hour
	Half           []string // after an hour
	Filler         []string // such as "at", which adds nothing
}

var clockPattern = regexp.MustCompile(`^(\d{1,2})(?:[:.,h ]?(\d\d)(?::00)?)? ?(?:hs?|o'?clock)? ?(?:([apn])\.? ?(?:m\.?)?)?$`)

// plain rewrites a time in the few words that clockPattern knows.
func (w Words) plain(text string) string {
	text = " " + fold(text) + " "
	for _, kind := range []struct {
		phrases []string
		means   string
	}{{w.Midnight, "12 n"}, {w.Noon, "12 p"}, {w.Half, "30"}, {w.AM, "am"}, {w.PM, "pm"}, {w.Night, "n"}, {w.Filler, ""}} {
		for _, phrase := range kind.phrases {
			text = strings.Replace(text, " "+fold(phrase)+" ", " "+kind.means+" ", 1)
		}
	}
	text = strings.Join(strings.Fields(text), " ")
	return strings.NewReplacer("12 12 ", "12 ", "12:00 12 ", "12 ", "12 p 30", "12:30 p", "12 n 30", "12:30 n", "24:00", "0").Replace(text)
}

// ParseClock reads 9, 09:00, 9am, 9:30 p.m., 21.30, 2130, 21h30, and times in words.
func ParseClock(text string, w Words) (Clock, bool) {
	parts := clockPattern.FindStringSubmatch(w.plain(text))
	if parts == nil {
		return 0, false
	}
	hour, _ := strconv.Atoi(parts[1])
	minute, _ := strconv.Atoi(parts[2])
	if half := parts[3]; half != "" {
		if hour < 1 || hour > 12 {
			return 0, false
		}
		if hour %= 12; half == "p" || half == "n" && hour >= 6 {
			hour += 12
		}
	}
	return Clock(hour*60 + minute), hour < 24 && minute < 60
}

// Day is a date, as a count of days.
type Day int64

const secondsPerDay = 24 * 60 * 60

// DayOf is the date that t's own zone shows.
func DayOf(t time.Time) Day {
	y, m, d := t.Date()
	return Day(time.Date(y, m, d, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

// On is the moment when a zone's clocks show c on that day. If they skip it, it
// is the moment at which they would have shown it had they not been changed.
func (c Clock) On(day Day, zone *time.Location) time.Time {
	wall := time.Unix(int64(day)*secondsPerDay+int64(c)*60, 0).UTC()
	t := time.Date(wall.Year(), wall.Month(), wall.Day(), wall.Hour(), wall.Minute(), 0, 0, zone)
	// For a skipped time, time.Date may answer with one before the gap.
	_, offset := t.Zone()
	return t.Add(max(0, time.Duration(wall.Unix()-t.Unix()-int64(offset))*time.Second))
}
