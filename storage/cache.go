package storage

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

const (
	// cacheBytes bounds the memory that the cached standings of small servers take.
	cacheBytes = 64 << 20
	// largeJournalBytes is the memory that about 1,000 players take. A move should not wait for more than that to load.
	largeJournalBytes = 2 << 20
)

// A cache keeps journals in memory, so that a server's files are not read for each request.
type cache struct {
	mu sync.Mutex
	// large holds the journals that are slow to load. They are never dropped to make room.
	large map[ID]*journal
	// small holds the other journals that were used most recently.
	small *simplelru.LRU[ID, cached]
	// size is the estimated number of bytes that the small journals take.
	size int
}

// A cached is a journal in the cache, with the number of bytes that the journal added to the cache's size.
type cached struct {
	journal *journal
	size    int
}

func newCache() *cache {
	c := &cache{large: map[ID]*journal{}}
	onRemove := func(_ ID, removed cached) { c.size -= removed.size }
	// The cache is bounded in bytes, so the number of entries has no limit. NewLRU fails only for a limit below 1.
	c.small, _ = simplelru.NewLRU(math.MaxInt, onRemove)
	return c
}

// take removes a server's journal from the cache and returns the journal, or nil if none was cached. The caller puts
// the journal back only after a success, because a failed write can leave a journal ahead of its files.
func (c *cache) take(guild ID) *journal {
	c.mu.Lock()
	defer c.mu.Unlock()

	if j := c.large[guild]; j != nil {
		delete(c.large, guild)
		return j
	}
	found, _ := c.small.Peek(guild)
	c.small.Remove(guild)
	return found.journal
}

// put adds a journal, and then drops the least recently used small journals until they fit in cacheBytes.
func (c *cache) put(j *journal) {
	c.mu.Lock()
	defer c.mu.Unlock()

	size := j.size()
	if size > largeJournalBytes {
		c.large[j.guild] = j
		return
	}
	c.small.Add(j.guild, cached{journal: j, size: size})
	c.size += size

	for c.size > cacheBytes {
		c.small.RemoveOldest()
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
	for _, season := range j.past {
		size += season.size()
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
	if j == nil || !j.isUpToDate() {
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

// isUpToDate reports whether the journal's files are as the journal left them. While the store itself is replacing the
// snapshot, the journal stays in use until the new one takes over.
func (j *journal) isUpToDate() bool {
	now := j.store.journalVersion(j.guild)
	_, isBeingRewritten := j.store.beingRewritten.Load(j.guild)
	return now.log == j.version.log && (now.snapshot == j.version.snapshot || isBeingRewritten)
}
