package storage

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"liarsbot/internal/disk/disktest"
)

func appending(word string) Upgrade {
	return func(data json.RawMessage) (json.RawMessage, error) {
		var text string
		if err := json.Unmarshal(data, &text); err != nil {
			return nil, err
		}
		return json.Marshal(text + " " + word)
	}
}

var history = []Upgrade{appending("two"), appending("three")}

func TestAFileIsUpgradedFromWhicheverFormatItHas(t *testing.T) {
	for written, want := range []string{"saved two three", "saved three", "saved"} {
		s := On(disktest.New())
		if err := notes(s).Upgraded(history[:written]...).Save(guild, 1, new("saved")); err != nil {
			t.Fatal(err)
		}
		if got, err := notes(s).Upgraded(history...).Load(guild, InPlay, 1); err != nil || *got != want {
			t.Errorf("from format %d: got %v, %v", written+1, got, err)
		}
		if _, err := notes(s).Load(guild, InPlay, 1); errors.Is(err, ErrNewerFormat) != (written > 0) {
			t.Errorf("the first release reads format %d with %v", written+1, err)
		}
	}
}

func TestAFailedUpgradeIsDamage(t *testing.T) {
	s := On(disktest.New())
	if err := GamesIn[int](s, nil).Save(guild, 1, new(5)); err != nil {
		t.Fatal(err)
	}
	if got, err := notes(s).Upgraded(history...).Load(guild, InPlay, 1); got != nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAKillDuringAnUpgradeLosesNothing(t *testing.T) {
	for failing, saved := 1, false; !saved; failing++ {
		d := disktest.New()
		if err := notes(On(d)).Save(guild, 1, new("saved")); err != nil {
			t.Fatal(err)
		}
		before := d.Steps()
		d.FailWhen(func(step int) bool { return step >= before+failing })
		games := notes(On(d)).Upgraded(history...)
		text, _ := games.Load(guild, InPlay, 1)
		saved = games.Save(guild, 1, text) == nil
		if got, err := notes(On(d.Crash())).Upgraded(history...).Load(guild, InPlay, 1); err != nil || *got != "saved two three" {
			t.Errorf("killed at step %d: got %v, %v", failing, got, err)
		}
	}
}

func TestAnUnreadableFileIsNamedAndKept(t *testing.T) {
	for content, want := range map[string]string{
		`{"format": 1, "data": {"players": [`:    "damaged",
		``:                                       "damaged",
		`{}`:                                     "damaged",
		`{"format": 1}`:                          "damaged",
		`{"format": 1, "data": {"players": 3}}`:  "damaged",
		`{"format": 3, "data": {"players": []}}`: "newer",
		`{"data": ["another shape"], "format": 3}`: "newer",
	} {
		dir := t.TempDir()
		s, name := Open(dir), filepath.Join(dir, talliesName(guild))
		settled(t, s, beats(1, ana, ben, 0, ""))
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		_, forgiving := s.Forgive(guild, ana, ben)
		for _, err := range []error{s.Settle(guild, beats(2, ana, ben, 0, "")), s.Forget(guild, ana), forgiving} {
			if text := fmt.Sprint(err); !strings.Contains(text, "guilds/7/tallies.json") || !strings.Contains(text, want) || errors.Is(err, ErrNewerFormat) != (want == "newer") {
				t.Errorf("%s: got %v", content, err)
			}
		}
		if after, _ := os.ReadFile(name); string(after) != content {
			t.Errorf("%s became %s", content, after)
		}
	}
}
