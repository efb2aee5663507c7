package game

import "testing"

// Buttons already posted have ids of this shape.
func TestAControlsIDIsFixed(t *testing.T) {
	const id = "liarscard/1152921504632012800/4/bid/3 Mid"
	want := Control{"liarscard", 1152921504632012800, 4, "bid", "3 Mid"}
	if got, ok := ParseControl(id); !ok || got != want || want.String() != id {
		t.Errorf("got %+v and %s", got, want)
	}
}

func FuzzParseControl(f *testing.F) {
	f.Add("liarscard/1/4/bid/3 Mid")
	f.Add("liarsbot/0/0/forget/")
	f.Fuzz(func(t *testing.T, id string) {
		if c, ok := ParseControl(id); ok {
			if again, _ := ParseControl(c.String()); again != c {
				t.Errorf("%+v comes back as %+v", c, again)
			}
		}
	})
}
