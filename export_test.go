package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"liarsbot/storage"
)

func TestExport(t *testing.T) {
	withEnv(t, "")
	if got, err := output(t, "export"); got != "[]" || err != nil {
		t.Errorf("with no data: %s, %v", got, err)
	}
	for _, guild := range []storage.ID{5, 6} {
		result := storage.Result{Kind: "shuffle", Players: []storage.Finisher{{User: 1 << 60, Outcome: storage.Drew}}}
		if err := storage.Open("data").Settle(guild, result); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.WriteFile(filepath.Join("data", "guilds", "5", "tallies.json"), []byte(`{"format": 1, "da`), 0o600); err != nil {
		t.Fatal(err)
	}
	got, err := output(t, "export")
	if got != `[{"guild":"6","user":"1152921504606846976","game":"shuffle","played":1,"wins":0,"losses":0,"draws":1}]` ||
		!strings.Contains(fmt.Sprint(err), "guilds/5/tallies.json") {
		t.Errorf("got %s, %v", got, err)
	}
}
