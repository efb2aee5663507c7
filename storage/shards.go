package storage

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

// Shard is one of Count shares of the servers. One process at a time owns it.
type Shard struct{ ID, Count int }

func (sh Shard) String() string { return fmt.Sprintf("%d-of-%d", sh.ID, sh.Count) }

// Owns reports whether a server is in this share. Discord sends every DM to the first.
func (sh Shard) Owns(guild ID) bool {
	if _, ok := guild.DM(); ok {
		return sh.ID == 0
	}
	return uint64(guild>>22)%uint64(sh.Count) == uint64(sh.ID)
}

// Lock claims a shard of the data folder dir, until unlock or the end of the
// process. It fails if another process has that shard, or any shard of a
// different count, since that overlaps it.
func Lock(dir string, sh Shard) (unlock func() error, err error) {
	locks := filepath.Join(dir, "locks")
	if err := os.MkdirAll(locks, 0o700); err != nil {
		return nil, err
	}
	own, err := tryLock(dir, filepath.Join(locks, "shard-"+sh.String()))
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = own.Unlock()
		}
	}()
	entries, err := os.ReadDir(locks)
	if err != nil {
		return nil, err
	}
	for _, e := range entries {
		if !strings.HasPrefix(e.Name(), "shard-") || strings.HasSuffix(e.Name(), fmt.Sprintf("-of-%d", sh.Count)) {
			continue
		}
		// A shared lock, so that two processes may both look at once.
		other := flock.New(filepath.Join(locks, e.Name()))
		free, err := other.TryRLock()
		if err != nil {
			return nil, err
		}
		if !free {
			return nil, fmt.Errorf("another liarsbot is using %s with a different SHARD_COUNT (%s); stop it first", dir, e.Name())
		}
		_ = other.Unlock()
	}
	return own.Unlock, nil
}

func tryLock(dir, name string) (*flock.Flock, error) {
	l := flock.New(name)
	free, err := l.TryLock()
	if err == nil && !free {
		err = fmt.Errorf("another liarsbot is already using %s (%s); stop it, or give this one its own DATA_DIR or SHARD_IDS", dir, filepath.Base(name))
	}
	return l, err
}
