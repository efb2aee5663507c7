package main

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"liarsbot/bot/internal/localtime"
)

// unknownPopulation is credited to a region in which no city is listed. It is
// enough to cast doubt on a town of the same name, and too little to be taken unasked.
const unknownPopulation = localtime.WellKnown / 3

// languages lists the languages in which a country's name can be typed.
var languages = []language.Tag{language.English, language.BrazilianPortuguese, language.Spanish}

// countryNicknames holds common names that neither GeoNames nor CLDR has.
var countryNicknames = map[string][]string{
	"AE": {"UAE"},
	"GB": {"UK", "Britain", "Great Britain"},
	"KR": {"Korea", "Corea", "Coreia"},
	"NL": {"Holland", "Holanda"},
	"US": {"US", "USA", "EUA", "EEUU", "EE. UU."},
}

// listCountries returns a place for each zone of each country.
func listCountries(from sources, cities []place) []place {
	var countries []place
	for _, row := range from.countries {
		code := row[countryCode]
		country := place{kind: localtime.Country, country: code, label: strings.TrimSpace(row[countryName])}
		country.codes = []string{code}
		country.names = slices.Clone(countryNicknames[code])
		region, err := language.ParseRegion(code)
		if err == nil {
			for _, tag := range languages {
				country.names = append(country.names, display.Regions(tag).Name(region))
			}
		}

		people := peopleByZone(cities, func(c place) bool { return c.country == code })
		if len(people) == 0 {
			for _, zone := range from.zones {
				if zone[zoneCountry] == code {
					people[zone[zoneName]] = 0
				}
			}
		}
		for zone := range people {
			people[zone] = max(people[zone], localtime.WellKnown)
		}
		countries = append(countries, country.inEachZone(people)...)
	}
	return countries
}

// listRegions returns a place for each zone of each state, province or county. A region in which no city is
// listed could be in any of its country's zones.
func listRegions(from sources, cities, countries []place) []place {
	var places []place
	for _, region := range nameRegions(from, cities) {
		people := peopleByZone(cities, func(c place) bool {
			return region.region != "" && c.country == region.country && c.region == region.region
		})
		if len(people) == 0 {
			for _, country := range countries {
				if country.country == region.country {
					people[country.zone] = unknownPopulation
				}
			}
		}
		places = append(places, region.inEachZone(people)...)
	}
	return places
}

// nameRegions returns GeoNames' regions with CLDR's names and codes, and then the regions that only CLDR has.
func nameRegions(from sources, cities []place) []place {
	var regions []place
	regionByName := map[nameInCountry]int{}
	for _, row := range from.regions {
		country, id, _ := strings.Cut(row[regionID], ".")
		region := place{kind: localtime.Region, country: country, region: id, label: row[regionName]}
		region.names = []string{row[regionASCIIName], shortName(region.label)}
		if region.label != "" {
			regionByName[nameInCountry{country, shortName(region.label)}] = len(regions)
			regions = append(regions, region)
		}
	}
	isCity := map[nameInCountry]bool{}
	for _, city := range cities {
		for _, key := range keysOf(append([]string{city.label}, city.otherNames...)) {
			isCity[nameInCountry{city.country, key}] = true
		}
	}

	for _, id := range slices.Sorted(maps.Keys(from.subdivisions)) {
		country, code := strings.ToUpper(id[:2]), id[2:]
		names := from.subdivisions[id]
		i, isKnown, isNamedAfterCity := 0, false, false
		for _, name := range names {
			key := nameInCountry{country, shortName(name)}
			isNamedAfterCity = isNamedAfterCity || isCity[key]
			if !isKnown {
				i, isKnown = regionByName[key]
			}
		}
		if !isKnown && isNamedAfterCity {
			// The city gives the exact zone, where the region could only give all of the country's.
			continue
		}
		if !isKnown {
			i = len(regions)
			regions = append(regions, place{kind: localtime.Region, country: country, label: names[0]})
		}

		for _, name := range names {
			regions[i].names = append(regions[i].names, name, shortName(name))
		}
		if isKnown && letterCode.MatchString(code) {
			regions[i].codes = append(regions[i].codes, code)
		}
	}
	return regions
}

type nameInCountry struct{ country, key string }

var (
	letterCode = regexp.MustCompile(`^[a-z]{2,3}$`)
	// regionTitle matches the words that say what sort of region a name belongs to.
	regionTitle = regexp.MustCompile(
		`^(provincia|departamento|estado|region|regiao|canton|cantao|condado|prefectura|islas?|ilhas?)( d[eoa]l?)? ` +
			`| (province|region|department|state|county|district|governorate|prefecture|oblast|krai|islands?)$`)
)

// shortName returns the key of a region's name as people say it, without a word such as "Province".
func shortName(name string) string { return regionTitle.ReplaceAllString(localtime.PlaceKey(name), "") }

// peopleByZone adds up, for each zone, the people of the cities that match.
func peopleByZone(cities []place, matches func(place) bool) map[string]int {
	people := map[string]int{}
	for _, city := range cities {
		if matches(city) {
			people[city.zone] += city.population
		}
	}
	return people
}

// inEachZone returns a copy of a place for each zone that it has people in.
func (p place) inEachZone(people map[string]int) []place {
	var parts []place
	for _, zone := range slices.Sorted(maps.Keys(people)) {
		p.zone = zone
		p.population = people[zone]
		parts = append(parts, p)
	}
	return parts
}
