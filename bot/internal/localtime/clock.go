// Package localtime reads times of day, time zones and places as people type them,
// and works out when a time of day falls on a given date in a given zone.
package localtime

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

const (
	secondsPerMinute = 60
	minutesPerHour   = 60
	hoursPerDay      = 24
)

// Clock is a time of day, in minutes after midnight.
type Clock int

// Valid reports whether the time falls within a day.
func (c Clock) Valid() bool { return c >= 0 && c < hoursPerDay*minutesPerHour }

// String returns the time on the 24-hour clock, such as "09:30".
func (c Clock) String() string { return fmt.Sprintf("%02d:%02d", c/minutesPerHour, c%minutesPerHour) }

// Words lists the phrases that people use in a time of day, in every language at once.
type Words struct {
	Noon, Midnight []string
	// AM, PM and Night follow an hour, and say which part of the day is meant.
	AM, PM, Night []string
	// Half follows an hour, and adds thirty minutes.
	Half []string
	// Filler lists the words that add nothing to a time, such as "at".
	Filler []string
}

// clockPattern matches a time that Words.simplify has rewritten. It captures the hour,
// the minutes, and a letter for the part of the day: a for a.m., p for p.m. or n for night.
var clockPattern = regexp.MustCompile(`^` +
	`(\d{1,2})` + // 9
	`(?:[:.,h ]?(\d\d)(?::00)?)?` + // :30, h30 or :30:00
	` ?(?:hs?|o'?clock)?` + // h, hs or o'clock
	` ?(?:([apn])\.? ?(?:m\.?)?)?` + // p, pm or p.m.
	`$`)

// twelveOClockFixes repairs the ways of saying noon and midnight that clockPattern would not read.
var twelveOClockFixes = strings.NewReplacer(
	// "12 noon" and "12:00 noon" give the hour twice, once the word has become "12 p".
	"12 12 ", "12 ",
	"12:00 12 ", "12 ",
	// Half past noon and half past midnight have their minutes after the part of the day.
	"12 p 30", "12:30 p",
	"12 n 30", "12:30 n",
	// The end of one day is the start of the next.
	"24:00", "0",
)

// simplify rewrites a time that may have words in it, in the few forms that clockPattern knows.
func (w Words) simplify(text string) string {
	rewrites := []struct {
		phrases []string
		meaning string
	}{
		{w.Midnight, "12 n"},
		{w.Noon, "12 p"},
		{w.Half, "30"},
		{w.AM, "am"},
		{w.PM, "pm"},
		{w.Night, "n"},
		{w.Filler, ""},
	}

	// The spaces round the text and round each phrase make only whole words match.
	text = " " + fold(text) + " "
	for _, rewrite := range rewrites {
		for _, phrase := range rewrite.phrases {
			text = strings.Replace(text, " "+fold(phrase)+" ", " "+rewrite.meaning+" ", 1)
		}
	}
	return twelveOClockFixes.Replace(tidySpaces(text))
}

// ParseClock reads a time of day, such as 9, 09:00, 9am, 9:30 p.m., 21.30, 2130 or
// 21h30. The time may also use the given words, as in "noon" or "9 at night".
func ParseClock(text string, w Words) (Clock, bool) {
	match := clockPattern.FindStringSubmatch(w.simplify(text))
	if match == nil {
		return 0, false
	}

	// The pattern lets only digits through, and minutes that are left out are read as 0.
	hour, _ := strconv.Atoi(match[1])
	minute, _ := strconv.Atoi(match[2])

	if partOfDay := match[3]; partOfDay != "" {
		if hour < 1 || hour > 12 {
			return 0, false
		}
		hour = to24Hour(hour, partOfDay)
	}

	valid := hour < hoursPerDay && minute < minutesPerHour
	return Clock(hour*minutesPerHour + minute), valid
}

// to24Hour converts an hour from 1 to 12, given the letter that clockPattern captured for the part of the day.
func to24Hour(hour int, partOfDay string) int {
	// "6 at night" is in the evening, but "5 at night" is after midnight.
	const firstEveningHour = 6

	hour %= 12
	evening := partOfDay == "n" && hour >= firstEveningHour
	if partOfDay == "p" || evening {
		return hour + 12
	}
	return hour
}
