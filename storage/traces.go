package storage

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"syscall"

	"liarsbot/internal/disk"
)

// This file finds a user by searching the bytes of files. That works on a file of any kind, even a damaged one, so a
// new kind of file cannot be left out of an erasure unnoticed.

// ErrNotErased is the cause of a FileError for a file that still names a user who was to be erased.
var ErrNotErased = errors.New("it still names a player who asked to be erased")

// names reports whether a file holds a user's id, or is named for the user. A missing file names nobody. The file may
// be large, so the caller must hold no lock that a move needs.
func (s *Store) names(name string, user ID) (bool, error) {
	var holdsID bool
	err := heavyIfLarge(s.sizeOf(name), func() error {
		text, err := s.readText(name)
		holdsID = bytes.Contains(text, []byte(`"`+user.String()+`"`))
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, &FileError{Name: name, Err: err}
	}

	isOwnFile := strings.Contains(name, "/"+playersFolder+"/"+user.String()+".")
	return isOwnFile || holdsID, nil
}

// Erase is like Edit, but leaves the file alone unless it names the user. So a damaged file holds up the erasure of
// only those users who are in it.
func (f File[T]) Erase(user ID, change func(*T)) error {
	if found, err := f.store.names(f.name, user); !found {
		return err
	}
	return f.Edit(func(data *T) error {
		change(data)
		return nil
	})
}

// Naming lists the games on a shelf whose files name a user, in any of the states that they hold.
func (gs Games[G]) Naming(guild ID, shelf Shelf, user ID) ([]ID, error) {
	all, err := gs.List(guild, shelf)
	var naming []ID
	for _, game := range all {
		found, readErr := gs.store.names(shelf.file(guild, game), user)
		if found {
			naming = append(naming, game)
		}
		err = errors.Join(err, readErr)
	}
	return naming, err
}

// ConfirmErased is the last step of an erasure. It returns an error unless the user is named in none of the server's
// files, apart from the kept file, and no crash can change that. Any unfinished write that names the user is deleted.
func (s *Store) ConfirmErased(guild, user ID, kept string) error {
	return s.confirmErasedFrom(guildDir(guild), user, guildFile(guild, kept+".json"))
}

// confirmErasedFrom searches a file, or a folder and all that is in it.
func (s *Store) confirmErasedFrom(name string, user ID, kept string) error {
	if name == kept {
		return nil
	}
	if isDataFile(strings.TrimSuffix(name, disk.Unfinished)) {
		return s.confirmFileErased(name, user)
	}

	entries, err := s.disk.List(name)
	if errors.Is(err, syscall.ENOTDIR) {
		return s.confirmFileErased(name, user)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return &FileError{Name: name, Err: err}
	}

	// Games in play sort before retired games, so a game that is retired during the search is still found.
	slices.Sort(entries)
	for _, entry := range entries {
		err = errors.Join(err, s.confirmErasedFrom(path.Join(name, entry), user, kept))
	}
	// Until the folder is synced, a power cut could bring back a file that was removed or replaced.
	return errors.Join(err, writeError(name, s.syncDir(name)))
}

func (s *Store) confirmFileErased(name string, user ID) error {
	if found, err := s.names(name, user); !found {
		return err
	}
	if strings.HasSuffix(name, disk.Unfinished) {
		return s.remove(name)
	}
	return &FileError{Name: name, Err: ErrNotErased}
}
