package storage

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"liarsbot/internal/disk"
	"liarsbot/internal/disk/disktest"
)

const (
	firstState  = "{\n\t\"format\": 1,\n\t\"data\": \"first\"\n}\n"
	secondState = `{"format":1,"data":"second"}` + "\n"
	thirdState  = `{"format":1,"data":"third"}` + "\n"
)

// tornForms lists what a crash can leave of a line that was being appended: each first part that lacks the newline.
func tornForms(whole string) []string {
	var forms []string
	for length := range len(whole) {
		forms = append(forms, whole[:length])
	}
	return forms
}

func TestCutLastLine(t *testing.T) {
	t.Parallel()
	cases := []struct {
		earlier, last string
		torn          bool
	}{
		{},
		{last: "a\n"},
		{last: "a", torn: true},
		{earlier: "a\n", last: "\n"},
		{earlier: "a\nb\n", last: "c\n"},
		{earlier: "a\nb\n", last: "c", torn: true},
	}
	for _, c := range cases {
		content := []byte(c.earlier + c.last)
		earlier, last := cutLastLine(content)
		if string(earlier) != c.earlier || string(last) != c.last {
			t.Errorf("%q was cut into %q and %q", content, earlier, last)
		}
		if got := endsTorn(content); got != c.torn {
			t.Errorf("endsTorn(%q) = %v", content, got)
		}
	}
}

func TestOnlyAWholeLineCanBeDamaged(t *testing.T) {
	t.Parallel()
	cases := []struct {
		raw         string
		ok, damaged bool
	}{
		{raw: "[1]\n", ok: true},
		{raw: "[1]", ok: true},
		{raw: "[1"},
		{raw: "\x00\x00"},
		{raw: " \r\n"},
		{raw: "[1\n", damaged: true},
	}
	for _, c := range cases {
		var numbers []int
		ok, err := decodeLine([]byte(c.raw), &numbers)
		gotDamaged := err != nil
		if ok != c.ok || gotDamaged != c.damaged {
			t.Errorf("%q: got %v, %v", c.raw, ok, err)
		}
	}
}

func TestATornStateLeavesTheStateBefore(t *testing.T) {
	t.Parallel()
	for _, torn := range tornForms(thirdState) {
		if got := newestState([]byte(firstState + torn)); string(got) != firstState {
			t.Errorf("with %q after the first state: got %q", torn, got)
		}
		if got := newestState([]byte(firstState + secondState + torn)); string(got) != secondState {
			t.Errorf("with %q after the second state: got %q", torn, got)
		}
	}
}

func TestAFirstStateNeedsNoNewline(t *testing.T) {
	t.Parallel()
	for _, state := range []string{firstState, secondState} {
		edited := strings.TrimSuffix(state, "\n")
		if got := newestState([]byte(edited)); string(got) != edited {
			t.Errorf("%q became %q", edited, got)
		}
	}
}

func TestADamagedStateIsNotSkipped(t *testing.T) {
	t.Parallel()
	const broken = `{"format":1,"da` + "\n"
	if got := newestState([]byte(firstState + secondState + broken)); string(got) != broken {
		t.Errorf("got %q", got)
	}
}

func TestATornLogLosesNoEarlierOrLaterResult(t *testing.T) {
	t.Parallel()
	for _, torn := range tornForms(`{"format":1,"line":2}` + "\n") {
		d := disktest.New()
		settle(t, On(d), beats(1, ana, ben))
		must(t, disk.Append(d, logName(guild), []byte(torn), true))

		settle(t, On(d), beats(2, ana, ben))

		wins := savedTallies(t, On(d)).Find(testKind, ana).Wins
		if wins != 2 {
			t.Errorf("after %q: %d wins", torn, wins)
		}
	}
}

func TestATornIndexKeepsItsWholeLines(t *testing.T) {
	t.Parallel()
	const whole = `{"id":"1"}` + "\n" + `{"id":"2"}` + "\n"
	for _, torn := range tornForms(`{"id":"3"}`) {
		got := slices.Sorted(maps.Keys(decodeIndex([]byte(whole + torn))))
		if !slices.Equal(got, []ID{1, 2}) {
			t.Errorf("with %q: got %v", torn, got)
		}
	}
}
