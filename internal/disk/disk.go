// Package disk replaces files so that a crash leaves the old or the new, whole.
// It does so in steps that a test can make fail one by one.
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

// FS is a folder. Names are relative to it and use slashes.
type FS interface {
	ReadFile(name string) ([]byte, error)
	List(dir string) ([]string, error)
	Stat(name string) (Version, error)
	Create(name string) (File, error)
	OpenAppend(name string) (File, error)
	Mkdir(dir string) error
	Rename(from, to string) error
	Remove(name string) error
	SyncDir(dir string) error
}

// Version changes whenever a file does.
type Version struct{ Size, Modified int64 }

// File is a file being written.
type File interface {
	io.WriteCloser
	Sync() error
}

// Unfinished ends the name of a replacement that is being written, which a crash can leave behind.
const Unfinished = ".tmp"

// Replace makes data the durable content of name, whose folder must exist. No
// two callers may replace one name at once. After an error, name holds either
// its old content or data.
func Replace(d FS, name string, data []byte) error {
	temp := name + Unfinished
	err := write(d.Create, temp, data, true)
	if err == nil {
		err = d.Rename(temp, name)
	}
	if err != nil {
		_ = d.Remove(temp) // frees space; the next Replace would overwrite it anyway
		return err
	}
	return d.SyncDir(path.Dir(name))
}

// Append adds data to a file, making it if need be. After an error, any part of
// data may be there. With sync, the file's content is durable, though not its name.
func Append(d FS, name string, data []byte, sync bool) error {
	return write(d.OpenAppend, name, data, sync)
}

func write(open func(string) (File, error), name string, data []byte, sync bool) error {
	f, err := open(name)
	if err != nil {
		return err
	}
	if _, err = f.Write(data); err == nil && sync {
		if err = f.Sync(); err == nil {
			_ = f.Close() // the data is durable, so an error would be untrue
			return nil
		}
	}
	return errors.Join(err, f.Close())
}

// MakeDir makes dir and its parents durable. It syncs those that exist too,
// since whoever made them may have died before doing so.
func MakeDir(d FS, dir string) error {
	if dir == "." {
		return nil
	}
	if err := MakeDir(d, path.Dir(dir)); err != nil {
		return err
	}
	if err := d.Mkdir(dir); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return d.SyncDir(path.Dir(dir))
}

// Dir is a real folder. What is made in it is for its owner's eyes only.
//
// Windows refuses to replace or delete a file while export, backup or a virus
// scanner has it open, so there those calls keep trying for two seconds.
type Dir string

func (d Dir) path(name string) string { return filepath.Join(string(d), filepath.FromSlash(name)) }

// ReadFile implements FS.
func (d Dir) ReadFile(name string) ([]byte, error) { return robustio.ReadFile(d.path(name)) }

// List implements FS.
func (d Dir) List(dir string) ([]string, error) {
	entries, err := os.ReadDir(d.path(dir))
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = e.Name()
	}
	return names, err
}

// Create implements FS.
func (d Dir) Create(name string) (File, error) {
	return os.OpenFile(d.path(name), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
}

// OpenAppend implements FS.
func (d Dir) OpenAppend(name string) (File, error) {
	return os.OpenFile(d.path(name), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
}

// Stat implements FS.
func (d Dir) Stat(name string) (Version, error) {
	info, err := os.Stat(d.path(name))
	if err != nil {
		return Version{}, err
	}
	return Version{info.Size(), info.ModTime().UnixNano()}, nil
}

// Mkdir implements FS. It makes d itself too, if need be.
func (d Dir) Mkdir(dir string) error { return os.MkdirAll(d.path(dir), 0o700) }

// Rename implements FS.
func (d Dir) Rename(from, to string) error { return robustio.Rename(d.path(from), d.path(to)) }

// Remove implements FS.
func (d Dir) Remove(name string) error { return robustio.RemoveAll(d.path(name)) }

// SyncDir implements FS. Windows cannot sync a folder.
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
