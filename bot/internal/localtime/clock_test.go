package localtime

import "testing"

var english = Words{Noon: []string{"noon"}, Midnight: []string{"midnight"}}

func TestParseClock(t *testing.T) {
	t.Parallel()
	spellings := map[string][]string{
		"09:00": {"9", "09:00", "9am", " 9 AM ", "9 a.m.", "0900", "9h", "9:00:00", "９：００", "9 o'clock"},
		"21:30": {"21.30", "21:30", "9:30pm", "9.30 P.M.", "2130", "21h30", "930p", "9:30\u202fPM"},
		"00:00": {"0", "12am", "midnight", "24:00"},
		"12:00": {"12", "12pm", "Noon"},
	}
	for want, texts := range spellings {
		for _, text := range texts {
			got, ok := ParseClock(text, english)
			if !ok || got.String() != want {
				t.Errorf("%q: got %v, %v; want %s", text, got, ok, want)
			}
		}
	}
}

func TestParseClockRefusesWhatIsNoTime(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"", "25", "9:60", "13pm", "0am", "9:5", "-1", "nine", "9:00 UTC"} {
		if got, ok := ParseClock(text, english); ok {
			t.Errorf("%q is read as %v", text, got)
		}
	}
}

func FuzzParseClock(f *testing.F) {
	f.Add("9:30 pm")
	f.Add("21h30")
	f.Fuzz(func(t *testing.T, text string) {
		clock, ok := ParseClock(text, english)
		if !ok {
			return
		}

		again, _ := ParseClock(clock.String(), english)
		if !clock.Valid() || again != clock {
			t.Errorf("%q gives minute %d, which reads back as minute %d", text, clock, again)
		}
	})
}
