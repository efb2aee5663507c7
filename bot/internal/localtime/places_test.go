package localtime

import (
	"strings"
	"testing"
	"time"
)

var firstOfMarch = time.Date(2027, 3, 1, 12, 0, 0, 0, time.UTC)

// describe returns the zone of the only place found, or says that there were none or several.
func describe(found []Place) string {
	switch len(found) {
	case 0:
		return "nothing"
	case 1:
		return found[0].Zone
	}
	return "a choice"
}

func TestFind(t *testing.T) {
	t.Parallel()
	spellings := map[string][]string{
		"Europe/Madrid": {
			"europe/MADRID", "Barcelona", "Madrid, Spain", "madrid españa", "Córdoba, ES", "Sevilla", "Seville",
		},
		"America/New_York":    {" new york ", "EST", "Nova Iorque", "Nueva York", "Norfolk, USA"},
		"America/Los_Angeles": {"America / Los_Angeles", "San Francisco"},
		"America/Sao_Paulo":   {"São Paulo", "sao paulo", "Brasília"},
		"Asia/Kolkata":        {"Mumbai", "India", "Índia", "Bombay"},
		"Asia/Shanghai":       {"Beijing", "北京", "Pequim"},
		"Europe/Zurich":       {"Zürich", "zurich"},
		"Europe/Berlin":       {"München", "Munich", "Koln", "Cologne"},
		"Europe/London":       {"UK", "London", "Londres"},
		"Europe/Warsaw":       {"Łódź", "lodz"},
		"Europe/Vaduz":        {"Vaduz"},
		"Europe/Paris":        {"CET"},
		"UTC":                 {"utc", "Etc/UTC"},
		"UTC+02:00":           {"UTC+2", "gmt +02:00"},
		"UTC-03:30":           {"UTC−3:30"},
		"US/Central":          {"us/central"},
		"a choice":            {"San Juan", "Cordoba", "Norfolk", "CST", "central", "USA"},
		"nothing":             {"Local", "", "../etc/passwd", "Atlantis Deep", "|", ","},
	}
	for want, texts := range spellings {
		for _, typed := range texts {
			if got := describe(Find(typed, firstOfMarch)); got != want {
				t.Errorf("%q gives %s, not %s", typed, got, want)
			}
		}
	}
}

func TestSuggestCompletesACity(t *testing.T) {
	t.Parallel()
	got := Suggest("MADR", firstOfMarch)[0].Label(firstOfMarch)
	if !strings.HasPrefix(got, "Madrid, ES · Europe/Madrid · 13:00") {
		t.Errorf("the first suggestion is %s", got)
	}
}

func TestEveryLargeCityIsFound(t *testing.T) {
	t.Parallel()
	large := 0
	for _, city := range loadAtlas().cities {
		if _, ok := Zone(city.Zone); !ok {
			t.Errorf("%s does not load", city.Zone)
		}
		if city.population < 200_000 {
			continue
		}

		large++
		typed := city.City + ", " + city.Country
		if indexByClock(Find(typed, firstOfMarch), city.Zone, firstOfMarch) < 0 {
			t.Errorf("%s is not found", typed)
		}
	}

	if large < 2000 {
		t.Errorf("the table has only %d large cities", large)
	}
}
