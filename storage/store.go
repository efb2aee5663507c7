// Package storage keeps games and win tallies in JSON files. It knows no game's
// rules and nothing of Discord.
//
// Each server has a folder, and each open game a file in it, so that a move
// rewrites only its own game. Every write is atomic and synced before it
// returns. A missing file is empty; an unreadable one is an error, and is never
// written over. docs/data.md describes the files.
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

// Store is a data folder. Its methods are safe to call at once, except that
// writes to one game must take turns.
type Store struct {
	disk  disk.FS
	made  sync.Map // folders known to be durable
	locks sync.Map // of a name to its *sync.Mutex
	cache *cache
}

// Open returns the store in a folder. It touches nothing until it is used.
func Open(dir string) *Store { return On(disk.Dir(dir)) }

// On returns a store on a stand-in for a folder, for this module's tests.
func On(d disk.FS) *Store { return &Store{disk: d, cache: newCache()} }

// Guilds lists the servers that have a folder.
func (s *Store) Guilds() ([]ID, error) { return s.list("guilds", "") }

// Scopes lists the servers that have data, and then the DMs.
func (s *Store) Scopes() ([]ID, error) {
	scopes, err := s.Guilds()
	dms, dmErr := s.list("dms", "")
	for _, channel := range dms {
		scopes = append(scopes, DMScope(channel))
	}
	return scopes, errors.Join(err, dmErr)
}

// guildDir returns the folder of a server, or of a DM if the id is a DMScope.
func guildDir(guild ID) string {
	if channel, ok := guild.DM(); ok {
		return "dms/" + channel.String()
	}
	return "guilds/" + guild.String()
}

func guildFile(guild ID, name string) string { return guildDir(guild) + "/" + name }

// namesIn returns the names of everything in a folder. A missing folder is empty.
func (s *Store) namesIn(dir string) ([]string, error) {
	names, err := s.disk.List(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, &FileError{Name: dir, Err: err}
	}
	return names, nil
}

// list returns the ids in a folder's names, passing over anything else in it.
func (s *Store) list(dir, suffix string) ([]ID, error) {
	names, err := s.namesIn(dir)
	if err != nil {
		return nil, err
	}
	var ids []ID
	for _, name := range names {
		var id ID
		if stem, ok := strings.CutSuffix(name, suffix); ok && id.UnmarshalText([]byte(stem)) == nil {
			ids = append(ids, id)
		}
	}
	return ids, nil
}

func (s *Store) lock(name string) (unlock func()) {
	entry, _ := s.locks.LoadOrStore(name, new(sync.Mutex))
	mu := entry.(*sync.Mutex)
	mu.Lock()
	return mu.Unlock
}

// inFolder makes the folder of the file name durable, and then writes that file.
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
		s.made.Clear() // an operator has removed a folder
	}
	return writeError(name, err)
}

// remove deletes a file for good, if it is there.
func (s *Store) remove(name string) error {
	_ = s.disk.Remove(name + disk.Unfinished)
	if err := s.disk.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return writeError(name, err)
	}
	return writeError(name, s.syncDir(path.Dir(name))) // also for an earlier removal that failed to
}

// syncDir makes a folder's names durable, if it is there.
func (s *Store) syncDir(dir string) error {
	if err := s.disk.SyncDir(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// EraseGuild deletes all of a server's data. Nothing else may be using it.
func (s *Store) EraseGuild(guild ID) error {
	defer s.made.Clear()
	s.cache.take(guild)
	return s.removeAll(path.Clean(guildFile(guild, "")))
}

func (s *Store) removeAll(name string) error {
	inside, _ := s.disk.List(name) // a file has nothing inside
	for _, entry := range inside {
		if err := s.removeAll(name + "/" + entry); err != nil {
			return err
		}
	}
	return s.remove(name)
}

// CheckWritable fails if the folders that hold games refuse this user. A full disk may pass, so it is no failure.
func (s *Store) CheckWritable() error {
	for _, dir := range []string{"guilds", "dms"} {
		name := dir + "/check" + disk.Unfinished
		if err := disk.Append(s.disk, name, nil, false); errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) {
			return writeError(dir, err)
		}
		_ = s.disk.Remove(name) // the next check would use it again
	}
	return nil
}
