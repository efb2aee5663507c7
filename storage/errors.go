package storage

import (
	"errors"
	"fmt"
)

// FileError names a file that could not be read or written.
type FileError struct {
	Name    string // within the data folder
	Writing bool
	Err     error
}

func (e *FileError) Error() string {
	if e.Writing {
		return "cannot write " + e.Name + ": " + e.Err.Error()
	}
	return "cannot read " + e.Name + ": " + e.Err.Error()
}

func (e *FileError) Unwrap() error { return e.Err }

// ErrNewerFormat is the cause of a FileError for a file from a later version.
var ErrNewerFormat = errors.New("it was written by a newer liarsbot")

func writeError(name string, err error) error {
	if err == nil {
		return nil
	}
	return &FileError{Name: name, Writing: true, Err: err}
}

func damaged(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("it is damaged: %w", err)
}
