package storage

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"liarsbot/internal/disk"
	"liarsbot/internal/disk/disktest"
)

// addingWord returns an upgrade that adds a word to the end of a note, so that a test can see which upgrades ran.
func addingWord(word string) Upgrade {
	return func(data json.RawMessage) (json.RawMessage, error) {
		var text string
		if err := json.Unmarshal(data, &text); err != nil {
			return nil, err
		}
		return json.Marshal(text + " " + word)
	}
}

// notesInFormat returns a store's notes as a release would see them whose newest format is 1, 2 or 3.
func notesInFormat(s *Store, number int) Games[string] {
	upgrades := []Upgrade{addingWord("two"), addingWord("three")}
	return notes(s).Upgraded(upgrades[:number-1]...)
}

func TestAFileIsUpgradedFromWhicheverFormatItHas(t *testing.T) {
	t.Parallel()
	wantByFormat := map[int]string{1: "saved two three", 2: "saved three", 3: "saved"}
	for written, want := range wantByFormat {
		s := On(disktest.New())
		must(t, notesInFormat(s, written).Save(guild, 1, new("saved")))

		got, err := notesInFormat(s, 3).Load(guild, InPlay, 1)
		must(t, err)
		wantEqual(t, fmt.Sprint("the note from format ", written), got, &want)

		_, err = notesInFormat(s, 1).Load(guild, InPlay, 1)
		wantNewer := written > 1
		if errors.Is(err, ErrNewerFormat) != wantNewer {
			t.Errorf("the first release reads format %d with %v", written, err)
		}
	}
}

func TestAFailedUpgradeIsDamage(t *testing.T) {
	t.Parallel()
	s := On(disktest.New())
	// The upgrades expect a string, so a number makes them fail.
	must(t, GamesIn[int](s, nil).Save(guild, 1, new(5)))

	got, err := notesInFormat(s, 3).Load(guild, InPlay, 1)

	wantEqual(t, "the note", got, nil)
	wantErrorWith(t, err, "damaged")
}

func TestAKillDuringAnUpgradeLosesNothing(t *testing.T) {
	t.Parallel()
	saved := false
	for nth := 1; !saved; nth++ {
		d := disktest.New()
		must(t, notes(On(d)).Save(guild, 1, new("saved")))
		failStep(d, d.Steps()+nth, true)

		games := notesInFormat(On(d), 3)
		note, err := games.Load(guild, InPlay, 1)
		must(t, err)
		saved = games.Save(guild, 1, note) == nil

		got, err := notesInFormat(On(d.Crash()), 3).Load(guild, InPlay, 1)
		must(t, err)
		wantEqual(t, fmt.Sprint("the note after a kill at step ", nth), got, new("saved two three"))
	}
}

func TestAnUnreadableFileIsNamedAndKept(t *testing.T) {
	t.Parallel()
	cases := []struct{ name, content, want string }{
		{"cut short", `{"format": 1, "data": {"players": [`, "damaged"},
		{"empty", ``, "damaged"},
		{"no format", `{}`, "damaged"},
		{"no data", `{"format": 1}`, "damaged"},
		{"wrong type", `{"format": 1, "data": {"players": 3}}`, "damaged"},
		{"newer format", `{"format": 3, "data": {"players": []}}`, "newer"},
		{"newer shape", `{"data": ["another shape"], "format": 3}`, "newer"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			s := Open(dir)
			settle(t, s, beats(1, ana, ben))
			file := filepath.Join(dir, talliesName(guild))
			must(t, os.WriteFile(file, []byte(c.content), 0o600))

			_, forgiveErr := s.Forgive(guild, ana, ben)
			settleErr := s.Settle(guild, beats(2, ana, ben))
			forgetErr := s.Forget(guild, ana)

			for _, err := range []error{forgiveErr, settleErr, forgetErr} {
				wantErrorWith(t, err, "guilds/7/tallies.json", c.want)
				wantEqual(t, "whether the error is ErrNewerFormat", errors.Is(err, ErrNewerFormat), c.want == "newer")
			}
			after, err := os.ReadFile(file)
			must(t, err)
			wantEqual(t, "the file", string(after), c.content)
		})
	}
}

func TestAFileMendedByHandIsReadOrItsMistakeIsNamed(t *testing.T) {
	t.Parallel()
	const name = "guilds/7/preferences.json"
	mistakes := map[string]string{
		"\uFEFF{\r\n\"format\": 1,\r\n\"data\": {\"no_dms\": [\"1\"]}\r\n}\r\n": "",
		`{"Format": 1, "Data": {"No_DMs": ["1"]}}` + "\x00\x00":                 "",
		`{"format": 1, "data": {"no_dms": ["1",],},} // Ana`:                    "",
		`{"format": 1, "data": {}, "no_dms": ["1"]}`:                            `"no_dms" belongs inside data`,
		`{"format": "1.0", "data": {"no_dms": ["1"]}}`:                          "",
		`{"no_dms": ["1"]}`:                  `{"format": NUMBER, "data": …}`,
		"{\"format\": 1,\n\"data\": secret}": "line 2, column 9",
	}
	for content, mistake := range mistakes {
		d := disktest.New()
		must(t, disk.MakeDir(d, guildDir(guild)))
		must(t, disk.Replace(d, name, []byte(content)))

		got, err := On(d).NoDMs(guild)
		if mistake == "" {
			must(t, err)
			wantEqual(t, content, got, []ID{ana})
			continue
		}
		wantErrorWith(t, err, name, mistake)
		if strings.Contains(fmt.Sprint(err), "secret") {
			t.Errorf("the error quotes the file: %v", err)
		}
	}
}
