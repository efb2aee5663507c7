// Package disktest is a disk in memory that fails on demand and, in a crash,
// forgets whatever was not synced.
package disktest

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"sync"
	"syscall"

	"liarsbot/internal/disk"
)

// Disk implements disk.FS.
type Disk struct {
	mu    sync.Mutex
	root  *node
	steps int
	fails func(step int) bool

	reads, written int
}

// A node is a file or a folder, as programs see it and as a crash would leave it.
type node struct {
	data, safeData       []byte
	modified             int // at which step
	entries, safeEntries map[string]*node
}

// New returns an empty disk.
func New() *Disk { return &Disk{root: &node{entries: map[string]*node{}}} }

// FailWhen makes each writing step for which fails returns true report a full
// disk and do nothing. Steps count from 1. Nil mends the disk.
func (d *Disk) FailWhen(fails func(step int) bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.fails = fails
}

// Steps is how many writing steps have been tried.
func (d *Disk) Steps() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.steps
}

// Traffic is how many files have been read, and how many bytes written.
func (d *Disk) Traffic() (reads, written int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.reads, d.written
}

// Crash returns what a power cut at this instant would leave.
func (d *Disk) Crash() *Disk {
	d.mu.Lock()
	defer d.mu.Unlock()
	return &Disk{root: d.root.survivor(true)}
}

func (n *node) survivor(isDir bool) *node {
	// Half of what was written and not synced gets there too.
	data := n.data[:(len(n.safeData)+len(n.data))/2]
	s := &node{data: slices.Clip(data), safeData: data}
	if isDir {
		s.entries = map[string]*node{}
		for name, child := range n.safeEntries {
			s.entries[name] = child.survivor(child.entries != nil)
		}
		s.safeEntries = maps.Clone(s.entries)
	}
	return s
}

func (d *Disk) find(name string) *node {
	if name == "." {
		return d.root
	}
	if dir := d.find(path.Dir(name)); dir != nil {
		return dir.entries[path.Base(name)]
	}
	return nil
}

// step does one writing operation on name, unless it is due to fail.
func (d *Disk) step(op, name string, do func(dir *node, base string) error) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.steps++
	var err error
	switch dir := d.find(path.Dir(name)); {
	case d.fails != nil && d.fails(d.steps):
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
	if n := d.find(name); n != nil {
		d.reads++
		return slices.Clone(n.data), nil
	}
	return nil, fs.ErrNotExist
}

// List implements disk.FS.
func (d *Disk) List(dir string) ([]string, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if n := d.find(dir); n != nil {
		return slices.Sorted(maps.Keys(n.entries)), nil
	}
	return nil, fs.ErrNotExist
}

// Create implements disk.FS.
func (d *Disk) Create(name string) (disk.File, error) {
	f := file{d, name, &node{}}
	return f, d.step("create", name, func(dir *node, base string) error {
		dir.entries[base] = f.node
		return nil
	})
}

// OpenAppend implements disk.FS.
func (d *Disk) OpenAppend(name string) (disk.File, error) {
	f := file{d, name, &node{}}
	err := d.step("open", name, func(dir *node, base string) error {
		f.node = cmp.Or(dir.entries[base], f.node)
		dir.entries[base] = f.node
		return nil
	})
	return f, err
}

// Stat implements disk.FS.
func (d *Disk) Stat(name string) (disk.Version, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if n := d.find(name); n != nil {
		return disk.Version{Size: int64(len(n.data)), Modified: int64(n.modified)}, nil
	}
	return disk.Version{}, fs.ErrNotExist
}

// Mkdir implements disk.FS.
func (d *Disk) Mkdir(name string) error {
	return d.step("mkdir", name, func(dir *node, base string) error {
		if dir.entries[base] != nil {
			return fs.ErrExist
		}
		dir.entries[base] = &node{entries: map[string]*node{}}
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
		delete(d.find(path.Dir(from)).entries, path.Base(from))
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
		n.safeEntries = maps.Clone(n.entries)
		return nil
	})
}

type file struct {
	disk *Disk
	name string
	node *node
}

func (f file) Write(p []byte) (int, error) {
	if err := f.disk.step("write", f.name, func(*node, string) error {
		f.node.data, f.node.modified = append(f.node.data, p...), f.disk.steps
		f.disk.written += len(p)
		return nil
	}); err != nil {
		return 0, err
	}
	return len(p), nil
}

func (f file) Sync() error {
	return f.disk.step("sync", f.name, func(*node, string) error {
		f.node.safeData = f.node.data
		return nil
	})
}

func (f file) Close() error {
	return f.disk.step("close", f.name, func(*node, string) error { return nil })
}
