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

// A format reads and writes one kind of file, which holds a T. A file in an older format is upgraded in memory as it is
// read, and stays on the disk unchanged until the next atomic write replaces the file.
type format[T any] struct {
	// upgrades lead from format 1 to the current format, one number at a time.
	upgrades []Upgrade
}

// An envelope is the outermost JSON object of a file, which says what format the data inside has.
type envelope[T any] struct {
	Format int `json:"format"`
	Data   *T  `json:"data"`
}

// number returns the number of the current format, which is the format that every write uses.
func (f format[T]) number() int { return 1 + len(f.upgrades) }

// read returns the newest data in a file. It returns nil, and no error, if the file is missing.
func (f format[T]) read(s *Store, name string) (*T, error) {
	content, err := s.disk.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, &FileError{Name: name, Err: err}
	}

	data, err := f.decode(newestState(content))
	if err != nil {
		return nil, &FileError{Name: name, Err: err}
	}
	return data, nil
}

// readOrEmpty returns the newest data in a file, or the zero T if the file is missing.
func (f format[T]) readOrEmpty(s *Store, name string) (T, error) {
	data, err := f.read(s, name)
	if data == nil {
		var empty T
		return empty, err
	}
	return *data, nil
}

func (f format[T]) decode(raw []byte) (*T, error) {
	// The bot spends most of its start-up decoding games, and jsonv2 takes half the time that encoding/json takes.
	var current envelope[T]
	err := jsonv2.Unmarshal(raw, &current)
	isCurrent := current.Format == f.number() && current.Data != nil
	if err == nil && isCurrent {
		return current.Data, nil
	}
	return f.decodeAnyFormat(raw)
}

// decodeAnyFormat is the slow way to decode a file, which can upgrade older data and say what is wrong with bad data.
func (f format[T]) decodeAnyFormat(raw []byte) (*T, error) {
	var file envelope[json.RawMessage]
	if err := json.Unmarshal(raw, &file); err != nil {
		return nil, damaged(err)
	}
	if file.Format > f.number() {
		return nil, ErrNewerFormat
	}
	if file.Format < 1 || file.Data == nil {
		return nil, damaged(errors.New("it has no format version or no data"))
	}

	encoded := *file.Data
	for _, upgrade := range f.upgrades[file.Format-1:] {
		upgraded, err := upgrade(encoded)
		if err != nil {
			return nil, damaged(err)
		}
		encoded = upgraded
	}

	data := new(T)
	if err := json.Unmarshal(encoded, data); err != nil {
		return nil, damaged(err)
	}
	return data, nil
}

// write replaces a file atomically. The JSON is indented, so that an operator can read and mend the file.
func (f format[T]) write(s *Store, name string, data *T) error {
	raw, err := json.MarshalIndent(envelope[T]{Format: f.number(), Data: data}, "", "\t")
	if err != nil {
		return writeError(name, err)
	}
	raw = append(raw, '\n')
	return s.inFolder(name, func() error { return disk.Replace(s.disk, name, raw) })
}

// append adds data to the end of a file as one line, which supersedes everything earlier in the file.
func (f format[T]) append(s *Store, name string, data *T) error {
	raw, err := json.Marshal(envelope[T]{Format: f.number(), Data: data})
	if err != nil {
		return writeError(name, err)
	}
	raw = append(raw, '\n')
	return writeError(name, disk.Append(s.disk, name, raw, true))
}
