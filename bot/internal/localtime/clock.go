// Package localtime is times of day, days and zones, as people type and live them.
package localtime

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

// Clock is a time of day, in minutes after midnight.
type Clock int

// Valid reports whether the clock falls within a day.
func (c Clock) Valid() bool { return c >= 0 && c < 24*60 }

func (c Clock) String() string { return fmt.Sprintf("%02d:%02d", c/60, c%60) }

var clockPattern = regexp.MustCompile(`^(\d{1,2})(?:[:.h ]?(\d\d)(?::00)?)? ?(?:h|o'?clock|([ap])\.?(?:m\.?)?)?$`)

// ParseClock reads 9, 09:00, 9am, 9:30 p.m., 21.30, 2130, 21h30, noon and midnight.
func ParseClock(text string) (Clock, bool) {
	text = strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(text))), " ")
	switch text {
	case "noon", "midday":
		return 12 * 60, true
	case "midnight", "24:00":
		return 0, true
	}
	parts := clockPattern.FindStringSubmatch(text)
	if parts == nil {
		return 0, false
	}
	hour, _ := strconv.Atoi(parts[1])
	minute, _ := strconv.Atoi(parts[2])
	if half := parts[3]; half != "" {
		if hour < 1 || hour > 12 {
			return 0, false
		}
		if hour %= 12; half == "p" {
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
