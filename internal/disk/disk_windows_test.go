package disk

import (
	"os"
	"testing"
	"time"
)

// Windows refuses to replace, move or delete a file that is open.
func TestAWriterWaitsForAReader(t *testing.T) {
	t.Parallel()
	changes := map[string]func(Dir) error{
		"replace": func(d Dir) error { return Replace(d, "game", []byte("new")) },
		"move":    func(d Dir) error { return d.Rename("game", "retired") },
		"delete":  func(d Dir) error { return d.Remove("game") },
	}
	for name, change := range changes {
		d := Dir(t.TempDir())
		if err := Replace(d, "game", []byte("old")); err != nil {
			t.Fatal(err)
		}
		reader, err := os.Open(d.path("game"))
		if err != nil {
			t.Fatal(err)
		}
		time.AfterFunc(100*time.Millisecond, func() { _ = reader.Close() })

		err = change(d)

		left, _ := d.ReadFile("game")
		if err != nil || string(left) == "old" {
			t.Errorf("%s: %v, and the file holds %q", name, err, left)
		}
	}
}
