package localtime

import (
	"maps"
	"slices"
	"time"
)

// popularZones are suggested before anything has been typed.
var popularZones = []string{
	"UTC", "America/Los_Angeles", "America/Denver", "America/Chicago", "America/New_York", "America/Toronto",
	"America/Mexico_City", "America/Sao_Paulo", "Europe/London", "Europe/Paris", "Europe/Madrid", "Europe/Berlin",
	"Europe/Rome", "Europe/Warsaw", "Europe/Istanbul", "Europe/Moscow", "Africa/Lagos", "Africa/Johannesburg",
	"Asia/Kolkata", "Asia/Manila", "Asia/Shanghai", "Asia/Seoul", "Asia/Tokyo", "Australia/Sydney", "Pacific/Auckland",
}

// Suggest completes a place that somebody is still typing. It returns one place for each
// zone that the text could lead to, with the likeliest first.
func Suggest(typed string, now time.Time) []Place {
	key := PlaceKey(typed)
	if key == "" {
		return zonePlaces(popularZones)
	}

	names := loadAtlas().startingWith(key)
	found := Find(typed, now)
	byMainName := largestInEachZone(names, mainName)
	byOtherName := largestInEachZone(names, otherName)
	byZoneName := zonePlaces(zonesContaining(typed))

	// Half of a name can look like a code or a small town, so only a sure match goes above the completions.
	likeliest := slices.Concat(byMainName, found.Places)
	if found.Sure {
		likeliest = slices.Concat(found.Places[:1], likeliest)
	}

	var suggestions []Place
	suggested := map[string]bool{}
	for _, place := range slices.Concat(likeliest, byZoneName, byOtherName) {
		if !suggested[place.Zone] {
			suggested[place.Zone] = true
			suggestions = append(suggestions, place)
		}
	}
	return suggestions
}

// largestInEachZone returns, largest first, the largest place of each zone among those that have a name of one rank.
func largestInEachZone(names []name, r rank) []Place {
	largest := map[string]*Place{}
	for _, n := range names {
		if n.rank != r {
			continue
		}
		best := largest[n.place.Zone]
		if best == nil || largestFirst(n.place, best) < 0 {
			largest[n.place.Zone] = n.place
		}
	}

	var places []Place
	for _, place := range slices.SortedFunc(maps.Values(largest), largestFirst) {
		places = append(places, *place)
	}
	return places
}
