// Makeplaces writes localtime's table of places from GeoNames' cities15000.txt and
// countryInfo.txt, which Debian has in libtimezonemap-data:
//
//	go run ./makeplaces FOLDER places.tsv.gz
package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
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

const leastPeople = 200_000

// Columns of cities15000.txt.
const name, ascii, others, feature, country, people, zone = 1, 2, 3, 7, 8, 14, 17

func read(file string) (rows [][]string) {
	content, err := os.ReadFile(filepath.Join(os.Args[1], file))
	if err != nil {
		log.Fatal(err)
	}
	for line := range strings.Lines(string(content)) {
		if row := strings.Split(line, "\t"); line[0] != '#' && len(row) > zone {
			rows = append(rows, row)
		}
	}
	return rows
}

func keys(names ...string) string {
	var all []string
	for _, n := range names {
		all = append(all, localtime.PlaceKey(n))
	}
	slices.Sort(all)
	return "|" + strings.Join(slices.Compact(all), "|") + "|"
}

func isLarge(city []string) bool {
	n, _ := strconv.Atoi(city[people])
	return n >= leastPeople || city[feature] == "PPLC"
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: makeplaces FOLDER FILE")
	}
	var table bytes.Buffer
	out, _ := gzip.NewWriterLevel(&table, gzip.BestCompression)
	fmt.Fprintln(out, "# From GeoNames (geonames.org), CC BY 4.0, cut down and with names folded. Countries' translations are from Unicode CLDR.")
	for _, c := range read("countryInfo.txt") {
		names := []string{c[4]}
		if region, err := language.ParseRegion(c[0]); err == nil {
			for _, l := range []language.Tag{language.English, language.BrazilianPortuguese, language.Spanish} {
				names = append(names, display.Regions(l).Name(region))
			}
		}
		fmt.Fprintf(out, "%s\t%s\n", c[0], keys(names...))
	}
	cities, large := read("cities15000.txt"), map[string]bool{}
	for _, c := range cities {
		large[localtime.PlaceKey(c[name])] = large[localtime.PlaceKey(c[name])] || isLarge(c)
	}
	for _, c := range cities {
		var more []string
		if isLarge(c) { // those in capitals are airports' codes
			more = slices.DeleteFunc(strings.Split(c[others], ","), func(n string) bool { return n == "" || n != strings.ToLower(n) && n == strings.ToUpper(n) })
		}
		// A large city's small namesakes are kept, to tell when its name is ambiguous.
		if large[localtime.PlaceKey(c[name])] {
			fmt.Fprintf(out, "%s\t%s\t%s\t%s\t%s\t%s\n", c[country], keys(c[name], c[ascii]), keys(more...), c[name], c[people], c[zone])
		}
	}
	_ = out.Close() // it writes to memory
	if err := os.WriteFile(os.Args[2], table.Bytes(), 0o600); err != nil {
		log.Fatal(err)
	}
}
