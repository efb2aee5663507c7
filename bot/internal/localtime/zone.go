package localtime

import (
	_ "embed"
	"fmt"
	"path"
	"regexp"
	"slices"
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

// A namedZone is a zone of the IANA time zone database.
type namedZone struct {
	// name is the database's name for the zone, such as "America/New_York".
	name string
	// key is the folded name, such as "america/new york".
	key string
	// load returns the zone's rules, which it reads on first use.
	load func() (*time.Location, error)
}

// namedZones returns every zone that can be chosen by name.
var namedZones = sync.OnceValue(func() []namedZone {
	lines := strings.Split(strings.TrimSpace(zoneFile), "\n")

	var zones []namedZone
	for _, name := range lines[1:] {
		load := func() (*time.Location, error) { return time.LoadLocation(name) }
		zones = append(zones, namedZone{name: name, key: fold(name), load: sync.OnceValues(load)})
	}
	return zones
})

// A zone in one of these areas, or with one of these last parts, is named after a region
// and not a city. Words such as "Central" and "North" mean different zones to different people.
var (
	regionAreas = []string{"US", "Canada", "Brazil", "Chile", "Mexico"}
	regionNames = []string{"north", "south", "west", "victoria"}
)

// isNamedAfter reports whether the zone is named after the city whose PlaceKey is given.
func (z namedZone) isNamedAfter(city string) bool {
	lastPart := path.Base(z.key)
	if dropPunctuation.Replace(lastPart) != city {
		return false
	}

	area, _, _ := strings.Cut(z.name, "/")
	return !slices.Contains(regionAreas, area) && !slices.Contains(regionNames, lastPart)
}

// Zone loads a time zone by its name, or by an offset such as UTC+2, in any letter
// case. If there is no such zone, Zone returns UTC and false.
func Zone(name string) (*time.Location, bool) {
	key := fold(name)
	key = strings.ReplaceAll(key, " /", "/")
	key = strings.ReplaceAll(key, "/ ", "/")
	if key == "etc/utc" || key == "etc/gmt" {
		key = "utc"
	}

	if location, ok := parseOffset(key); ok {
		return location, true
	}

	zones := namedZones()
	i := slices.IndexFunc(zones, func(z namedZone) bool { return z.key == key })
	if i < 0 {
		return time.UTC, false
	}
	location, err := zones[i].load()
	if err != nil {
		return time.UTC, false
	}
	return location, true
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

// sameClock reports whether the clocks of two zones agree. It compares them at three
// times of the coming year, so as to cover both winter and summer time.
func sameClock(zoneA, zoneB string, now time.Time) bool {
	if zoneA == zoneB {
		return true
	}

	a, _ := Zone(zoneA)
	b, _ := Zone(zoneB)
	for _, moment := range []time.Time{now, now.AddDate(0, 4, 0), now.AddDate(0, 8, 0)} {
		_, offsetA := moment.In(a).Zone()
		_, offsetB := moment.In(b).Zone()
		if offsetA != offsetB {
			return false
		}
	}
	return true
}
