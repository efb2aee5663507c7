package localtime

import (
	"slices"
	"strings"
	"time"
)

// A WorldClock stands for all the zones whose clocks agree.
type WorldClock struct {
	// Zone is the best known of those zones.
	Zone string
	// Time is what the clock shows now, such as "13:00".
	Time string
	// cities names the largest city in each of a few countries.
	cities    []string
	countries []string
}

// Label describes a clock, as in "13:00 · Berlin, Madrid, Rome · Europe/Berlin".
func (c WorldClock) Label() string {
	if len(c.cities) == 0 {
		return c.Time + labelSeparator + c.Zone
	}
	return c.Time + labelSeparator + strings.Join(c.cities, ", ") + labelSeparator + c.Zone
}

// WorldClocks returns every different clock in the world, in the order of the times that they show now.
func WorldClocks(now time.Time) []WorldClock {
	const citiesNamed = 3

	var clocks []WorldClock
	seen := map[string]bool{}
	for _, place := range loadAtlas().places {
		if place.kind == Region || place.kind == Country || seen[place.Zone] {
			continue
		}
		seen[place.Zone] = true

		shown := timeIn(place.Zone, now)
		agrees := func(c WorldClock) bool { return c.Time == shown && sameClock(c.Zone, place.Zone, now) }
		i := slices.IndexFunc(clocks, agrees)
		if i < 0 {
			i = len(clocks)
			clocks = append(clocks, WorldClock{Zone: place.Zone, Time: shown})
		}
		c := &clocks[i]
		if slices.Contains(popularZones, place.Zone) && !slices.Contains(popularZones, c.Zone) {
			c.Zone = place.Zone
		}
		if place.kind == City && len(c.cities) < citiesNamed && !slices.Contains(c.countries, place.country) {
			c.cities = append(c.cities, place.name)
			c.countries = append(c.countries, place.country)
		}
	}

	slices.SortStableFunc(clocks, func(a, b WorldClock) int { return strings.Compare(a.Time, b.Time) })
	return clocks
}
