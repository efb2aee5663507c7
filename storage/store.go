package storage

import (
	"errors"
	"io/fs"
	"path"
	"strings"
	"sync"
	"syscall"

	"liarsbot/internal/disk"
)

// Store is a data folder. Its methods are safe for concurrent use, except that writes to one game must take turns.
type Store struct {
	disk disk.FS
	// made holds the paths of the folders that are known to survive a crash, so that each folder is synced only once.
	made sync.Map
	// locks maps the path of a file or a folder to the *sync.Mutex that guards that path.
	locks sync.Map
	// inDoubt holds the path of each file whose latest write failed, and so may be visible without being durable.
	inDoubt sync.Map
	// beingRewritten holds the id of each server whose snapshot the store is replacing at this moment.
	beingRewritten sync.Map
	cache          *cache
}

// Open returns the store in a folder. Nothing on the disk is touched until the store is used.
func Open(dir string) *Store { return On(disk.Dir(dir)) }

// On returns a store that keeps its files on any disk.FS, so that this module's tests can use a disk in memory.
func On(d disk.FS) *Store { return &Store{disk: d, cache: newCache()} }

// Guilds lists the servers that have a folder.
func (s *Store) Guilds() ([]ID, error) { return s.list("guilds", "") }

// Scopes lists the servers that have a folder, and then the DMScope of each DM that has a folder.
func (s *Store) Scopes() ([]ID, error) {
	scopes, guildsErr := s.Guilds()
	channels, dmsErr := s.list("dms", "")
	for _, channel := range channels {
		scopes = append(scopes, DMScope(channel))
	}
	return scopes, errors.Join(guildsErr, dmsErr)
}

// EraseGuild deletes all of a server's data. Nothing else may be using that server's data during the call.
func (s *Store) EraseGuild(guild ID) error {
	// A rewrite that was under way would write the server's snapshot back.
	unlock := s.lock(rewritingLock(guild))
	defer unlock()

	defer s.made.Clear()
	s.cache.take(guild)
	return s.removeAll(guildDir(guild))
}

// CheckWritable fails if the folders that hold games are read-only, or closed to the user that the bot runs as. A full
// disk is not a failure here, because space may be freed while the bot runs.
func (s *Store) CheckWritable() error {
	for _, dir := range []string{"guilds", "dms"} {
		probe := dir + "/check" + disk.Unfinished
		err := disk.Append(s.disk, probe, nil, false)
		if errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) {
			return writeError(dir, err)
		}
		// An empty file that is left behind does no harm, since the next check uses the same name.
		_ = s.disk.Remove(probe)
	}
	return nil
}

// guildDir returns the folder of a server, or of a DM if the id is a DMScope.
func guildDir(guild ID) string {
	if channel, ok := guild.DM(); ok {
		return "dms/" + channel.String()
	}
	return "guilds/" + guild.String()
}

// guildFile returns the path of a file or a subfolder within a server's folder.
func guildFile(guild ID, name string) string { return guildDir(guild) + "/" + name }

// namesIn returns the names of everything in a folder. A missing folder is empty.
func (s *Store) namesIn(dir string) ([]string, error) {
	names, err := s.disk.List(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, &FileError{Name: dir, Err: err}
	}
	return names, nil
}

// list returns the id of each entry in a folder whose name is an id followed by suffix. Other entries are ignored.
func (s *Store) list(dir, suffix string) ([]ID, error) {
	names, err := s.namesIn(dir)
	if err != nil {
		return nil, err
	}

	var ids []ID
	for _, name := range names {
		stem, hasSuffix := strings.CutSuffix(name, suffix)
		if !hasSuffix {
			continue
		}
		var id ID
		if err := id.UnmarshalText([]byte(stem)); err == nil {
			ids = append(ids, id)
		}
	}
	return ids, nil
}

// mutex returns the mutex that guards a path. The store keeps one mutex for good for each path that has been locked.
func (s *Store) mutex(name string) *sync.Mutex {
	entry, _ := s.locks.LoadOrStore(name, new(sync.Mutex))
	return entry.(*sync.Mutex)
}

// lock takes the mutex that guards a path.
func (s *Store) lock(name string) (unlock func()) {
	mu := s.mutex(name)
	mu.Lock()
	return mu.Unlock
}

// inFolder makes sure that the named file's folder exists and will survive a crash, and then calls write to write the
// file. Any error comes back as a FileError.
func (s *Store) inFolder(name string, write func() error) error {
	dir := path.Dir(name)
	if _, ok := s.made.Load(dir); !ok {
		if err := disk.MakeDir(s.disk, dir); err != nil {
			return writeError(name, err)
		}
		s.made.Store(dir, true)
	}

	err := write()
	if errors.Is(err, fs.ErrNotExist) {
		// An operator has removed a folder, so the next write must make its folders again.
		s.made.Clear()
	}
	if err != nil {
		s.inDoubt.Store(name, true)
		return writeError(name, err)
	}
	s.inDoubt.Delete(name)
	return nil
}

// confirm makes sure that a file which already has the wanted content will keep it through a crash. That takes a sync
// only if the content may have come from a write that failed. The caller must hold the file's lock.
func (s *Store) confirm(name string) error {
	_, isInDoubt := s.inDoubt.Load(name)
	if !isInDoubt || s.sizeOf(name) == 0 {
		return nil
	}
	return s.inFolder(name, func() error {
		if err := disk.Append(s.disk, name, nil, true); err != nil {
			return err
		}
		return s.disk.SyncDir(path.Dir(name))
	})
}

// remove deletes a file, and any unfinished replacement of the file, so that no crash can bring the file back. A
// missing file is not an error.
func (s *Store) remove(name string) error {
	_ = s.disk.Remove(name + disk.Unfinished)
	err := s.disk.Remove(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return writeError(name, err)
	}

	// The folder is synced even if the file was missing, because an earlier call may have removed the file and then
	// failed to sync.
	return writeError(name, s.syncDir(path.Dir(name)))
}

// removeAll deletes a file, or a folder with everything inside.
func (s *Store) removeAll(name string) error {
	// Listing fails for a plain file, which has nothing inside to remove.
	entries, _ := s.disk.List(name)
	for _, entry := range entries {
		if err := s.removeAll(name + "/" + entry); err != nil {
			return err
		}
	}
	return s.remove(name)
}

// syncDir makes the additions to a folder, and the removals from the folder, survive a crash. A missing folder is not
// an error.
func (s *Store) syncDir(dir string) error {
	err := s.disk.SyncDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
