package localtime

import (
	"slices"
	"strings"
	"testing"
	"time"
)

var firstOfMarch = time.Date(2027, 3, 1, 12, 0, 0, 0, time.UTC)

// describe returns the zone that a match settles on, or says that it has no places or calls for a choice.
func describe(found Match) string {
	switch {
	case found.Sure:
		return found.Places[0].Zone
	case len(found.Places) == 0:
		return "nothing"
	}
	return "a choice"
}

// offers reports whether one of some places has the same clock as a zone.
func offers(places []Place, zone string) bool {
	return slices.ContainsFunc(places, func(p Place) bool { return sameClock(p.Zone, zone, firstOfMarch) })
}

func TestFind(t *testing.T) {
	t.Parallel()
	spellings := map[string][]string{
		"Europe/Madrid": {
			"europe/MADRID", "Madrid", "Madrid, Spain", "madrid españa", "Córdoba, ES", "Sevilla", "Seville",
			"Granada (España)", "hora de Madrid", "> `Córdoba, ES · Europe/Madrid · 13:00`", "Mallorca", "Catalunya",
			"Euskadi",
		},
		"America/Argentina/Buenos_Aires": {"Bs As", "Bs.As.", "CABA"},
		"Atlantic/Canary":                {"Canarias", "Islas Canarias", "Tenerife"},
		"America/New_York": {
			" new york ", "EST", "Nova Iorque", "Nueva York", "Norfolk, USA", "NYC", "N.Y.C.", "Florida", "Flórida",
			"Washington DC", "Eastern Standard Time",
		},
		"America/Chicago":     {"Chicago, IL", "chicago illinois usa", "Texas", "Paris, TX", "Saint Louis, MO"},
		"America/Los_Angeles": {"America / Los_Angeles", "San Francisco", "SF", "Pacific Time", "Portland, OR"},
		"America/Sao_Paulo": {
			"São Paulo", "sao paulo", "São Paulo, SP", "São Paulo/SP", "horário de Brasília", "Minas",
		},
		"America/Toronto":       {"London, ON", "London, Ontario"},
		"America/Ciudad_Juarez": {"Ciudad Juárez"},
		"Asia/Kolkata":          {"Mumbai", "India", "Índia", "Bombay"},
		"Asia/Makassar":         {"Bali, Indonesia"},
		"Asia/Shanghai":         {"Beijing", "北京", "Pequim"},
		"Europe/Zurich":         {"Zürich", "zurich", "Geneva", "Ginebra"},
		"Europe/Berlin":         {"München", "Munich", "Koln", "Cologne", "Baviera"},
		"Europe/London":         {"UK", "London", "Londres", "Scotland", "Inglaterra"},
		"Europe/Rome":           {"Rome", "Sicily"},
		"Europe/Warsaw":         {"Łódź", "lodz"},
		"Europe/Vaduz":          {"Vaduz"},
		"Europe/Paris":          {"CET", "Paris"},
		"UTC":                   {"utc", "Etc/UTC"},
		"UTC+02:00":             {"UTC+2", "gmt +02:00"},
		"UTC-03:30":             {"UTC−3:30"},
		"US/Central":            {"us/central"},
		"a choice":              {"San Juan", "CST", "central", "USA", "TX"},
		"nothing":               {"Local", "", "../etc/passwd", "Atlantis Deep", "|", ",", "·"},
	}
	for want, texts := range spellings {
		for _, typed := range texts {
			got := describe(Find(typed, firstOfMarch))
			if got != want {
				t.Errorf("%q gives %s, not %s", typed, got, want)
			}
		}
	}
}

func TestASharedNameOffersEachMeaning(t *testing.T) {
	t.Parallel()
	meanings := map[string][]string{
		"Granada":           {"Europe/Madrid", "America/Managua", "America/Grenada"},
		"Guadalupe":         {"America/Monterrey", "America/Guadeloupe"},
		"Bali":              {"Asia/Makassar", "Africa/Douala"},
		"Barcelona":         {"Europe/Madrid", "America/Caracas"},
		"Cordoba":           {"America/Argentina/Cordoba", "Europe/Madrid", "America/Mexico_City"},
		"Georgia":           {"America/New_York", "Asia/Tbilisi"},
		"Norfolk":           {"America/New_York", "Europe/London", "Pacific/Norfolk"},
		"Victoria":          {"Australia/Melbourne", "America/Vancouver", "Indian/Mahe"},
		"York":              {"Europe/London", "America/Toronto"},
		"Vitória":           {"America/Sao_Paulo", "Australia/Melbourne"},
		"Franca":            {"America/Sao_Paulo", "Europe/Paris"},
		"Ontario, CA":       {"America/Toronto", "America/Los_Angeles"},
		"Smallville, Texas": {"America/Chicago", "America/Denver"},
	}
	for typed, zones := range meanings {
		found := Find(typed, firstOfMarch)
		for _, zone := range zones {
			if found.Sure || !offers(found.Places, zone) {
				t.Errorf("%q gives %v, and not a choice that has %s", typed, found, zone)
			}
		}
	}
}

func TestAChoiceNamesThePlaceThatWasMeant(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string][]string{
		"LA":           {"Los Angeles, US", "Lagos, NG"},
		"L.A.":         {"Los Angeles, US"},
		"BH":           {"Belo Horizonte, BR", "Bahrain, BH"},
		"Cambridge":    {"Cambridge, GB", "Cambridge, CA", "Cambridge, US", "Cambridge, NZ"},
		"Portland":     {"Portland, Oregon, US", "Portland, Maine, US", "Portland, JM", "Portland, Texas, US"},
		"Central Time": {"America/Chicago", "America/Mexico_City"},
	} {
		found := Find(typed, firstOfMarch)
		var got []string
		for _, place := range found.Places {
			address, _, _ := strings.Cut(place.Label(firstOfMarch), labelSeparator)
			got = append(got, address)
		}
		if found.Sure || !slices.Equal(got[:min(len(got), len(want))], want) {
			t.Errorf("%q offers %q, which is not a choice that starts with %q", typed, got, want)
		}
	}

	if offers(Find("Central Time", firstOfMarch).Places, "Asia/Shanghai") {
		t.Error("Central Time offers the clock of China")
	}
}

// A country, or a place of which a name is the main name, loses that name only to a place that is ten times its size.
func TestNoNameInTheTableGetsAnotherClockUnasked(t *testing.T) {
	t.Parallel()
	for _, n := range loadAtlas().names {
		if n.rank != mainName || abbreviatedZones(n.key) != nil {
			continue
		}
		found := Find(n.key, firstOfMarch)
		if !offers(found.Places, n.place.Zone) {
			t.Errorf("%q does not offer %v", n.key, *n.place)
		}
		// A menu has 25 lines, and the last is for somewhere else.
		if len(found.Places) > 24 {
			t.Errorf("%q has %d places, which do not fit in a menu", n.key, len(found.Places))
		}
		if !found.Sure || offers(found.Places[:1], n.place.Zone) {
			continue
		}

		taken := found.Places[0]
		if n.place.kind == Country || taken.population < 10*n.place.population {
			t.Errorf("%q is taken for %v, though it could be %v", n.key, taken, *n.place)
		}
	}
}

func TestEveryLineThatIsListedCanBeTypedBack(t *testing.T) {
	t.Parallel()
	places := loadAtlas().places
	for _, place := range places {
		label := place.Label(firstOfMarch)
		got := describe(Find(strings.ToLower(label), firstOfMarch))
		if got != place.Zone {
			t.Errorf("%q gives %s", label, got)
		}

		address, _, _ := strings.Cut(label, labelSeparator)
		found := Find(address, firstOfMarch)
		isTakenAbroad := found.Sure && !offers(found.Places[:1], place.Zone) && found.Places[0].country != place.country
		if isTakenAbroad || !offers(found.Places, place.Zone) {
			t.Errorf("%q gives %v, not %s", address, found, place.Zone)
		}
	}

	if len(places) < 25_000 {
		t.Errorf("the table has only %d places", len(places))
	}
}

func TestTheWorldsClocksCoverEveryZone(t *testing.T) {
	t.Parallel()
	var clocks []Place
	for _, clock := range WorldClocks(firstOfMarch) {
		got := describe(Find(clock.Label(), firstOfMarch))
		if got != clock.Zone {
			t.Errorf("%q gives %s", clock.Label(), got)
		}
		if offers(clocks, clock.Zone) {
			t.Errorf("%q repeats a clock", clock.Label())
		}
		clocks = append(clocks, Place{Zone: clock.Zone})
	}

	for _, zone := range zoneNames() {
		if !offers(clocks, zone) {
			t.Errorf("no clock agrees with %s", zone)
		}
	}
}

func TestSuggestCompletesAName(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]string{
		"MADR":        "Madrid, ES · Europe/Madrid · 13:00",
		"chicago, il": "Chicago, US · America/Chicago · 06:00",
		"asia/kath":   "Asia/Kathmandu · 17:45",
	} {
		got := Suggest(typed, firstOfMarch)[0].Label(firstOfMarch)
		if got != want {
			t.Errorf("the first suggestion for %q is %s", typed, got)
		}
	}
}

func BenchmarkSuggest(b *testing.B) {
	for _, typed := range []string{"s", "san", "madrid"} {
		b.Run(typed, func(b *testing.B) {
			Suggest(typed, firstOfMarch)
			for b.Loop() {
				Suggest(typed, firstOfMarch)
			}
		})
	}
}
