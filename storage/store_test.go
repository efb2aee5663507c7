package storage

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"liarsbot/internal/disk/disktest"
)

func TestFilesArePrivate(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such modes")
	}
	dir := t.TempDir()

	settle(t, Open(dir), beats(1, ana, ben))

	wantModes := map[string]os.FileMode{guildDir(guild): 0o700, logName(guild): 0o600}
	for name, want := range wantModes {
		info, err := os.Stat(filepath.Join(dir, name))
		must(t, err)
		wantEqual(t, "the mode of "+name, info.Mode().Perm(), want)
	}
}

// A write that fails may have taken effect, so that the next try finds nothing to change. That try must still make the
// change survive a power cut.
func TestAWriteThatIsTriedAgainLasts(t *testing.T) {
	t.Parallel()
	note := func(s *Store) File[string] { return PlayerFile[string](s, guild, ana) }
	cases := map[string]struct {
		write    func(*Store) error
		hasStuck func(*Store) bool
	}{
		"Forgive": {
			write: func(s *Store) error {
				_, err := s.Forgive(guild, ana, ben)
				return err
			},
			hasStuck: func(s *Store) bool { return len(savedTallies(t, s).Debts) == 0 },
		},
		"SetDMs": {
			write: func(s *Store) error { return s.SetDMs(guild, ana, false) },
			hasStuck: func(s *Store) bool {
				noDMs, _ := s.NoDMs(guild)
				return len(noDMs) == 1
			},
		},
		"Edit": {
			write: func(s *Store) error {
				return note(s).Edit(func(text *string) error {
					*text = "saved"
					return nil
				})
			},
			hasStuck: func(s *Store) bool {
				text, _ := note(s).Read()
				return text == "saved"
			},
		},
	}

	makeDebt := func(s *Store) { settle(t, s, beatsFor(1, ana, ben, 5, "rum")) }
	for name, c := range cases {
		failEachStep(makeDebt, c.write, func(d *disktest.Disk, s *Store) {
			must(t, c.write(s))
			if !c.hasStuck(On(d.Crash())) {
				t.Errorf("a power cut undid %s", name)
			}
		})
	}
}
