package main

import (
	"errors"
	"fmt"
	"os"

	"liarsbot/internal/disk"
	"liarsbot/storage"
)

// backup leaves an older file of that name as it is until the new one is whole.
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
	if err := errors.Join(storage.Open(s.dataDir()).Backup(f), f.Sync(), f.Close()); err != nil {
		return errors.Join(err, os.Remove(temp))
	}
	return os.Rename(temp, name)
}
