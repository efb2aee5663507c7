package localtime

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// placeFile is the table that makeplaces writes. Each line is a country or a city, with
// tabs between its columns. A column of names holds keys between bars, as in "|koln|koeln|".
//
//go:embed places.tsv.gz
var placeFile []byte

// These are the columns of a country's line in placeFile.
const (
	countryCodeColumn = iota
	countryNamesColumn
	countryColumns
)

// These are the columns of a city's line in placeFile.
const (
	cityCountryColumn = iota
	cityNamesColumn
	cityOtherNamesColumn
	cityLabelColumn
	cityPopulationColumn
	cityZoneColumn
	cityColumns
)

// nameBar comes before and after each key in a list of names, so that a search for a
// substring can match a whole name, or the start of one.
const nameBar = "|"

// countryNicknames gives the country codes for common names that placeFile lacks.
var countryNicknames = map[string]string{
	"uk": "GB", "england": "GB", "scotland": "GB", "wales": "GB",
	"usa": "US", "us": "US", "eua": "US", "eeuu": "US",
}

// An atlas is the table of places, in a form that can be searched.
type atlas struct {
	// cities lists every city, with the largest first.
	cities []Place
	// countryCodes gives a country's two-letter code for the PlaceKey of each of the country's names.
	countryCodes map[string]string
}

// loadAtlas returns the table of places, which it reads on first use.
var loadAtlas = sync.OnceValue(func() atlas {
	// The file is built into the program and the tests read it, so reading cannot fail.
	file, _ := gzip.NewReader(bytes.NewReader(placeFile))
	table, _ := io.ReadAll(file)

	a := atlas{countryCodes: maps.Clone(countryNicknames)}
	for line := range strings.SplitSeq(string(table), "\n") {
		row := strings.Split(line, "\t")
		switch len(row) {
		case countryColumns:
			a.addCountry(row)
		case cityColumns:
			a.addCity(row)
		}
	}

	sortLargestFirst(a.cities)
	return a
})

func (a *atlas) addCountry(row []string) {
	for name := range strings.SplitSeq(row[countryNamesColumn], nameBar) {
		if name != "" {
			a.countryCodes[name] = row[countryCodeColumn]
		}
	}
}

func (a *atlas) addCity(row []string) {
	population, _ := strconv.Atoi(row[cityPopulationColumn])
	a.cities = append(a.cities, Place{
		Zone:       row[cityZoneColumn],
		City:       row[cityLabelColumn],
		Country:    row[cityCountryColumn],
		names:      row[cityNamesColumn],
		otherNames: row[cityOtherNamesColumn],
		population: population,
	})
}

// citiesWhere returns the cities that match, with the largest first.
func (a atlas) citiesWhere(matches func(Place) bool) []Place {
	var found []Place
	for _, city := range a.cities {
		if matches(city) {
			found = append(found, city)
		}
	}
	return found
}

func sortLargestFirst(places []Place) {
	slices.SortStableFunc(places, func(a, b Place) int { return b.population - a.population })
}
