// Makeplaces writes localtime's table of places from GeoNames' cities15000.txt and
// countryInfo.txt, which Debian has in libtimezonemap-data:
//
//	go run ./makeplaces FOLDER places.tsv.gz
//
// The columns of the table are described in localtime's atlas.go.
package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"liarsbot/bot/internal/localtime"
)

// credit is the first line of the table.
const credit = "# From GeoNames (geonames.org), CC BY 4.0, cut down and with names folded. " +
	"Countries' translations are from Unicode CLDR."

// These are the columns of countryInfo.txt that the table uses.
const (
	countryCode = 0
	countryName = 4
)

// These are the columns of cities15000.txt that the table uses.
const (
	cityName       = 1
	cityASCIIName  = 2
	cityOtherNames = 3
	cityFeature    = 7
	cityCountry    = 8
	cityPopulation = 14
	cityZone       = 17
)

const (
	// leastColumns is the fewest columns that a line of data has, in either file.
	leastColumns = cityZone + 1
	// largePopulation is the population from which a city counts as large.
	largePopulation = 200_000
	// capitalFeature is GeoNames' feature code for a country's capital.
	capitalFeature = "PPLC"
)

// languages lists the languages in which a country's name can be typed.
var languages = []language.Tag{language.English, language.BrazilianPortuguese, language.Spanish}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: makeplaces FOLDER FILE")
	}
	if err := writeTable(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func writeTable(folder, file string) error {
	countries, err := readRows(filepath.Join(folder, "countryInfo.txt"))
	if err != nil {
		return err
	}
	cities, err := readRows(filepath.Join(folder, "cities15000.txt"))
	if err != nil {
		return err
	}

	var table bytes.Buffer
	out, err := gzip.NewWriterLevel(&table, gzip.BestCompression)
	if err != nil {
		return err
	}
	writeRow(out, credit)
	writeCountries(out, countries)
	writeCities(out, cities)
	if err := out.Close(); err != nil {
		return err
	}

	return os.WriteFile(file, table.Bytes(), 0o600)
}

// readRows reads a GeoNames file, and splits each line of data into its columns.
func readRows(file string) ([][]string, error) {
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}

	var rows [][]string
	for line := range strings.Lines(string(content)) {
		row := strings.Split(line, "\t")
		if !strings.HasPrefix(line, "#") && len(row) >= leastColumns {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

func writeRow(out io.Writer, columns ...string) { fmt.Fprintln(out, strings.Join(columns, "\t")) }

func writeCountries(out io.Writer, countries [][]string) {
	for _, country := range countries {
		names := []string{country[countryName]}
		if region, err := language.ParseRegion(country[countryCode]); err == nil {
			for _, tag := range languages {
				names = append(names, display.Regions(tag).Name(region))
			}
		}
		writeRow(out, country[countryCode], keyList(names...))
	}
}

// writeCities writes every large city. It also writes each small city that shares its
// name with a large one, so that the bot can tell when a name is ambiguous.
func writeCities(out io.Writer, cities [][]string) {
	largeNames := map[string]bool{}
	for _, city := range cities {
		if isLarge(city) {
			largeNames[localtime.PlaceKey(city[cityName])] = true
		}
	}

	for _, city := range cities {
		if !largeNames[localtime.PlaceKey(city[cityName])] {
			continue
		}

		names := keyList(city[cityName], city[cityASCIIName])
		others := keyList(otherNames(city)...)
		writeRow(out, city[cityCountry], names, others, city[cityName], city[cityPopulation], city[cityZone])
	}
}

// isLarge reports whether a city has many people, or is a capital.
func isLarge(city []string) bool {
	population, _ := strconv.Atoi(city[cityPopulation])
	return population >= largePopulation || city[cityFeature] == capitalFeature
}

// otherNames returns a large city's former and foreign names. It returns none for a small city.
func otherNames(city []string) []string {
	if !isLarge(city) {
		return nil
	}

	var names []string
	for name := range strings.SplitSeq(city[cityOtherNames], ",") {
		if name != "" && !isAirportCode(name) {
			names = append(names, name)
		}
	}
	return names
}

// isAirportCode reports whether a name is all in capitals, which is how GeoNames lists
// a city's airport. A name in a script that has no capitals is not an airport code.
func isAirportCode(name string) bool {
	return name == strings.ToUpper(name) && name != strings.ToLower(name)
}

// keyList returns the names' keys in order and without repeats, each between a pair of bars.
func keyList(names ...string) string {
	var keys []string
	for _, name := range names {
		keys = append(keys, localtime.PlaceKey(name))
	}
	slices.Sort(keys)
	return "|" + strings.Join(slices.Compact(keys), "|") + "|"
}
