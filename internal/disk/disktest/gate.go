package disktest

import (
	"strings"
	"sync/atomic"

	"liarsbot/internal/disk"
)

// Gate is a disk on which a test can hold up one call, and so see what else waits for that call.
type Gate struct {
	disk.FS
	next atomic.Pointer[hold]
}

// Call is a kind of call that a Gate can hold up.
type Call int

// These are the calls that a Gate can hold up.
const (
	Reading Call = iota
	Creating
	// Renamed is the moment after a replacement has taken a file's name, and before the folder is synced.
	Renamed
)

type hold struct {
	call     Call
	suffix   string
	reached  chan struct{}
	released chan struct{}
}

// Hold makes the next such call on a file whose name has the suffix wait until release is called. The reached channel
// is closed when that call begins to wait.
func (g *Gate) Hold(call Call, suffix string) (reached <-chan struct{}, release func()) {
	h := &hold{call: call, suffix: suffix, reached: make(chan struct{}), released: make(chan struct{})}
	g.next.Store(h)
	return h.reached, func() { close(h.released) }
}

func (g *Gate) pass(call Call, name string) {
	h := g.next.Load()
	isHeld := h != nil && h.call == call && strings.HasSuffix(name, h.suffix)
	if isHeld && g.next.CompareAndSwap(h, nil) {
		close(h.reached)
		<-h.released
	}
}

// ReadFile implements disk.FS.
func (g *Gate) ReadFile(name string) ([]byte, error) {
	g.pass(Reading, name)
	return g.FS.ReadFile(name)
}

// Create implements disk.FS. A Hold names the file that is being replaced, and not the temporary file.
func (g *Gate) Create(name string) (disk.File, error) {
	g.pass(Creating, strings.TrimSuffix(name, disk.Unfinished))
	return g.FS.Create(name)
}

// Rename implements disk.FS.
func (g *Gate) Rename(from, to string) error {
	err := g.FS.Rename(from, to)
	g.pass(Renamed, to)
	return err
}
