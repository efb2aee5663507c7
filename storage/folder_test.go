package storage

import (
	"slices"
	"sync"
	"testing"

	"liarsbot/internal/disk/disktest"
)

// counters is a folder of records, each of which is one number.
func counters(s *Store) Folder[int] { return GuildFolder[int](s, guild, "counters") }

func wantRecords(t *testing.T, s *Store, want ...ID) {
	t.Helper()
	if got, err := counters(s).List(); err != nil || !slices.Equal(got, want) {
		t.Errorf("the records are %v, want %v; %v", got, want, err)
	}
}

func TestAFolderKeepsEachRecordInItsOwnFile(t *testing.T) {
	t.Parallel()
	d := disktest.New()
	s := On(d)
	wantRecords(t, s)

	must(t, counters(s).File(10).Write(100))
	must(t, counters(s).File(9).Write(90))

	restarted := On(d.Crash())
	wantRecords(t, restarted, 9, 10)
	if got, err := counters(restarted).File(9).Read(); err != nil || got != 90 {
		t.Errorf("record 9 holds %d; %v", got, err)
	}
	if _, err := d.Stat("guilds/7/counters/10.json"); err != nil {
		t.Error(err)
	}
}

func TestADeletedRecordStaysDeletedThroughACrash(t *testing.T) {
	t.Parallel()
	d := disktest.New()
	s := On(d)
	must(t, counters(s).File(1).Write(1))
	must(t, counters(s).File(2).Write(2))

	must(t, counters(s).Delete(1))

	wantRecords(t, On(d.Crash()), 2)
}

func TestDeletingAMissingRecordIsNoError(t *testing.T) {
	t.Parallel()
	for _, s := range []*Store{On(disktest.New()), Open(t.TempDir())} {
		must(t, counters(s).Delete(1))
		must(t, counters(s).File(2).Write(2))
		must(t, counters(s).Delete(1))
		wantRecords(t, s, 2)
	}
}

func TestTheRecordsOfAFolderShareOneLock(t *testing.T) {
	t.Parallel()
	const records, editsEach = 5, 10
	s := On(disktest.New())
	increment := func(n *int) error {
		*n++
		return nil
	}

	var editors sync.WaitGroup
	for edit := range ID(records * editsEach) {
		editors.Go(func() {
			if err := counters(s).File(edit % records).Edit(increment); err != nil {
				t.Error(err)
			}
		})
	}
	editors.Wait()

	if got, err := counters(s).File(0).Read(); err != nil || got != editsEach {
		t.Errorf("record 0 holds %d; %v", got, err)
	}
	locks := 0
	for range s.locks.Range {
		locks++
	}
	if locks != 1 {
		t.Errorf("the store keeps %d locks", locks)
	}
}
