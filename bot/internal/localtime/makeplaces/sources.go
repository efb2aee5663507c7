package main

import (
	"encoding/xml"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// These are the columns of countryInfo.txt that the table uses.
const (
	countryCode = 0
	countryName = 4
)

// These are the columns of admin1Codes.txt that the table uses. An id is such as "US.TX".
const (
	regionID        = 0
	regionName      = 1
	regionASCIIName = 2
)

// These are the columns of cities15000.txt that the table uses.
const (
	cityName       = 1
	cityASCIIName  = 2
	cityOtherNames = 3
	cityFeature    = 7
	cityCountry    = 8
	cityRegion     = 10
	cityPopulation = 14
	cityZone       = 17
)

// These are the columns of zone.tab that the table uses.
const (
	zoneCountry = 0
	zoneName    = 2
)

// sources holds the rows of the files that the table is made from.
type sources struct {
	countries, regions, cities, zones [][]string
	// subdivisions gives the names, with the English first, for each of CLDR's ids, such as "ustx".
	subdivisions map[string][]string
}

func readSources(folder string) (sources, error) {
	countries, countriesErr := readRows(filepath.Join(folder, "countryInfo.txt"), countryName)
	regions, regionsErr := readRows(filepath.Join(folder, "admin1Codes.txt"), regionASCIIName)
	cities, citiesErr := readRows(filepath.Join(folder, "cities15000.txt"), cityZone)
	zones, zonesErr := readRows(filepath.Join(folder, "zone.tab"), zoneName)
	subdivisions, subdivisionsErr := readSubdivisions(folder)

	from := sources{countries: countries, regions: regions, cities: cities, zones: zones, subdivisions: subdivisions}
	return from, errors.Join(countriesErr, regionsErr, citiesErr, zonesErr, subdivisionsErr)
}

// readRows reads a file with tabs between its columns, and returns the lines of data that reach a given column.
func readRows(file string, lastColumn int) ([][]string, error) {
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}

	var rows [][]string
	for line := range strings.SplitSeq(string(content), "\n") {
		row := strings.Split(line, "\t")
		if !strings.HasPrefix(line, "#") && len(row) > lastColumn {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

func readSubdivisions(folder string) (map[string][]string, error) {
	names := map[string][]string{}
	for _, file := range []string{"en.xml", "es.xml", "pt.xml"} {
		content, err := os.ReadFile(filepath.Join(folder, file))
		if err != nil {
			return nil, err
		}
		var parsed struct {
			Subdivisions []struct {
				ID   string `xml:"type,attr"`
				Name string `xml:",chardata"`
			} `xml:"localeDisplayNames>subdivisions>subdivision"`
		}
		if err := xml.Unmarshal(content, &parsed); err != nil {
			return nil, err
		}

		for _, s := range parsed.Subdivisions {
			// CLDR adds a raised digit to tell equal names apart.
			names[s.ID] = append(names[s.ID], strings.TrimRight(s.Name, "¹²³"))
		}
	}
	return names, nil
}
