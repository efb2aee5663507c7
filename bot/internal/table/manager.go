// Package table runs games of any kind: their seats, timers, saving and settling.
//
// Every change to a game is a Tx, whether a person, a timer or a computer makes
// it. A Tx edits a copy of the game and saves that copy, and only then can anyone
// see the change. What is saved includes the game's Outbox of unsent messages,
// which package delivery empties. So nothing here touches the network, and a
// restart carries on from where the bot stopped.
//
// Locks are taken in this order, and docs/architecture.md says what each guards:
// a scope's erasing lock, its seating lock, a game's lock, the locks on files, Manager.mu, the Clock's.
package table

import (
	"cmp"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
	"liarsbot/storage"
)

// Config is what a Manager takes from the outside world.
type Config struct {
	Games []*game.Description
	// Organizers run the competitions that games can belong to.
	Organizers []Organizer
	Arranger   Arranger
	// Languages lists the languages that a server's settings may choose.
	Languages []chat.Locale
	Store     *storage.Store
	Log       *slog.Logger
	Now       func() time.Time
	Secret    func() proof.Secret
	Shuffle   func(cards.Pile, proof.Seed) cards.Pile
	// Hurried makes games skip the pauses that they ask for, which speeds up tests.
	Hurried bool
}

// Manager holds the games in play of one shard. It is safe for concurrent use.
type Manager struct {
	Clock Clock

	cfg   Config
	shard storage.Shard
	// files writes games, and reader reads the same files back and checks them.
	files  storage.Games[Table]
	reader storage.Games[savedTable]

	// mu guards the fields below, and those of each scope. It is never held while a file is read or written.
	mu     sync.RWMutex
	scopes map[ID]*scope
	// members has the servers that the bot is in.
	members map[ID]bool
	// wakeTimes has, for each game that is waiting for something, when Due should list that game.
	wakeTimes map[*entry]game.Instant
	// unsaved has the games whose own files lack their latest bookkeeping.
	unsaved       map[*entry]*Table
	checkpointDue bool
}

// A scope holds what the Manager knows of one server, or of one DM.
type scope struct {
	// seating is held from checking that a player may take a seat until that seat is saved.
	seating sync.Mutex
	// erasing is held for the whole of an erasure. No move needs it.
	erasing sync.Mutex
	// beingErased is the user whose erasure is under way, or 0. The seating lock guards it.
	beingErased ID
	// erasuresEnded counts the erasures that have ended. Each is counted before beingErased is cleared.
	erasuresEnded atomic.Uint64
	// loadingSettings is held from reading the settings file until its content is
	// stored here, so that an older reading cannot overwrite a newer one.
	loadingSettings sync.Mutex

	entries         map[ID]*entry
	membership      membership
	settings        Settings
	settingsDamaged bool
}

// scope returns a scope, which it creates if the Manager has not met it before.
func (m *Manager) scope(id ID) *scope {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.scopes[id] == nil {
		m.scopes[id] = &scope{entries: map[ID]*entry{}}
	}
	return m.scopes[id]
}

func (m *Manager) scopeIDs() []ID {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return slices.Collect(maps.Keys(m.scopes))
}

func (m *Manager) lockSeating(scope ID) (unlock func()) {
	s := m.scope(scope)
	s.seating.Lock()
	return s.seating.Unlock
}

// add puts a saved game into play. Whatever it has not sent by retryAt is offered for sending then.
func (m *Manager) add(t *Table, retryAt time.Time) {
	s := m.scope(t.Venue.Scope)
	e := &entry{Manager: m, retryAt: game.InstantOf(retryAt)}
	e.lock.Lock()
	defer e.lock.Unlock()
	e.publish(t)

	m.mu.Lock()
	defer m.mu.Unlock()
	s.entries[t.ID] = e
}

// entry returns a game's entry, or nil if the game is not in play.
func (m *Manager) entry(scope, id ID) *entry {
	m.mu.RLock()
	defer m.mu.RUnlock()
	s := m.scopes[scope]
	if s == nil {
		return nil
	}
	return s.entries[id]
}

// withGame calls do under a game's lock. It does nothing if the game is not in play.
func (m *Manager) withGame(scope, id ID, do func(*entry, *Table)) {
	e := m.entry(scope, id)
	if e == nil {
		return
	}
	e.lock.Lock()
	defer e.lock.Unlock()
	if !e.retired {
		do(e, e.table.Load())
	}
}

// matching lists a scope's games in play that pass a test, oldest first. A game that has
// ended is still in play until it has been sent and counted. The test runs under Manager.mu.
func (m *Manager) matching(scope ID, test func(*Table) bool) []*Table {
	m.mu.RLock()
	defer m.mu.RUnlock()
	s := m.scopes[scope]
	if s == nil {
		return nil
	}

	var found []*Table
	for _, e := range s.entries {
		if t := e.table.Load(); test(t) {
			found = append(found, t)
		}
	}
	slices.SortFunc(found, func(a, b *Table) int { return cmp.Compare(a.ID, b.ID) })
	return found
}

// anyGame is the test that every game passes.
func anyGame(*Table) bool { return true }

// Count returns how many games are in play.
func (m *Manager) Count() int {
	m.mu.RLock()
	defer m.mu.RUnlock()
	count := 0
	for _, s := range m.scopes {
		count += len(s.entries)
	}
	return count
}

// Now returns the time by the clock that the games use.
func (m *Manager) Now() time.Time { return m.cfg.Now() }

// NewSecret draws the secret for a game that has no table.
func (m *Manager) NewSecret() proof.Secret { return m.cfg.Secret() }

// describe returns the description of a kind of game, or nil if there is no such kind.
func (m *Manager) describe(kind game.Kind) *game.Description {
	for _, description := range m.cfg.Games {
		if description.Kind == kind {
			return description
		}
	}
	return nil
}
