package storage

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// cacheBytes bounds the memory that cached standings take. The bound is passed only if one server's standings are
// larger on their own.
const cacheBytes = 64 << 20

// A cache keeps the journals that were used most recently, so that a busy server's files are not read for each request.
type cache struct {
	mu       sync.Mutex
	journals *simplelru.LRU[ID, cached]
	// size is the estimated number of bytes that all the cached journals take.
	size int
}

// A cached is a journal in the cache, with the number of bytes that the journal added to the cache's size.
type cached struct {
	journal *journal
	size    int
}

func newCache() *cache {
	c := new(cache)
	onRemove := func(_ ID, removed cached) { c.size -= removed.size }
	// The cache is bounded in bytes, so the number of entries has no limit. NewLRU fails only for a limit below 1.
	c.journals, _ = simplelru.NewLRU(math.MaxInt, onRemove)
	return c
}

// take removes a server's journal from the cache and returns the journal, or nil if none was cached. The caller puts
// the journal back only after a success, because a failed write can leave a journal ahead of its files.
func (c *cache) take(guild ID) *journal {
	c.mu.Lock()
	defer c.mu.Unlock()

	found, _ := c.journals.Peek(guild)
	c.journals.Remove(guild)
	return found.journal
}

// put adds a journal, and then drops the least recently used journals until the cache fits in cacheBytes.
func (c *cache) put(j *journal) {
	c.mu.Lock()
	defer c.mu.Unlock()

	size := j.size()
	c.journals.Add(j.guild, cached{journal: j, size: size})
	c.size += size

	for c.size > cacheBytes && c.journals.Len() > 1 {
		c.journals.RemoveOldest()
	}
}

// These constants estimate how many bytes of memory each part of a journal takes.
const (
	emptyStandingsBytes = 1000
	tallyBytes          = 500
	versusEntryBytes    = 80
	debtBytes           = 150
	careerBytes         = 250
	settledGameBytes    = 30
)

// size estimates how many bytes of memory the journal takes.
func (j *journal) size() int {
	size := j.standings.size() + settledGameBytes*len(j.settled)
	if j.past != nil {
		size += j.past.size()
	}
	return size
}

// size estimates how many bytes of memory the standings take.
func (s *Standings) size() int {
	return emptyStandingsBytes +
		tallyBytes*len(s.joined) +
		versusEntryBytes*s.meetings +
		debtBytes*len(s.debts.items) +
		careerBytes*len(s.careers)
}

// withJournal calls use with a server's journal, under the lock of that server's tallies. The journal is read from the
// disk again if its files have changed, so an operator can mend or restore the files without a restart.
func (s *Store) withJournal(guild ID, use func(*journal) error) error {
	unlock := s.lock(talliesName(guild))
	defer unlock()

	j := s.cache.take(guild)
	if j == nil || j.version != s.journalVersion(guild) {
		fresh, err := s.readJournal(guild)
		if err != nil {
			return err
		}
		j = fresh
	}

	if err := use(j); err != nil {
		return err
	}
	s.cache.put(j)
	return nil
}
