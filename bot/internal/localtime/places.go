package localtime

import (
	"slices"
	"strings"
	"time"
)

// Place is a time zone that somebody may have meant.
type Place struct {
	// Zone is a name that the function Zone accepts.
	Zone string
	// City is the name of the city by which the zone was found, and Country is the
	// two-letter code of that city's country. Both are empty if no city was involved.
	City, Country string

	// names lists the keys of the city's main name, each between a pair of nameBars.
	names string
	// otherNames lists, in the same form, the city's former names and its names in other languages.
	otherNames string
	population int
}

// Label describes a place and the time there now, as in "Madrid, ES · Europe/Madrid · 13:00".
func (p Place) Label(now time.Time) string {
	zone, _ := Zone(p.Zone)
	label := p.Zone + " · " + now.In(zone).Format("15:04")
	if p.City != "" {
		return p.City + ", " + p.Country + " · " + label
	}
	return label
}

// An abbreviation is a short name for a time zone. It stands for the zones that use it
// and not for a fixed offset, so that somebody who types EST still gets summer time.
type abbreviation struct {
	spellings []string
	// zones lists the zones that may be meant, with the likeliest first.
	zones []string
}

var abbreviations = []abbreviation{
	{[]string{"est", "edt", "et", "eastern"}, []string{"America/New_York"}},
	{[]string{"pst", "pdt", "pt", "pacific"}, []string{"America/Los_Angeles"}},
	{[]string{"mst", "mdt", "mountain"}, []string{"America/Denver", "America/Phoenix"}},
	{[]string{"cst", "cdt", "central"}, []string{"America/Chicago", "America/Mexico_City", "Asia/Shanghai"}},
	{[]string{"ist"}, []string{"Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"}},
	{[]string{"cet", "cest"}, []string{"Europe/Paris"}},
	{[]string{"eet", "eest"}, []string{"Europe/Athens"}},
	{[]string{"wet"}, []string{"Europe/Lisbon"}},
	{[]string{"bst"}, []string{"Europe/London"}},
	{[]string{"msk"}, []string{"Europe/Moscow"}},
	{[]string{"brt"}, []string{"America/Sao_Paulo"}},
	{[]string{"art"}, []string{"America/Argentina/Buenos_Aires"}},
	{[]string{"jst"}, []string{"Asia/Tokyo"}},
	{[]string{"kst"}, []string{"Asia/Seoul"}},
	{[]string{"aest", "aedt"}, []string{"Australia/Sydney", "Australia/Brisbane"}},
}

// Find returns the places that the typed text could mean, with the likeliest first. The
// text may be a zone, an abbreviation, a country, a city, or a city followed by its
// country. Places whose clocks agree count as one place. If Find returns several
// places, the person has to choose between them.
func Find(typed string, now time.Time) []Place {
	if zone, ok := Zone(typed); ok {
		return []Place{{Zone: zone.String()}}
	}

	key := PlaceKey(typed)
	if key == "" || strings.Contains(key, nameBar) {
		return nil
	}
	for _, short := range abbreviations {
		if slices.Contains(short.spellings, key) {
			return zonePlaces(short.zones)
		}
	}

	a := loadAtlas()
	if found := a.findCountry(key, now); found != nil {
		return found
	}
	if found := a.findCity(key, anyCountry, now); found != nil {
		return found
	}
	return a.findCityAndCountry(key, now)
}

// zonePlaces returns a Place with no city for each of the zones.
func zonePlaces(zones []string) []Place {
	var places []Place
	for _, zone := range zones {
		places = append(places, Place{Zone: zone})
	}
	return places
}

// findCountry returns one city for each different clock in the country whose PlaceKey is given.
func (a atlas) findCountry(key string, now time.Time) []Place {
	code := a.countryCodes[key]
	if code == "" {
		return nil
	}

	cities := a.citiesWhere(func(city Place) bool { return city.Country == code })
	return mergeByClock(cities, now)
}

// findCityAndCountry looks up a key such as "cordoba, spain" or "cordoba es". The
// country is what follows the last comma or, if there is no comma, the last space.
func (a atlas) findCityAndCountry(key string, now time.Time) []Place {
	split := strings.LastIndex(key, ",")
	if split < 0 {
		split = strings.LastIndex(key, " ")
	}
	if split <= 0 {
		return nil
	}

	city := strings.TrimSpace(key[:split])
	country := strings.TrimSpace(key[split+1:])
	code := a.countryCodes[country]
	if code == "" {
		// The person may have typed the country's code instead of its name.
		code = strings.ToUpper(country)
	}
	return a.findCity(city, code, now)
}

// anyCountry is the country code that makes findCity search the whole world.
const anyCountry = ""

// findCity returns one city for each different clock among the cities with a given
// name. If one clock has a clear majority of the people, findCity returns only that city.
func (a atlas) findCity(key, countryCode string, now time.Time) []Place {
	found := mergeByClock(a.citiesNamed(key, countryCode), now)

	// A zone may be named after a place that is too small to be in the table.
	if countryCode == anyCountry {
		for _, zone := range namedZones() {
			if zone.isNamedAfter(key) && indexByClock(found, zone.name, now) < 0 {
				return append(found, Place{Zone: zone.name})
			}
		}
	}

	if len(found) > 0 && hasClearMajority(found[0], found) {
		return found[:1]
	}
	return found
}

// citiesNamed returns the cities whose main name has the given key. If there are none,
// it returns the cities that have the key among their other names.
func (a atlas) citiesNamed(key, countryCode string) []Place {
	wholeName := nameBar + key + nameBar
	inCountry := func(city Place) bool { return countryCode == anyCountry || city.Country == countryCode }

	found := a.citiesWhere(func(city Place) bool { return inCountry(city) && strings.Contains(city.names, wholeName) })
	if found != nil {
		return found
	}
	return a.citiesWhere(func(city Place) bool {
		return inCountry(city) && strings.Contains(city.otherNames, wholeName)
	})
}

// hasClearMajority reports whether a place has at least seven ninths of the people of all the
// places. At that share, "Barcelona" is taken to be in Spain, but "Córdoba" calls for a choice.
func hasClearMajority(place Place, all []Place) bool {
	total := 0
	for _, other := range all {
		total += other.population
	}
	return 9*place.population >= 7*total
}

// mergeByClock keeps only the first of any cities whose clocks agree, and credits that
// city with the population of them all. It returns the cities with the largest first.
func mergeByClock(cities []Place, now time.Time) []Place {
	var merged []Place
	for _, city := range cities {
		i := indexByClock(merged, city.Zone, now)
		if i < 0 {
			merged = append(merged, city)
		} else {
			merged[i].population += city.population
		}
	}

	sortLargestFirst(merged)
	return merged
}

// indexByClock returns the index of the first place whose clocks agree with a zone's, or -1 if there is none.
func indexByClock(places []Place, zone string, now time.Time) int {
	return slices.IndexFunc(places, func(place Place) bool { return sameClock(place.Zone, zone, now) })
}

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

	a := loadAtlas()
	startOfName := nameBar + key
	byMainName := a.citiesWhere(func(city Place) bool { return strings.Contains(city.names, startOfName) })
	byOtherName := a.citiesWhere(func(city Place) bool { return strings.Contains(city.otherNames, startOfName) })

	var byZoneName []Place
	for _, zone := range namedZones() {
		if strings.Contains(zone.key, key) {
			byZoneName = append(byZoneName, Place{Zone: zone.name})
		}
	}

	var suggestions []Place
	suggested := map[string]bool{}
	for _, place := range slices.Concat(Find(typed, now), byMainName, byZoneName, byOtherName) {
		if !suggested[place.Zone] {
			suggested[place.Zone] = true
			suggestions = append(suggestions, place)
		}
	}
	return suggestions
}
