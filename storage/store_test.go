package storage

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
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
