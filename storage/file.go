package storage

import (
	"bytes"
	"encoding/json"
)

// File is one small JSON file that holds a T. A missing one holds the zero T.
type File[T any] struct {
	store *Store
	name  string
	lock  string
}

// ShardFile returns a file that belongs to a shard.
func ShardFile[T any](s *Store, sh Shard, name string) File[T] {
	name = "shards/" + sh.String() + "-" + name + ".json"
	return File[T]{s, name, name}
}

// GuildFile returns a file that belongs to a server.
func GuildFile[T any](s *Store, guild ID, name string) File[T] {
	name = guildFile(guild, name+".json")
	return File[T]{s, name, name}
}

// PlayerFile returns a server's file on one player, which Forget deletes.
func PlayerFile[T any](s *Store, guild, user ID) File[T] {
	return File[T]{s, playerName(guild, user), guildFile(guild, "players")}
}

func playerName(guild, user ID) string { return guildFile(guild, "players/"+user.String()+".json") }

// Read returns the file's content.
func (f File[T]) Read() (T, error) { return format[T]{}.readOrEmpty(f.store, f.name) }

// Write replaces the file's content.
func (f File[T]) Write(data T) error {
	defer f.store.lock(f.lock)()
	return format[T]{}.write(f.store, f.name, &data)
}

// Edit changes the file's content, with no other writer in between. It writes
// nothing if change fails or changes nothing.
func (f File[T]) Edit(change func(*T) error) error {
	defer f.store.lock(f.lock)()
	data, err := f.Read()
	if err != nil {
		return err
	}
	before, _ := json.Marshal(data)
	if err := change(&data); err != nil {
		return err
	}
	if after, _ := json.Marshal(data); bytes.Equal(before, after) {
		return nil
	}
	return format[T]{}.write(f.store, f.name, &data)
}
