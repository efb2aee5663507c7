package storage

import (
	"bytes"
	"encoding/json"
)

// File is one small JSON file that holds a T. A missing file reads as the zero T.
type File[T any] struct {
	store *Store
	name  string
	// lock is the path that a writer locks: the file's own path, or the path of a folder whose files share one lock.
	lock string
}

// ShardFile returns a file that belongs to a shard.
func ShardFile[T any](s *Store, sh Shard, name string) File[T] {
	name = "shards/" + sh.String() + "-" + name + ".json"
	return File[T]{store: s, name: name, lock: name}
}

// GuildFile returns a file that belongs to a server.
func GuildFile[T any](s *Store, guild ID, name string) File[T] {
	name = guildFile(guild, name+".json")
	return File[T]{store: s, name: name, lock: name}
}

// playersFolder is the subfolder of a server that holds a PlayerFile for each player.
const playersFolder = "players"

// PlayerFile returns the file in which a server keeps data about one player. Store.Forget deletes this file.
func PlayerFile[T any](s *Store, guild, user ID) File[T] {
	return GuildFolder[T](s, guild, playersFolder).File(user)
}

// Read returns the file's content.
func (f File[T]) Read() (T, error) { return format[T]{}.readOrEmpty(f.store, f.name) }

// Damaged returns an error that names the file, for a caller that has read the file and found a fault in its content.
func (f File[T]) Damaged(fault error) error { return &FileError{Name: f.name, Err: damaged(fault)} }

// Write replaces the file's content.
func (f File[T]) Write(data T) error {
	unlock := f.store.lock(f.lock)
	defer unlock()

	return format[T]{}.write(f.store, f.name, &data)
}

// Edit reads the file, lets change alter the content, and writes the result, with no other writer in between. Nothing
// is written if change fails or leaves the content the same.
func (f File[T]) Edit(change func(*T) error) error {
	unlock := f.store.lock(f.lock)
	defer unlock()

	data, err := f.Read()
	if err != nil {
		return err
	}

	before, _ := json.Marshal(data)
	if err := change(&data); err != nil {
		return err
	}
	after, _ := json.Marshal(data)
	if bytes.Equal(before, after) {
		return f.store.confirm(f.name)
	}
	return format[T]{}.write(f.store, f.name, &data)
}
