package storage

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestFilesArePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such modes")
	}
	dir := t.TempDir()
	settled(t, Open(dir), beats(1, ana, ben, 0, ""))
	for name, want := range map[string]os.FileMode{"guilds/7": 0o700, logName(guild): 0o600} {
		if info, err := os.Stat(filepath.Join(dir, name)); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s: %v, %v", name, info, err)
		}
	}
}
