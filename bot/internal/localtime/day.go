package localtime

import "time"

// Day is a date, as a count of days since 1 January 1970.
type Day int64

const secondsPerDay = hoursPerDay * minutesPerHour * secondsPerMinute

// DayOf returns the date of a moment, in that moment's own time zone.
func DayOf(t time.Time) Day {
	year, month, day := t.Date()
	midnight := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	return Day(midnight.Unix() / secondsPerDay)
}

// Date returns the start of the day in UTC, from which its month and its day of the month can be read.
func (d Day) Date() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

// On returns the moment at which a zone's clocks show the time c on a day. If the clocks
// go forward past c that day, On returns the moment at which unchanged clocks would show c.
func (c Clock) On(day Day, zone *time.Location) time.Time {
	// The wanted date and time are held as though they were in UTC, whose clocks never change.
	wanted := time.Unix(int64(day)*secondsPerDay+int64(c)*secondsPerMinute, 0).UTC()
	moment := time.Date(wanted.Year(), wanted.Month(), wanted.Day(), wanted.Hour(), wanted.Minute(), 0, 0, zone)

	// For a time that the clocks skip, time.Date may return a moment before the change.
	// The clocks then show an earlier time than was wanted, and the difference is added.
	_, offset := moment.Zone()
	shown := moment.Unix() + int64(offset)
	secondsEarly := max(0, wanted.Unix()-shown)
	return moment.Add(time.Duration(secondsEarly) * time.Second)
}
