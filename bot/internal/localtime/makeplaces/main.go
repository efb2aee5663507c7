// Makeplaces writes localtime's table of places:
//
//	go run ./makeplaces FOLDER places.tsv.gz
//
// The folder must hold these files, each of which Debian has:
//
//	cities15000.txt, admin1Codes.txt, countryInfo.txt   GeoNames, in libtimezonemap-data
//	en.xml, es.xml, pt.xml                              CLDR's common/subdivisions, in unicode-cldr-core
//	zone.tab                                            the IANA time zone database, in tzdata
//
// The columns of the table are described in localtime's atlas.go.
package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"log"
	"os"
	"slices"
	"strconv"
	"strings"

	"liarsbot/bot/internal/localtime"
)

// credit is the first line of the table.
const credit = "# From GeoNames (geonames.org), CC BY 4.0, cut down and with names folded. " +
	"Countries' and regions' translations and codes are from Unicode CLDR."

// A place is one line of the table.
type place struct {
	kind       localtime.Kind
	country    string
	region     string
	label      string
	population int
	zone       string
	names      []string
	otherNames []string
	codes      []string
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: makeplaces FOLDER FILE")
	}
	if err := writeTable(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func writeTable(folder, file string) error {
	from, err := readSources(folder)
	if err != nil {
		return err
	}
	cities := listCities(from)
	countries := listCountries(from, cities)
	regions := listRegions(from, cities, countries)

	var table bytes.Buffer
	out, err := gzip.NewWriterLevel(&table, gzip.BestCompression)
	if err != nil {
		return err
	}
	fmt.Fprintln(out, credit)
	for _, p := range slices.Concat(countries, regions, cities) {
		fmt.Fprintln(out, p.line())
	}
	if err := out.Close(); err != nil {
		return err
	}

	return os.WriteFile(file, table.Bytes(), 0o600)
}

func (p place) line() string {
	// The label is always one of the place's names.
	names := keysOf(slices.Concat([]string{p.label}, p.names, nicknames[nameInCountry{p.country, p.label}]))
	others := slices.DeleteFunc(keysOf(p.otherNames), func(key string) bool { return slices.Contains(names, key) })

	return strings.Join([]string{
		string(p.kind), p.country, p.region, p.label, strconv.Itoa(p.population), p.zone,
		strings.Join(names, "|"), strings.Join(others, "|"), strings.Join(keysOf(p.codes), "|"),
	}, "\t")
}

// keysOf returns the names' keys, in order and without repeats.
func keysOf(names []string) []string {
	var keys []string
	for _, name := range names {
		key := localtime.PlaceKey(name)
		if key != "" {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
