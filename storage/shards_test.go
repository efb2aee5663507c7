package storage

import "testing"

func TestOnlyShardsThatCannotOverlapShareAFolder(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	unlockFirst, err := Lock(dir, Shard{ID: 0, Count: 2})
	must(t, err)

	_, err = Lock(dir, Shard{ID: 0, Count: 2})
	wantErrorWith(t, err, "already using")
	_, err = Lock(dir, Shard{ID: 1, Count: 3})
	wantErrorWith(t, err, "different SHARD_COUNT")

	unlockSecond, err := Lock(dir, Shard{ID: 1, Count: 2})
	must(t, err)
	must(t, unlockSecond())
	must(t, unlockFirst())

	// Once every shard has stopped, the count can change.
	unlock, err := Lock(dir, Shard{ID: 1, Count: 3})
	must(t, err)
	must(t, unlock())
}
