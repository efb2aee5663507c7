// Package disktest is a disk in memory for tests. The disk fails on demand, and a crash loses data that was not synced.
package disktest

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"sync"
	"syscall"

	"liarsbot/internal/disk"
)

// Disk implements disk.FS in memory. Every call that could write to a real disk is one step, which can be made to fail.
type Disk struct {
	mu   sync.Mutex
	root *node
	// steps counts the steps that have been tried, including the steps that failed.
	steps int
	// fails says which steps must fail, and is nil if no step must fail.
	fails     func(step int) bool
	readsFail bool

	filesRead    int
	bytesWritten int
}

// A node is a file or a folder. The node holds both what a program sees now and what is sure to survive a crash.
type node struct {
	// data is a file's content, and syncedData is the content that the file had when it was last synced.
	data       []byte
	syncedData []byte
	// modified is the number of the step that last wrote to the file.
	modified int

	// entries is a folder's content, and syncedEntries is the content that the folder had when it was last synced. A
	// file has nil entries.
	entries       map[string]*node
	syncedEntries map[string]*node
}

func newFolder() *node { return &node{entries: map[string]*node{}} }

// New returns an empty disk.
func New() *Disk { return &Disk{root: newFolder()} }

// FailWhen makes a step fail whenever fails returns true for the step's number, which counts from 1. A step that fails
// changes nothing, and reports a full disk. Passing nil lets every step succeed again.
func (d *Disk) FailWhen(fails func(step int) bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.fails = fails
}

// FailReads makes every read of a file fail, as when the process has too many files open, or lets them succeed again.
func (d *Disk) FailReads(fail bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.readsFail = fail
}

// Steps returns how many steps have been tried, including the steps that failed.
func (d *Disk) Steps() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.steps
}

// Traffic returns how many files have been read, and how many bytes have been written.
func (d *Disk) Traffic() (filesRead, bytesWritten int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.filesRead, d.bytesWritten
}

// Crash returns a new disk that holds what a power cut at this instant would leave. The original disk is unchanged.
func (d *Disk) Crash() *Disk {
	d.mu.Lock()
	defer d.mu.Unlock()
	return &Disk{root: d.root.afterCrash()}
}

// afterCrash returns a copy of the node as a power cut would leave the node. A folder keeps only its synced entries. A
// file keeps its synced data, and what tear leaves of the rest.
func (n *node) afterCrash() *node {
	kept := slices.Concat(n.syncedData, tear(n.data[len(n.syncedData):], n.modified))
	survivor := &node{data: slices.Clip(kept), syncedData: kept}
	if n.entries == nil {
		return survivor
	}

	survivor.entries = map[string]*node{}
	for name, child := range n.syncedEntries {
		survivor.entries[name] = child.afterCrash()
	}
	survivor.syncedEntries = maps.Clone(survivor.entries)
	return survivor
}

// tear returns what a power cut leaves of data that was not synced. A disk can record a file's new length before its
// new content, and then zeros stand in for any part of the data. Each write takes its turn at the ways of tearing, by
// the number of its step.
func tear(unsynced []byte, step int) []byte {
	half := len(unsynced) / 2
	zeros := make([]byte, len(unsynced))
	ways := [][]byte{
		unsynced[:half],
		zeros,
		slices.Concat(unsynced[:half], zeros[half:]),
		slices.Concat(zeros[:half], unsynced[half:]),
		slices.Concat(unsynced[:half/2], zeros[half/2:half], unsynced[half:]),
	}
	return ways[step%len(ways)]
}

// find returns the node at a path, or nil if nothing is at that path. The caller must hold the disk's lock.
func (d *Disk) find(name string) *node {
	if name == "." {
		return d.root
	}
	dir := d.find(path.Dir(name))
	if dir == nil {
		return nil
	}
	return dir.entries[path.Base(name)]
}

// step counts one step on the named file or folder and, unless the step must fail, calls do under the disk's lock. The
// arguments of do are the parent folder and the last element of the name.
func (d *Disk) step(op, name string, do func(dir *node, base string) error) error {
	d.mu.Lock()
	defer d.mu.Unlock()

	d.steps++
	dir := d.find(path.Dir(name))
	mustFail := d.fails != nil && d.fails(d.steps)

	var err error
	switch {
	case mustFail:
		err = syscall.ENOSPC
	case dir == nil:
		err = fs.ErrNotExist
	default:
		err = do(dir, path.Base(name))
	}
	if err != nil {
		return &fs.PathError{Op: op, Path: name, Err: err}
	}
	return nil
}

// ReadFile implements disk.FS.
func (d *Disk) ReadFile(name string) ([]byte, error) {
	d.mu.Lock()
	defer d.mu.Unlock()

	if d.readsFail {
		return nil, &fs.PathError{Op: "open", Path: name, Err: syscall.EMFILE}
	}
	n := d.find(name)
	if n == nil {
		return nil, fs.ErrNotExist
	}
	d.filesRead++
	return slices.Clone(n.data), nil
}

// List implements disk.FS.
func (d *Disk) List(dir string) ([]string, error) {
	d.mu.Lock()
	defer d.mu.Unlock()

	n := d.find(dir)
	if n == nil {
		return nil, fs.ErrNotExist
	}
	return slices.Sorted(maps.Keys(n.entries)), nil
}

// Create implements disk.FS.
func (d *Disk) Create(name string) (disk.File, error) {
	f := file{disk: d, name: name, node: &node{}}
	err := d.step("create", name, func(dir *node, base string) error {
		dir.entries[base] = f.node
		return nil
	})
	return f, err
}

// OpenAppend implements disk.FS.
func (d *Disk) OpenAppend(name string) (disk.File, error) {
	f := file{disk: d, name: name, node: &node{}}
	err := d.step("open", name, func(dir *node, base string) error {
		if existing, ok := dir.entries[base]; ok {
			f.node = existing
		}
		dir.entries[base] = f.node
		return nil
	})
	return f, err
}

// Stat implements disk.FS.
func (d *Disk) Stat(name string) (disk.Version, error) {
	d.mu.Lock()
	defer d.mu.Unlock()

	n := d.find(name)
	if n == nil {
		return disk.Version{}, fs.ErrNotExist
	}
	return disk.Version{Size: int64(len(n.data)), Modified: int64(n.modified)}, nil
}

// Mkdir implements disk.FS.
func (d *Disk) Mkdir(name string) error {
	return d.step("mkdir", name, func(dir *node, base string) error {
		if dir.entries[base] != nil {
			return fs.ErrExist
		}
		dir.entries[base] = newFolder()
		return nil
	})
}

// Rename implements disk.FS.
func (d *Disk) Rename(from, to string) error {
	return d.step("rename", to, func(dir *node, base string) error {
		n := d.find(from)
		if n == nil {
			return fs.ErrNotExist
		}
		oldDir := d.find(path.Dir(from))
		delete(oldDir.entries, path.Base(from))
		dir.entries[base] = n
		return nil
	})
}

// Remove implements disk.FS.
func (d *Disk) Remove(name string) error {
	return d.step("remove", name, func(dir *node, base string) error {
		if dir.entries[base] == nil {
			return fs.ErrNotExist
		}
		delete(dir.entries, base)
		return nil
	})
}

// SyncDir implements disk.FS.
func (d *Disk) SyncDir(name string) error {
	return d.step("sync", name, func(*node, string) error {
		n := d.find(name)
		if n == nil {
			return fs.ErrNotExist
		}
		n.syncedEntries = maps.Clone(n.entries)
		return nil
	})
}

// A file is a disk.File that is open on a Disk. Each call of a file's methods is one step.
type file struct {
	disk *Disk
	name string
	node *node
}

func (f file) Write(p []byte) (int, error) {
	err := f.disk.step("write", f.name, func(*node, string) error {
		f.node.data = append(f.node.data, p...)
		f.node.modified = f.disk.steps
		f.disk.bytesWritten += len(p)
		return nil
	})
	if err != nil {
		return 0, err
	}
	return len(p), nil
}

func (f file) Sync() error {
	return f.disk.step("sync", f.name, func(*node, string) error {
		f.node.syncedData = f.node.data
		return nil
	})
}

func (f file) Close() error {
	return f.disk.step("close", f.name, func(*node, string) error { return nil })
}
