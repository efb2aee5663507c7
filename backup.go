package main

import (
	"errors"
	"fmt"
	"os"

	"liarsbot/internal/disk"
	"liarsbot/storage"
)

// backup writes the data folder to the named .tar.gz. Any older file with that name is replaced only once the new
// backup is complete.
func backup(name string) error {
	s, err := loadSettings()
	if err != nil {
		return err
	}
	if _, err := os.Stat(s.dataDir()); err != nil {
		return fmt.Errorf("there is no data to back up; check DATA_DIR: %w", err)
	}

	temp := name + disk.Unfinished
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}

	writeErr := storage.Open(s.dataDir()).Backup(f)
	syncErr := f.Sync()
	closeErr := f.Close()
	if err := errors.Join(writeErr, syncErr, closeErr); err != nil {
		return errors.Join(err, os.Remove(temp))
	}
	return os.Rename(temp, name)
}
