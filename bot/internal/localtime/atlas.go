package localtime

import (
	"bytes"
	"cmp"
	"compress/gzip"
	_ "embed"
	"io"
	"path"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"
)

// placeFile is the table that makeplaces writes. Each line is a place, with tabs between its columns. A country or a
// region has a line for each of its zones. A column of names holds keys with bars between, as in "koln|koeln".
//
//go:embed places.tsv.gz
var placeFile []byte

// These are the columns of placeFile.
const (
	kindColumn = iota
	countryColumn
	regionColumn
	labelColumn
	populationColumn
	zoneColumn
	namesColumn
	otherNamesColumn
	codesColumn
	columns
)

// WellKnown is the fewest people that a place must have for its name alone to settle a zone. Someone who types the
// name of a smaller place may well mean one that the table lacks. Countries, capitals and the places that zones are
// named after are all credited with at least this many.
const WellKnown = 100_000

// A rank says how surely a name refers to a place.
type rank uint8

const (
	mainName rank = iota
	// otherName is a city's former name, or its name in another language.
	otherName
	// code is the two or three letters that stand for a country or a region.
	code
)

// A name is one way to refer to a place.
type name struct {
	key   string
	place *Place
	rank  rank
}

// weight is how many people could mean this place by this name. The other names of a city come from every
// language, as "Rome" does for Lomé, so they weigh less unless they are a part of the city's main name.
func (n name) weight() int {
	const foreignDiscount = 4
	if n.rank == otherName && !strings.Contains(PlaceKey(n.place.name), n.key) {
		return n.place.population / foreignDiscount
	}
	return n.place.population
}

// An atlas is the table of places, in a form that can be searched.
type atlas struct {
	// places lists every place, with the largest first.
	places []*Place
	// names holds every name of every place, in the order of their keys.
	names []name
}

// loadAtlas returns the table of places, which it reads on first use.
var loadAtlas = sync.OnceValue(func() atlas {
	// The file is built into the program and the tests read it, so reading cannot fail.
	file, _ := gzip.NewReader(bytes.NewReader(placeFile))
	table, _ := io.ReadAll(file)

	var a atlas
	for line := range strings.SplitSeq(string(table), "\n") {
		row := strings.Split(line, "\t")
		if len(row) == columns {
			a.addRow(row)
		}
	}
	a.addRegionNames()
	for _, zone := range zoneNames() {
		a.addNamesake(zone)
	}

	slices.SortFunc(a.places, largestFirst)
	slices.SortFunc(a.names, func(x, y name) int { return strings.Compare(x.key, y.key) })
	return a
})

func (a *atlas) addRow(row []string) {
	population, _ := strconv.Atoi(row[populationColumn])
	place := &Place{
		Zone:       row[zoneColumn],
		name:       row[labelColumn],
		country:    row[countryColumn],
		region:     row[regionColumn],
		kind:       Kind(row[kindColumn]),
		population: population,
	}
	a.places = append(a.places, place)
	a.addNames(place, mainName, row[namesColumn])
	a.addNames(place, otherName, row[otherNamesColumn])
	a.addNames(place, code, row[codesColumn])
}

// addRegionNames gives a city the name of its region, if that is needed to tell it from a city in another zone.
func (a *atlas) addRegionNames() {
	type inCountry struct{ country, text string }
	regionNames := map[inCountry]string{}
	cityZones := map[inCountry][]string{}
	for _, p := range a.places {
		if p.kind == Region && p.region != "" {
			regionNames[inCountry{p.country, p.region}] = p.name
		}
		if p.kind == City {
			city := inCountry{p.country, p.name}
			cityZones[city] = append(cityZones[city], p.Zone)
		}
	}

	for _, p := range a.places {
		isElsewhere := func(zone string) bool { return zone != p.Zone }
		if p.kind == City && slices.ContainsFunc(cityZones[inCountry{p.country, p.name}], isElsewhere) {
			p.regionName = regionNames[inCountry{p.country, p.region}]
		}
	}
}

// addNamesake adds the place that a zone is named after, which may be too small to be in the table.
func (a *atlas) addNamesake(zone string) {
	place := &Place{Zone: zone, population: WellKnown}
	a.places = append(a.places, place)

	// Words such as "West" and "General" mean different zones to different people.
	key := PlaceKey(path.Base(zone))
	if !slices.Contains([]string{"north", "south", "east", "west", "center", "general", "continental"}, key) {
		a.addNames(place, mainName, key)
	}
}

func (a *atlas) addNames(place *Place, r rank, keys string) {
	for key := range strings.SplitSeq(keys, "|") {
		if key != "" {
			a.names = append(a.names, name{key: key, place: place, rank: r})
		}
	}
}

// named returns the names that have a key. The caller must not change the result.
func (a atlas) named(key string) []name {
	return a.namesFrom(key, func(other string) bool { return other == key })
}

// startingWith returns the names whose keys have a prefix. The caller must not change the result.
func (a atlas) startingWith(prefix string) []name {
	return a.namesFrom(prefix, func(other string) bool { return strings.HasPrefix(other, prefix) })
}

// namesFrom returns the names from the first whose key is not below a given key, for as long as their keys match.
func (a atlas) namesFrom(key string, matches func(string) bool) []name {
	rest := a.names[sort.Search(len(a.names), func(i int) bool { return a.names[i].key >= key }):]
	return rest[:sort.Search(len(rest), func(i int) bool { return !matches(rest[i].key) })]
}

// largestFirst orders places by their population, and places of one size in a way that never changes.
func largestFirst(a, b *Place) int {
	if a.population != b.population {
		return b.population - a.population
	}
	return cmp.Or(strings.Compare(b.name, a.name), strings.Compare(a.Zone, b.Zone))
}
