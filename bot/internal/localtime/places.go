package localtime

import (
	"bytes"
	"cmp"
	"compress/gzip"
	_ "embed"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

//go:embed places.tsv.gz
var placeFile []byte

// Place is a zone, and the city that led to it, if one did.
type Place struct {
	Zone, City, Country string

	names, otherNames string // keys between bars
	people            int
}

type atlas struct {
	cities    []Place           // largest first
	countries map[string]string // codes, by key
}

var places = sync.OnceValue(func() atlas {
	a := atlas{countries: map[string]string{"uk": "GB", "england": "GB", "scotland": "GB", "wales": "GB", "usa": "US", "us": "US", "eua": "US", "eeuu": "US"}}
	file, _ := gzip.NewReader(bytes.NewReader(placeFile)) // it is built in
	table, _ := io.ReadAll(file)
	for line := range strings.SplitSeq(string(table), "\n") {
		switch row := strings.Split(line, "\t"); len(row) {
		case 2:
			for name := range strings.FieldsFuncSeq(row[1], func(r rune) bool { return r == '|' }) {
				a.countries[name] = row[0]
			}
		case 6:
			people, _ := strconv.Atoi(row[4])
			a.cities = append(a.cities, Place{row[5], row[3], row[0], row[1], row[2], people})
		}
	}
	slices.SortStableFunc(a.cities, func(a, b Place) int { return b.people - a.people })
	return a
})

func (a atlas) where(test func(Place) bool) (found []Place) {
	for _, p := range a.cities {
		if test(p) {
			found = append(found, p)
		}
	}
	return found
}

// abbreviations stand for the places that use them, so that summer time is kept.
var abbreviations = map[string][]string{
	"est edt et eastern": {"America/New_York"}, "pst pdt pt pacific": {"America/Los_Angeles"}, "mst mdt mountain": {"America/Denver", "America/Phoenix"},
	"cst cdt central": {"America/Chicago", "America/Mexico_City", "Asia/Shanghai"}, "ist": {"Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"},
	"cet cest": {"Europe/Paris"}, "eet eest": {"Europe/Athens"}, "wet": {"Europe/Lisbon"}, "bst": {"Europe/London"}, "msk": {"Europe/Moscow"},
	"brt": {"America/Sao_Paulo"}, "art": {"America/Argentina/Buenos_Aires"}, "jst": {"Asia/Tokyo"}, "kst": {"Asia/Seoul"}, "aest aedt": {"Australia/Sydney", "Australia/Brisbane"},
}

// Find returns the places that a zone, city, "city, country", country or abbreviation
// could mean, likeliest first, and one for each clock. More than one calls for a choice.
func Find(typed string, now time.Time) (found []Place) {
	if zone, ok := Zone(typed); ok {
		return []Place{{Zone: zone.String()}}
	}
	a, key := places(), PlaceKey(typed)
	for short, names := range abbreviations {
		for _, name := range names {
			if slices.Contains(strings.Fields(short), key) {
				found = append(found, Place{Zone: name})
			}
		}
	}
	if found != nil || key == "" || strings.Contains(key, "|") {
		return found
	}
	if code := a.countries[key]; code != "" {
		if found = byClock(a.where(func(p Place) bool { return p.Country == code }), now); found != nil {
			return found
		}
	}
	if found = a.city(key, "", now); found == nil {
		// The country follows a comma, or else the last space.
		if i := cmp.Or(strings.LastIndex(key, ",")+1, strings.LastIndex(key, " ")+1) - 1; i > 0 {
			country := strings.TrimSpace(key[i+1:])
			found = a.city(strings.TrimSpace(key[:i]), cmp.Or(a.countries[country], strings.ToUpper(country)), now)
		}
	}
	return found
}

// city takes a name to mean one clock if seven in nine of those who live in a place of that name
// keep it, which takes Barcelona and asks about Córdoba.
func (a atlas) city(key, country string, now time.Time) []Place {
	whole, inCountry := "|"+key+"|", func(p Place) bool { return country == "" || p.Country == country }
	found := a.where(func(p Place) bool { return inCountry(p) && strings.Contains(p.names, whole) })
	if found == nil {
		found = a.where(func(p Place) bool { return inCountry(p) && strings.Contains(p.otherNames, whole) })
	}
	found, total := byClock(found, now), 0
	for _, p := range found {
		total += p.people
	}
	for _, z := range zones() {
		// A zone may be named for a place that is too small for the table.
		if country == "" && punctuation.Replace(path.Base(z.key)) == key && isCity(z) && !slices.ContainsFunc(found, func(p Place) bool { return keepsTimeWith(p.Zone, z.name, now) }) {
			return append(found, Place{Zone: z.name})
		}
	}
	if found != nil && 9*found[0].people >= 7*total {
		return found[:1]
	}
	return found
}

func byClock(all []Place, now time.Time) (each []Place) {
	for _, p := range all {
		if i := slices.IndexFunc(each, func(q Place) bool { return p.Zone == q.Zone || keepsTimeWith(p.Zone, q.Zone, now) }); i >= 0 {
			each[i].people += p.people
		} else {
			each = append(each, p)
		}
	}
	slices.SortStableFunc(each, func(a, b Place) int { return b.people - a.people })
	return each
}

// isCity rules out names such as US/Central and Australia/North, whose last
// part means different zones to different people.
func isCity(z zone) bool {
	area, _, _ := strings.Cut(z.name, "/")
	return !slices.Contains([]string{"US", "Canada", "Brazil", "Chile", "Mexico"}, area) &&
		!slices.Contains([]string{"north", "south", "west", "victoria"}, path.Base(z.key))
}

// popular zones are suggested before anything is typed.
var popular = []string{
	"UTC", "America/Los_Angeles", "America/Denver", "America/Chicago", "America/New_York", "America/Toronto",
	"America/Mexico_City", "America/Sao_Paulo", "Europe/London", "Europe/Paris", "Europe/Madrid", "Europe/Berlin",
	"Europe/Rome", "Europe/Warsaw", "Europe/Istanbul", "Europe/Moscow", "Africa/Lagos", "Africa/Johannesburg",
	"Asia/Kolkata", "Asia/Manila", "Asia/Shanghai", "Asia/Seoul", "Asia/Tokyo", "Australia/Sydney", "Pacific/Auckland",
}

// Suggest lists a place for each zone that what has been typed could lead to, likeliest first.
func Suggest(typed string, now time.Time) (each []Place) {
	key, all := PlaceKey(typed), Find(typed, now)
	if key == "" {
		for _, name := range popular {
			each = append(each, Place{Zone: name})
		}
		return each
	}
	start := "|" + key
	all = append(all, places().where(func(p Place) bool { return strings.Contains(p.names, start) })...)
	for _, z := range zones() {
		if strings.Contains(z.key, key) {
			all = append(all, Place{Zone: z.name})
		}
	}
	all = append(all, places().where(func(p Place) bool { return strings.Contains(p.otherNames, start) })...)
	for _, p := range all {
		if !slices.ContainsFunc(each, func(q Place) bool { return p.Zone == q.Zone }) {
			each = append(each, p)
		}
	}
	return each
}

// Label names a place, with its time now.
func (p Place) Label(now time.Time) string {
	zone, _ := Zone(p.Zone)
	label := p.Zone + " · " + now.In(zone).Format("15:04")
	if p.City != "" {
		return p.City + ", " + p.Country + " · " + label
	}
	return label
}
