// Package disk replaces files so that a crash leaves either the whole old content or the whole new content. Each step
// of a write is a separate call to an FS, so that a test can make the steps fail one by one.
//
// In this package, data or a name is durable once it is sure to survive a power cut.
package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"

	"github.com/rogpeppe/go-internal/robustio"
)

// FS is a folder of files, either real or in memory. Every name is relative to that folder, and uses slashes.
type FS interface {
	ReadFile(name string) ([]byte, error)
	// List returns the names of the files and subfolders in a folder.
	List(dir string) ([]string, error)
	Stat(name string) (Version, error)
	// Create opens an empty file for writing, and discards any content that the file had.
	Create(name string) (File, error)
	// OpenAppend opens a file for writing at its end, and makes the file if it is missing.
	OpenAppend(name string) (File, error)
	Mkdir(dir string) error
	Rename(from, to string) error
	Remove(name string) error
	// SyncDir makes the additions to a folder, and the removals from the folder, durable.
	SyncDir(dir string) error
}

// Version changes whenever a file changes, so that a reader can tell whether its copy of the file is out of date.
type Version struct {
	// Size is the file's length in bytes.
	Size int64
	// Modified is the time of the file's latest write, in a unit that depends on the FS.
	Modified int64
}

// File is a file that is open for writing.
type File interface {
	io.WriteCloser
	Sync() error
}

// Unfinished is the suffix of the temporary file in which a replacement is written. A crash can leave such a file.
const Unfinished = ".tmp"

// Replace makes data the durable content of the named file, whose folder must exist. Two callers must not replace the
// same file at once. After an error, the file holds either its old content or the new data.
func Replace(d FS, name string, data []byte) error {
	temp := name + Unfinished
	err := write(d.Create, temp, data, true)
	if err == nil {
		err = d.Rename(temp, name)
	}
	if err != nil {
		// Removing the temporary file only frees space. If the removal fails, the next Replace overwrites that file.
		_ = d.Remove(temp)
		return err
	}
	return d.SyncDir(path.Dir(name))
}

// Append adds data to the end of a file, and makes the file if it is missing. After an error, the file may hold any
// part of the data. If sync is true, the file's content is made durable, but a new file's name still needs a SyncDir.
func Append(d FS, name string, data []byte, sync bool) error {
	return write(d.OpenAppend, name, data, sync)
}

// Touch makes an empty file, if the file is missing, and makes its name durable. The file's folder must exist.
func Touch(d FS, name string) error {
	if err := Append(d, name, nil, true); err != nil {
		return err
	}
	return d.SyncDir(path.Dir(name))
}

func write(open func(name string) (File, error), name string, data []byte, sync bool) error {
	f, err := open(name)
	if err != nil {
		return err
	}

	_, err = f.Write(data)
	if err != nil || !sync {
		return errors.Join(err, f.Close())
	}
	if err := f.Sync(); err != nil {
		return errors.Join(err, f.Close())
	}

	// The data is durable by now, so an error from Close would wrongly tell the caller that the write had failed.
	_ = f.Close()
	return nil
}

// MakeDir makes a folder and its parents, and makes their names durable. A folder that already exists is synced too,
// because the process that made the folder may have died before syncing.
func MakeDir(d FS, dir string) error {
	if dir == "." {
		return nil
	}
	parent := path.Dir(dir)
	if err := MakeDir(d, parent); err != nil {
		return err
	}

	err := d.Mkdir(dir)
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return d.SyncDir(parent)
}

// These modes keep files and folders from every user but their owner, because a game's file holds the players' cards.
const (
	privateFile   = 0o600
	privateFolder = 0o700
)

// Dir is an FS that is a real folder. Only the owner can read the files and folders that a Dir makes.
//
// Windows refuses to replace or delete a file while an export, a backup or a virus scanner has the file open. On
// Windows, ReadFile, Rename and Remove therefore keep trying for two seconds.
type Dir string

func (d Dir) path(name string) string { return filepath.Join(string(d), filepath.FromSlash(name)) }

// ReadFile implements FS.
func (d Dir) ReadFile(name string) ([]byte, error) { return robustio.ReadFile(d.path(name)) }

// List implements FS.
func (d Dir) List(dir string) ([]string, error) {
	entries, err := os.ReadDir(d.path(dir))
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, err
}

// Create implements FS.
func (d Dir) Create(name string) (File, error) {
	return os.OpenFile(d.path(name), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, privateFile)
}

// OpenAppend implements FS.
func (d Dir) OpenAppend(name string) (File, error) {
	return os.OpenFile(d.path(name), os.O_WRONLY|os.O_CREATE|os.O_APPEND, privateFile)
}

// Stat implements FS.
func (d Dir) Stat(name string) (Version, error) {
	info, err := os.Stat(d.path(name))
	if err != nil {
		return Version{}, err
	}
	return Version{Size: info.Size(), Modified: info.ModTime().UnixNano()}, nil
}

// Mkdir implements FS. It also makes the Dir's own folder, if that folder is missing.
func (d Dir) Mkdir(dir string) error { return os.MkdirAll(d.path(dir), privateFolder) }

// Rename implements FS.
func (d Dir) Rename(from, to string) error { return robustio.Rename(d.path(from), d.path(to)) }

// Remove implements FS.
func (d Dir) Remove(name string) error { return robustio.RemoveAll(d.path(name)) }

// SyncDir implements FS. It does nothing on Windows, which cannot sync a folder.
func (d Dir) SyncDir(dir string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	f, err := os.Open(d.path(dir))
	if err != nil {
		return err
	}
	return errors.Join(f.Sync(), f.Close())
}
