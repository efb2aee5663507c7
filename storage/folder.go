package storage

import (
	"errors"
	"slices"

	"liarsbot/internal/disk"
)

// Folder is a folder within a server's folder that holds records of type T, each in a file named for its id.
//
// All the records of a folder share one lock, so that the store does not keep a lock for every record that it has ever
// seen. A function that is passed to File.Edit must therefore not write or delete any record of the same folder.
type Folder[T any] struct {
	store *Store
	dir   string
}

// GuildFolder returns a server's folder of records. The name must have no slash, and must not be a name that this
// package already uses: games, retired, seasons or players.
//
// Backup includes every such folder. In a backup a record may lag behind the server's games, but is never ahead of
// them.
func GuildFolder[T any](s *Store, guild ID, name string) Folder[T] {
	return Folder[T]{store: s, dir: guildFile(guild, name)}
}

// List returns the ids of the folder's records, lowest first. A missing folder has no records.
func (f Folder[T]) List() ([]ID, error) {
	ids, err := f.store.list(f.dir, ".json")
	slices.Sort(ids)
	return ids, err
}

// File returns the file of one record, which need not exist yet.
func (f Folder[T]) File(id ID) File[T] {
	return File[T]{store: f.store, name: f.dir + "/" + id.String() + ".json", lock: f.dir}
}

// Delete removes a record so that no crash can bring the record back. A missing record is not an error.
func (f Folder[T]) Delete(id ID) error {
	file := f.File(id)
	unlock := f.store.lock(file.lock)
	defer unlock()

	return f.store.remove(file.name)
}

// DeleteUnfinished removes the temporary files that a crash has left of the folder's writes. List does not show them.
func (f Folder[T]) DeleteUnfinished() error {
	unlock := f.store.lock(f.dir)
	defer unlock()

	ids, err := f.store.list(f.dir, ".json"+disk.Unfinished)
	for _, id := range ids {
		err = errors.Join(err, f.store.remove(f.File(id).name+disk.Unfinished))
	}
	return err
}
