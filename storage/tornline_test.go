package storage

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"liarsbot/internal/disk"
	"liarsbot/internal/disk/disktest"
)

// An appendedFile is one of the kinds of file that grow by lines. Its entries are numbered from 1.
type appendedFile struct {
	name string
	add  func(t *testing.T, s *Store, number ID)
	// count returns how many entries a reader finds.
	count func(s *Store) (int, error)
}

var appendedFiles = []appendedFile{
	{
		name: InPlay.file(guild, 1),
		add: func(t *testing.T, s *Store, number ID) {
			state := strings.Repeat("x", int(number))
			// The first entry and the fourth are the first writes after a start, which replace a game's file.
			if number == 2 || number == 3 {
				must(t, notes(s).Append(guild, 1, &state))
			} else {
				must(t, notes(s).Save(guild, 1, &state))
			}
		},
		count: func(s *Store) (int, error) {
			state, err := notes(s).Load(guild, InPlay, 1)
			if err != nil {
				return 0, err
			}
			return len(*state), nil
		},
	},
	{
		name: logName(guild),
		add:  func(t *testing.T, s *Store, number ID) { settle(t, s, beats(number, ana, ben)) },
		count: func(s *Store) (int, error) {
			tallies, err := s.Tallies(guild)
			if err != nil {
				return 0, err
			}
			return tallies.Find(testKind, ana).Wins, nil
		},
	},
	{
		name: indexName(guild),
		add: func(t *testing.T, s *Store, number ID) {
			must(t, disk.MakeDir(s.disk, Retired.dir(guild)))
			notes(s).Index(guild, Summary{Game: number})
		},
		count: func(s *Store) (int, error) { return len(notes(s).RetiredAfter(guild, 0)), nil },
	},
}

// withThreeEntries returns a disk on which the file has three entries, and the file's content.
func (f appendedFile) withThreeEntries(t *testing.T) (*disktest.Disk, string) {
	d := disktest.New()
	for number := range ID(3) {
		f.add(t, On(d), number+1)
	}
	content, err := d.ReadFile(f.name)
	must(t, err)
	return d, string(content)
}

func (f appendedFile) wantCount(t *testing.T, d *disktest.Disk, want int, content string) {
	t.Helper()
	if got, err := f.count(On(d)); got != want || err != nil {
		t.Errorf("%s has %d entries and the error %v, want %d, after it held:\n%q", f.name, got, err, want, content)
	}
}

// tornForms lists what a power cut can leave of a line, whose last byte is its newline.
func tornForms(line string) []string {
	var forms []string
	for cut := range len(line) - 1 {
		lost := len(line) - cut
		forms = append(forms,
			line[:cut],
			line[:cut]+strings.Repeat("\x00", lost),
			line[:cut]+strings.Repeat(" ", lost),
			line[:cut]+strings.Repeat("\x00", lost-1)+"\n",
			line[:cut]+"\x00"+line[cut+1:],
			strings.Repeat("\x00", cut+1)+line[cut+1:],
		)
	}
	return forms
}

func TestATornLineLosesNoEarlierOrLaterEntry(t *testing.T) {
	t.Parallel()
	for _, f := range appendedFiles {
		_, whole := f.withThreeEntries(t)
		earlier, last := cutLastLine([]byte(whole))
		for _, torn := range tornForms(string(last)) {
			d, _ := f.withThreeEntries(t)
			content := string(earlier) + torn
			must(t, disk.Replace(d, f.name, []byte(content)))
			f.wantCount(t, d, 2, content)

			// A game is never appended to after a start, until it has been saved whole.
			if f.name != InPlay.file(guild, 1) {
				f.add(t, On(d), 4)
				f.wantCount(t, d, 3, content)
			}
		}
	}
}

func TestNothingAfterAWholeLineUndoesIt(t *testing.T) {
	t.Parallel()
	endings := []string{"", " ", "\x00", "\n ", "\n\n", "\r\n", "\n\x00\x00\x00", "\n\x00\n", " \n\t\x00"}
	for _, f := range appendedFiles {
		for _, ending := range endings {
			d, whole := f.withThreeEntries(t)
			content := strings.TrimSuffix(whole, "\n") + ending
			must(t, disk.Replace(d, f.name, []byte(content)))
			f.wantCount(t, d, 3, content)

			f.add(t, On(d), 4)
			f.wantCount(t, d, 4, content)
		}
	}
}

func TestAFileOfLinesMayBeSavedByAnyEditor(t *testing.T) {
	t.Parallel()
	for _, f := range appendedFiles {
		_, whole := f.withThreeEntries(t)
		windows := strings.ReplaceAll(whole, "\n", "\r\n")
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
		must(t, err)

		for _, content := range []string{"\uFEFF" + whole, windows, wide} {
			d, _ := f.withThreeEntries(t)
			must(t, disk.Replace(d, f.name, []byte(content)))
			f.wantCount(t, d, 3, content)

			// The index is appended to unread, and nobody needs to mend it.
			if f.name != indexName(guild) {
				f.add(t, On(d), 4)
				f.wantCount(t, d, 4, content)
			}
		}
	}
}

func TestAGamesFirstStateNeedsNoNewline(t *testing.T) {
	t.Parallel()
	game := appendedFiles[0]
	for _, content := range []string{"{\n\t\"format\": 1,\n\t\"data\": \"x\"\n}", `{"format":1,"data":"x"}` + "\x00"} {
		d, _ := game.withThreeEntries(t)
		must(t, disk.Replace(d, game.name, []byte(content)))
		game.wantCount(t, d, 1, content)
	}
}

func TestADamagedLineIsNotSkipped(t *testing.T) {
	t.Parallel()
	for _, f := range appendedFiles[:2] {
		for _, broken := range []string{`{"format":1,"da`, "{", "oops"} {
			d, whole := f.withThreeEntries(t)
			must(t, disk.Replace(d, f.name, []byte(whole+broken+"\n")))
			_, err := f.count(On(d))
			wantErrorWith(t, err, f.name, "damaged")
		}
	}
}

func TestTheTestDiskTearsALineInEveryWay(t *testing.T) {
	t.Parallel()
	var got []string
	for range 5 {
		d := disktest.New()
		for range len(got) + 1 {
			must(t, d.SyncDir("."))
		}
		must(t, disk.Replace(d, "file", []byte("old\n")))
		must(t, disk.Append(d, "file", []byte("new\n"), false))
		content, err := d.Crash().ReadFile("file")
		must(t, err)
		got = append(got, strings.ReplaceAll(string(content), "\x00", "0"))
	}

	slices.Sort(got)
	wantEqual(t, "what is left", got, []string{"old\n0000", "old\n00w\n", "old\nn0w\n", "old\nne", "old\nne00"})
}
