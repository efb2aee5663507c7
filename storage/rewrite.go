package storage

import "liarsbot/internal/heavy"

// Writing a large server's snapshot takes seconds, and a game that starts or ends needs the lock of the tallies. So a
// rewrite never works on the journal that is in use. It reads a journal of its own from the disk, changes that journal
// and saves it, while results go on being appended to the log. It takes the lock only to catch up with those results.

const (
	// largeBytes is the size above which working through a file is heavy work. Decoding that much takes about 15 ms.
	largeBytes = 1 << 20
	// leastLog is the size in bytes that a log may reach without being compacted, however small the snapshot is.
	leastLog = 64 << 10
)

// heavyIfLarge calls work, which goes through that many bytes of files. The caller must hold no lock that a move needs.
func heavyIfLarge(size int64, work func() error) error {
	if size <= largeBytes {
		return work()
	}

	var err error
	heavy.Do(func() { err = work() })
	return err
}

// sizeOf returns a file's length in bytes. It returns 0 after an error, which will come up again when the file is read.
func (s *Store) sizeOf(name string) int64 {
	version, _ := s.disk.Stat(name)
	return version.Size
}

// rewritingLock returns the name of the lock that is held to write a server's snapshot, or to read or write its ended
// seasons. It is taken before the lock of the tallies, and no move waits for it.
func rewritingLock(guild ID) string { return guildFile(guild, seasonsFolder) }

func (v journalVersion) size() int64 { return v.snapshot.Size + v.log.Size }

func (v journalVersion) needsCompacting() bool { return v.log.Size > max(leastLog, v.snapshot.Size) }

// Compact moves a server's log of results into its snapshot, if the log has outgrown the snapshot. Settle does that
// only for a small server, so a program should call Compact for each server now and then. Games can be settled during
// the call.
func (s *Store) Compact(guild ID) error {
	unlock := s.lock(rewritingLock(guild))
	defer unlock()

	if !s.journalVersion(guild).needsCompacting() {
		return nil
	}
	return s.rewrite(guild, changeNothing)
}

// compactIfQuick is like Compact, but does nothing if the caller would have to wait.
func (s *Store) compactIfQuick(guild ID) error {
	version := s.journalVersion(guild)
	if !version.needsCompacting() || version.size() > largeBytes {
		return nil
	}

	rewriting := s.mutex(rewritingLock(guild))
	if !rewriting.TryLock() {
		return nil
	}
	defer rewriting.Unlock()
	return s.rewriteAtOnce(guild, changeNothing)
}

func changeNothing(*journal) error { return nil }

// rewrite changes a server's standings, and saves them as a snapshot that replaces the lines of the log. A result that
// is settled during the call counts as coming after the change. The caller must hold the rewritingLock.
func (s *Store) rewrite(guild ID, change func(*journal) error) error {
	size := s.journalVersion(guild).size()
	return heavyIfLarge(size, func() error { return s.rewriteAtOnce(guild, change) })
}

func (s *Store) rewriteAtOnce(guild ID, change func(*journal) error) error {
	j, err := s.readJournal(guild)
	if err != nil {
		return err
	}
	if err := change(j); err != nil {
		return err
	}

	s.beingRewritten.Store(guild, true)
	defer s.beingRewritten.Delete(guild)
	if err := j.writeSnapshot(); err != nil {
		return err
	}
	return j.takeOver()
}

// takeOver makes a journal that has just written the snapshot the one in use. The journal counts the lines that were
// appended meanwhile, and leaves only those lines in the log.
func (j *journal) takeOver() error {
	s := j.store
	unlock := s.lock(talliesName(j.guild))
	defer unlock()
	s.cache.take(j.guild)

	log, _, err := s.readLog(j.guild)
	if err != nil {
		return err
	}
	later := linesAfter(log, j.through)
	if err := j.replay(later); err != nil {
		return &FileError{Name: logName(j.guild), Err: err}
	}
	if err := j.replaceLog(later); err != nil {
		return err
	}

	j.version = s.journalVersion(j.guild)
	s.cache.put(j)
	return nil
}

// linesAfter returns the part of a log that follows the line with the given number. It searches from the end, since
// that part is short and the log may be long.
func linesAfter(log []byte, number int) []byte {
	unread := log
	for len(unread) > 0 {
		earlier, last := cutLastLine(unread)
		var change line
		ok, _ := decodeLine(last, &change)
		if ok && change.Number <= number {
			break
		}
		unread = earlier
	}
	return log[len(unread):]
}
