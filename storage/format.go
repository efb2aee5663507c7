package storage

import (
	"encoding/json"
	"errors"
	"io/fs"

	jsonv2 "github.com/go-json-experiment/json"

	"liarsbot/internal/disk"
)

// Upgrade turns a file's data from one format into the next.
type Upgrade func(data json.RawMessage) (json.RawMessage, error)

// A format is how one kind of file, which holds a T, is written today: it is
// number 1, plus one for each upgrade. An older file is upgraded as it is read,
// and stays on disk as it was until the next atomic write replaces it.
type format[T any] struct{ upgrades []Upgrade }

func (f format[T]) number() int { return 1 + len(f.upgrades) }

type envelope[T any] struct {
	Format int `json:"format"`
	Data   *T  `json:"data"`
}

// read returns nil for a file that is not there.
func (f format[T]) read(s *Store, name string) (*T, error) {
	raw, err := s.disk.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var data *T
	if err == nil {
		data, err = f.decode(newestState(raw))
	}
	if err != nil {
		return nil, &FileError{Name: name, Err: err}
	}
	return data, nil
}

func (f format[T]) decode(raw []byte) (*T, error) {
	var current envelope[T]
	// Start-up is mostly this call, which takes half the time that encoding/json does.
	if jsonv2.Unmarshal(raw, &current) == nil && current.Format == f.number() && current.Data != nil {
		return current.Data, nil
	}
	var file envelope[json.RawMessage]
	switch err := json.Unmarshal(raw, &file); {
	case err != nil:
		return nil, damaged(err)
	case file.Format > f.number():
		return nil, ErrNewerFormat
	case file.Format < 1 || file.Data == nil:
		return nil, damaged(errors.New("it has no format version or no data"))
	}
	for _, upgrade := range f.upgrades[file.Format-1:] {
		var err error
		if *file.Data, err = upgrade(*file.Data); err != nil {
			return nil, damaged(err)
		}
	}
	data := new(T)
	return data, damaged(json.Unmarshal(*file.Data, data))
}

// readOrEmpty is read for a file whose absence means that there is nothing yet.
func (f format[T]) readOrEmpty(s *Store, name string) (T, error) {
	data, err := f.read(s, name)
	if data == nil {
		data = new(T)
	}
	return *data, err
}

func (f format[T]) write(s *Store, name string, data *T) error {
	raw, err := json.MarshalIndent(envelope[T]{f.number(), data}, "", "\t")
	if err != nil {
		return writeError(name, err)
	}
	return s.inFolder(name, func() error { return disk.Replace(s.disk, name, append(raw, '\n')) })
}

func (f format[T]) append(s *Store, name string, data *T) error {
	raw, err := json.Marshal(envelope[T]{f.number(), data})
	if err == nil {
		err = disk.Append(s.disk, name, append(raw, '\n'), true)
	}
	return writeError(name, err)
}
