package localtime

import (
	"slices"
	"strings"
	"testing"
	"time"
)

var english = Words{Noon: []string{"noon"}, Midnight: []string{"midnight"}}

func TestParseClock(t *testing.T) {
	for want, spellings := range map[string][]string{
		"09:00": {"9", "09:00", "9am", " 9 AM ", "9 a.m.", "0900", "9h", "9:00:00", "９：００", "9 o'clock"},
		"21:30": {"21.30", "21:30", "9:30pm", "9.30 P.M.", "2130", "21h30", "930p", "9:30\u202fPM"},
		"00:00": {"0", "12am", "midnight", "24:00"},
		"12:00": {"12", "12pm", "Noon"},
		"":      {"", "25", "9:60", "13pm", "0am", "9:5", "-1", "nine", "9:00 UTC"},
	} {
		for _, text := range spellings {
			if c, ok := ParseClock(text, english); ok != (want != "") || ok && c.String() != want {
				t.Errorf("%q: got %v, %v; want %q", text, c, ok, want)
			}
		}
	}
}

func FuzzParseClock(f *testing.F) {
	f.Add("9:30 pm")
	f.Add("21h30")
	f.Fuzz(func(t *testing.T, text string) {
		if c, ok := ParseClock(text, english); ok {
			if again, _ := ParseClock(c.String(), english); !c.Valid() || again != c {
				t.Errorf("%q gives %d", text, c)
			}
		}
	})
}

func TestFind(t *testing.T) {
	now := time.Date(2027, 3, 1, 12, 0, 0, 0, time.UTC)
	for want, spellings := range map[string][]string{
		"Europe/Madrid":       {"europe/MADRID", "Barcelona", "Madrid, Spain", "madrid españa", "Córdoba, ES", "Sevilla", "Seville"},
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
	} {
		for _, typed := range spellings {
			found, got := Find(typed, now), "nothing"
			if len(found) > 1 {
				got = "a choice"
			} else if found != nil {
				got = found[0].Zone
			}
			if got != want {
				t.Errorf("%q gives %s, not %s", typed, got, want)
			}
		}
	}
	if got := Suggest("MADR", now)[0].Label(now); !strings.HasPrefix(got, "Madrid, ES · Europe/Madrid · 13:00") {
		t.Errorf("suggested %s", got)
	}
}

func TestEveryLargeCityIsFound(t *testing.T) {
	now, large := time.Date(2027, 3, 1, 12, 0, 0, 0, time.UTC), 0
	for _, city := range places().cities {
		if _, ok := Zone(city.Zone); !ok {
			t.Errorf("%s does not load", city.Zone)
		}
		if city.people < 200_000 {
			continue
		}
		if large++; !slices.ContainsFunc(Find(city.City+", "+city.Country, now), func(p Place) bool { return keepsTimeWith(p.Zone, city.Zone, now) }) {
			t.Errorf("%s, %s is not found", city.City, city.Country)
		}
	}
	if large < 2000 {
		t.Errorf("there are %d", large)
	}
}

// Some zones skip midnight itself, and one moves by half an hour.
func TestEveryZoneHasEachTimeOnEachDay(t *testing.T) {
	first := DayOf(time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC))
	for _, z := range zones() {
		zone, ok := Zone(z.name)
		if !ok {
			t.Fatalf("%s does not load", z.name)
		}
		for day := first; day < first+365; day++ {
			for _, c := range []Clock{15, 2*60 + 15, 9 * 60} {
				at := c.On(day, zone)
				if late := Clock(at.Hour()*60+at.Minute()) - c; DayOf(at) != day || late < 0 || late > 120 || c == 9*60 && late != 0 {
					t.Fatalf("%s on day %d in %s is %v", c, day-first, z.name, at)
				}
			}
		}
	}
}
