package localtime

import (
	"slices"
	"testing"
	"time"
)

func TestParseClock(t *testing.T) {
	for want, spellings := range map[string][]string{
		"09:00": {"9", "09:00", "9am", " 9 AM ", "9 a.m.", "0900", "9h", "9:00:00", "９：００", "9 o'clock"},
		"21:30": {"21.30", "21:30", "9:30pm", "9.30 P.M.", "2130", "21h30", "930p", "9:30\u202fPM"},
		"00:00": {"0", "12am", "midnight", "24:00"},
		"12:00": {"12", "12pm", "Noon"},
		"":      {"", "25", "9:60", "13pm", "0am", "9:5", "-1", "nine", "9:00 UTC"},
	} {
		for _, text := range spellings {
			if c, ok := ParseClock(text); ok != (want != "") || ok && c.String() != want {
				t.Errorf("%q: got %v, %v; want %q", text, c, ok, want)
			}
		}
	}
}

func FuzzParseClock(f *testing.F) {
	f.Add("9:30 pm")
	f.Add("21h30")
	f.Fuzz(func(t *testing.T, text string) {
		if c, ok := ParseClock(text); ok {
			if again, _ := ParseClock(c.String()); !c.Valid() || again != c {
				t.Errorf("%q gives %d", text, c)
			}
		}
	})
}

func TestZone(t *testing.T) {
	for typed, want := range map[string]string{
		"europe/MADRID": "Europe/Madrid", " new york ": "America/New_York", "America / Los_Angeles": "America/Los_Angeles",
		"utc": "UTC", "us/central": "US/Central", "central": "", "CST": "", "Local": "", "": "", "../etc/passwd": "",
	} {
		if z, ok := Zone(typed); ok != (want != "") || ok && z.String() != want {
			t.Errorf("%q: got %v, %v", typed, z, ok)
		}
	}
	if got := Suggest("MAD"); !slices.Equal(got[:2], []string{"Europe/Madrid", "Atlantic/Madeira"}) {
		t.Errorf("suggested %v", got)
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
