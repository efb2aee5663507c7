package storage

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// cacheBytes bounds the standings kept in memory, unless one server's alone are larger.
const cacheBytes = 64 << 20

// A cache keeps the journals that were used last.
type cache struct {
	mu       sync.Mutex
	journals *simplelru.LRU[ID, cached]
	size     int
}

type cached struct {
	*journal
	size int
}

func newCache() *cache {
	c := new(cache)
	c.journals, _ = simplelru.NewLRU(math.MaxInt, func(_ ID, old cached) { c.size -= old.size }) // the size is a valid one
	return c
}

// take removes a journal, so that it stays out if using it fails.
func (c *cache) take(guild ID) *journal {
	c.mu.Lock()
	defer c.mu.Unlock()
	found, _ := c.journals.Peek(guild)
	c.journals.Remove(guild)
	return found.journal
}

func (c *cache) put(j *journal) {
	c.mu.Lock()
	defer c.mu.Unlock()
	size := j.standings.size() + 30*len(j.settled)
	if j.past != nil {
		size += j.past.size()
	}
	c.journals.Add(j.guild, cached{j, size})
	for c.size += size; c.size > cacheBytes && c.journals.Len() > 1; {
		c.journals.RemoveOldest()
	}
}

// withJournal runs use under the server's lock. Files that an operator has
// mended or restored are read again.
func (s *Store) withJournal(guild ID, use func(*journal) error) (err error) {
	defer s.lock(talliesName(guild))()
	j := s.cache.take(guild)
	if j == nil || j.version != s.journalVersion(guild) {
		if j, err = s.readJournal(guild); err != nil {
			return err
		}
	}
	if err = use(j); err == nil {
		s.cache.put(j)
	}
	return err
}
