package localtime

import (
	_ "embed"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // The host may have no time zone files of its own.
)

// zoneFile has one line of credit, and then the name of one time zone on each line.
//
//go:embed zones.txt
var zoneFile string

// zoneNames lists every zone that can be chosen by name, such as "America/New_York".
var zoneNames = sync.OnceValue(func() []string { return strings.Split(strings.TrimSpace(zoneFile), "\n")[1:] })

// A namedZone is a zone of the IANA time zone database.
type namedZone struct {
	// key is the folded name, such as "america/new york".
	key string
	// load returns the zone's rules, which it reads on first use.
	load func() (*time.Location, error)
}

// namedZones holds each zone under both its name and its key.
var namedZones = sync.OnceValue(func() map[string]namedZone {
	zones := map[string]namedZone{}
	for _, name := range zoneNames() {
		load := func() (*time.Location, error) { return time.LoadLocation(name) }
		zone := namedZone{key: fold(name), load: sync.OnceValues(load)}
		zones[name] = zone
		zones[zone.key] = zone
	}
	return zones
})

// zonesContaining lists the zones that have some text in their names.
func zonesContaining(text string) []string {
	key := fold(text)
	var found []string
	for _, name := range zoneNames() {
		if strings.Contains(namedZones()[name].key, key) {
			found = append(found, name)
		}
	}
	return found
}

// Zone loads a time zone by its name, or by an offset such as UTC+2, in any letter
// case. If there is no such zone, Zone returns UTC and false.
func Zone(name string) (*time.Location, bool) {
	zone, isNamed := namedZones()[name]
	if !isNamed {
		key := zoneKey(name)
		location, isOffset := parseOffset(key)
		if isOffset {
			return location, true
		}
		zone, isNamed = namedZones()[key]
	}
	if !isNamed {
		return time.UTC, false
	}

	location, err := zone.load()
	if err != nil {
		return time.UTC, false
	}
	return location, true
}

// zoneKey folds the name of a zone as somebody typed it.
func zoneKey(name string) string {
	key := fold(name)
	key = strings.ReplaceAll(key, " /", "/")
	key = strings.ReplaceAll(key, "/ ", "/")
	if key == "etc/utc" || key == "etc/gmt" {
		return "utc"
	}
	return key
}

// offsetPattern matches an offset from UTC of up to 14 hours. It captures the sign, the hours and the minutes.
var offsetPattern = regexp.MustCompile(`^(?:utc|gmt)? ?([+-]) ?(0?\d|1[0-4])(?::?(00|30|45))?$`)

// parseOffset reads folded text such as "utc+2" or "-03:30", as a zone whose clocks never change.
func parseOffset(text string) (*time.Location, bool) {
	match := offsetPattern.FindStringSubmatch(text)
	if match == nil {
		return nil, false
	}

	// The pattern lets only digits through, and minutes that are left out are read as 0.
	sign := match[1]
	hours, _ := strconv.Atoi(match[2])
	minutes, _ := strconv.Atoi(match[3])

	seconds := (hours*minutesPerHour + minutes) * secondsPerMinute
	if sign == "-" {
		seconds = -seconds
	}
	return time.FixedZone(fmt.Sprintf("UTC%s%02d:%02d", sign, hours, minutes), seconds), true
}

// sameClock reports whether the clocks of two zones agree in every week of the coming year.
func sameClock(zoneA, zoneB string, now time.Time) bool {
	const week, weeksPerYear = 7 * hoursPerDay * time.Hour, 52
	if zoneA == zoneB {
		return true
	}

	a, _ := Zone(zoneA)
	b, _ := Zone(zoneB)
	for range weeksPerYear {
		_, offsetA := now.In(a).Zone()
		_, offsetB := now.In(b).Zone()
		if offsetA != offsetB {
			return false
		}
		now = now.Add(week)
	}
	return true
}

// timeIn returns what a zone's clocks show at a moment, such as "13:00".
func timeIn(zone string, now time.Time) string {
	location, _ := Zone(zone)
	return now.In(location).Format("15:04")
}
