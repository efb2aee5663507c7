package main

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"liarsbot/bot/internal/localtime"
)

const (
	// largePopulation is the population from which a city's former and foreign names are kept.
	largePopulation = 100_000
	// capitalFeature is GeoNames' feature code for a country's capital.
	capitalFeature = "PPLC"
)

func listCities(from sources) []place {
	var cities []place
	for _, row := range from.cities {
		population, _ := strconv.Atoi(row[cityPopulation])
		city := place{
			kind:       localtime.City,
			country:    row[cityCountry],
			region:     row[cityRegion],
			label:      row[cityName],
			population: population,
			zone:       row[cityZone],
			names:      []string{row[cityASCIIName]},
		}

		isCapital := row[cityFeature] == capitalFeature
		if isCapital {
			city.population = max(population, localtime.WellKnown)
		}
		if isCapital || population >= largePopulation {
			city.otherNames = otherNames(row)
		}
		cities = append(cities, city)
	}

	addNewerZones(cities, from.zones)
	return cities
}

// otherNames returns a city's former and foreign names.
func otherNames(row []string) []string {
	return slices.DeleteFunc(strings.Split(row[cityOtherNames], ","), isAirportCode)
}

// isAirportCode reports whether a name is all in capitals, which is how GeoNames lists
// a city's airport. A name in a script that has no capitals is not an airport code.
func isAirportCode(name string) bool {
	return name == strings.ToUpper(name) && name != strings.ToLower(name)
}

// addNewerZones moves cities into the zones that were made after the list of cities was. Such a zone is
// named after a city, and takes over that city's former zone throughout the city's region.
func addNewerZones(cities []place, zones [][]string) {
	for _, row := range zones {
		zone := row[zoneName]
		// A name such as America/Indiana/Petersburg is of a small town, which cities elsewhere may share.
		isWithinState := strings.Count(zone, "/") > 1
		if isWithinState || slices.ContainsFunc(cities, func(c place) bool { return c.zone == zone }) {
			continue
		}
		isNamesake := func(c place) bool { return c.country == row[zoneCountry] && c.givesNameTo(zone) }
		i := slices.IndexFunc(cities, isNamesake)
		if i < 0 {
			continue
		}

		namesake := cities[i]
		for j, c := range cities {
			isNeighbour := c.country == namesake.country && c.region == namesake.region && c.zone == namesake.zone
			if isNeighbour && !c.givesNameTo(c.zone) {
				cities[j].zone = zone
			}
		}
	}
}

func (p place) givesNameTo(zone string) bool {
	return localtime.PlaceKey(p.label) == localtime.PlaceKey(path.Base(zone))
}
