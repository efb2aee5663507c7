package storage

import (
	"fmt"
	"strings"
	"testing"
)

func TestOnlyShardsThatCannotOverlapShareAFolder(t *testing.T) {
	dir := t.TempDir()
	unlock, err := Lock(dir, Shard{0, 2})
	if err != nil {
		t.Fatal(err)
	}
	for sh, want := range map[Shard]string{{0, 2}: "already using", {1, 3}: "different SHARD_COUNT", {1, 2}: "<nil>"} {
		other, err := Lock(dir, sh)
		if !strings.Contains(fmt.Sprint(err), want) || err == nil && other() != nil {
			t.Errorf("%v: got %v, want %s", sh, err, want)
		}
	}
	if err := unlock(); err != nil {
		t.Fatal(err)
	}
	if unlock, err = Lock(dir, Shard{1, 3}); err != nil || unlock() != nil {
		t.Errorf("resharding after a stop: %v", err)
	}
}
