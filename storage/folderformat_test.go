package storage

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gofrs/flock"

	"liarsbot/internal/disk"
	"liarsbot/internal/disk/disktest"
)

// startOldRelease does what the releases of folder format 1 do before they read any data: they try the lock of every
// shard of another count than their own, and they exit on any error.
func startOldRelease(dir string) error {
	entries, err := os.ReadDir(filepath.Join(dir, "locks"))
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), "shard-") && !strings.HasSuffix(entry.Name(), "-of-1") {
			lock := flock.New(filepath.Join(dir, "locks", entry.Name()))
			_, lockErr := lock.TryRLock()
			err = errors.Join(err, lockErr, lock.Unlock())
		}
	}
	return err
}

func TestAMarkedFolderStopsOnlyEarlierReleases(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("other systems may let a folder be locked like a file")
	}
	dir := t.TempDir()
	unlock, err := Lock(dir, Shard{Count: 2})
	must(t, errors.Join(err, unlock()))
	must(t, startOldRelease(dir))

	must(t, Open(dir).MarkFormat())

	wantErrorWith(t, startOldRelease(dir), "this-data-needs-a-newer-liarsbot")
	must(t, Open(dir).CheckFormat())
	unlock, err = Lock(dir, Shard{Count: 1})
	must(t, err)
	must(t, unlock())
}

func TestTheMarksSurviveAPowerCutAndABackup(t *testing.T) {
	t.Parallel()
	d := disktest.New()
	must(t, On(d).MarkFormat())

	backup := restored(t, On(d.Crash()))

	for _, name := range []string{"folder-format-2", "locks/shard-this-data-needs-a-newer-liarsbot/keep"} {
		_, err := backup.disk.Stat(name)
		must(t, err)
	}
}

func TestOnlyTheFirstMarkingNeedsSpace(t *testing.T) {
	t.Parallel()
	d := disktest.New()
	full := func(int) bool { return true }
	d.FailWhen(full)
	wantErrorWith(t, On(d).MarkFormat(), "cannot write")

	d.FailWhen(nil)
	must(t, On(d).MarkFormat())
	d.FailWhen(full)
	must(t, On(d).MarkFormat())
}

func TestALaterReleasesFolderIsRefused(t *testing.T) {
	t.Parallel()
	for _, mark := range []string{"folder-format-3", "folder-format-10"} {
		s := On(disktest.New())
		must(t, s.MarkFormat())
		must(t, disk.Touch(s.disk, mark))

		wantErrorWith(t, s.CheckFormat(), mark, "newer liarsbot")
		wantErrorWith(t, s.Backup(io.Discard), mark, "newer liarsbot")
	}
}
