// Package table runs games of any kind: seats, timers, saving and settling.
//
// Every change, whether a person, a timer or a computer makes it, is a Tx: edit
// a copy, save it, and only then let anyone see it. What is saved includes the
// Outbox, which the caller empties, so nothing here touches the network, and a
// restart picks up where it stopped.
package table

import (
	"cmp"
	"log/slog"
	"maps"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"liarsbot/bot/internal/game"
	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
	"liarsbot/storage"
)

// Config is what a Manager takes from the outside world.
type Config struct {
	Games   []*game.Description
	Store   *storage.Store
	Log     *slog.Logger
	Now     func() time.Time
	Secret  func() proof.Secret
	Shuffle func(cards.Pile, proof.Seed) cards.Pile
	Hurried bool // games make no pauses
}

// Manager is the open games of one shard. It is safe for concurrent use.
type Manager struct {
	Clock Clock

	cfg     Config
	shard   storage.Shard
	files   storage.Games[Table]
	loading storage.Games[loaded]

	mu            sync.RWMutex // taken last, and never held over I/O
	scopes        map[ID]*scope
	members       map[ID]bool // the servers that have the bot
	alarms        map[*entry]game.Instant
	unsaved       map[*entry]*Table // with bookkeeping that their own files lack
	checkpointDue bool
}

type scope struct {
	seating sync.Mutex // held from checking that a seat may be taken until it is saved
	entries map[ID]*entry
	removed time.Time // when the bot was removed from the server, if it has been
	guest   bool      // players use it there without the bot

	loading         sync.Mutex // held from reading the settings until they are here
	settings        Settings
	settingsDamaged bool
}

// Load reads a shard's games. A damaged file is logged and left as it is.
// Timers stand still until the Clock is connected.
func Load(cfg Config, shard storage.Shard) (*Manager, error) {
	m := &Manager{
		cfg: cfg, shard: shard, scopes: map[ID]*scope{}, members: map[ID]bool{}, alarms: map[*entry]game.Instant{}, unsaved: map[*entry]*Table{},
		files:   storage.GamesIn[Table](cfg.Store, nil).Upgraded(upgrades...),
		loading: storage.GamesIn(cfg.Store, func(t *loaded, scope, id ID) error { return t.complete(cfg.Games, scope, id) }).Upgraded(upgrades...),
	}
	m.Clock.load(cfg, shard)
	scopes, err := m.savedScopes()
	var loading errgroup.Group
	loading.SetLimit(runtime.GOMAXPROCS(0))
	for _, scope := range scopes {
		loading.Go(func() error { m.load(scope); return nil })
	}
	_ = loading.Wait()
	m.restoreCheckpoint()
	m.Rewind()
	return m, err
}

func (m *Manager) savedScopes() (own []ID, err error) {
	all, err := m.cfg.Store.Scopes()
	for _, guild := range all {
		if m.shard.Owns(guild) {
			own = append(own, guild)
		}
	}
	return own, err
}

func (m *Manager) load(scope ID) {
	if err := m.checkTallies(scope); err != nil {
		m.cfg.Log.Error("this server can start no games until its tallies are mended", "error", err)
	}
	if _, err := m.loadSettings(scope); err != nil {
		m.cfg.Log.Error("this server can start no games until its settings are mended", "error", err)
	}
	ids, err := m.files.List(scope, storage.InPlay)
	if err != nil {
		m.cfg.Log.Error("this server's games are out of play", "error", err)
	}
	for _, id := range ids {
		if t, err := m.read(scope, storage.InPlay, id); err != nil {
			m.cfg.Log.Error("a game is out of play until its file is mended", "error", err)
		} else if t != nil {
			m.add(t, m.cfg.Now())
		}
	}
	m.loadRemoval(scope)
	m.closeRivals(scope)
}

// closeRivals leaves a channel one hosted table, the newest. It can have two
// once a damaged file has been mended.
func (m *Manager) closeRivals(scope ID) {
	type place struct {
		channel ID
		kind    game.Kind
	}
	taken := map[place]bool{}
	for _, t := range slices.Backward(m.matching(scope, func(t *Table) bool { return t.description.Seating == game.Hosted && !t.Over() })) {
		if taken[place{t.Venue.Channel, t.Kind}] {
			if _, err := m.update(Request{Venue: t.Venue}, t.ID, ending(game.Stopped)); err != nil {
				m.cfg.Log.Error("cannot close a channel's second table", "game", t.ID, "error", err)
			}
		}
		taken[place{t.Venue.Channel, t.Kind}] = true
	}
}

func (m *Manager) openScopes() []ID {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return slices.Collect(maps.Keys(m.scopes))
}

// read returns nil for a file that is not there.
func (m *Manager) read(scope ID, shelf storage.Shelf, id ID) (*Table, error) {
	t, err := m.loading.Load(scope, shelf, id)
	if t == nil {
		return nil, err
	}
	return t.Table, nil
}

func (m *Manager) scope(id ID) *scope {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.scopes[id] == nil {
		m.scopes[id] = &scope{entries: map[ID]*entry{}}
	}
	return m.scopes[id]
}

func (m *Manager) add(t *Table, retry time.Time) {
	e, s := &entry{Manager: m, retry: game.InstantOf(retry)}, m.scope(t.Venue.Scope)
	e.busy.Lock()
	defer e.busy.Unlock()
	e.publish(t)
	m.mu.Lock()
	defer m.mu.Unlock()
	s.entries[t.ID] = e
}

// entry returns nil for a game that is not in play.
func (m *Manager) entry(scope, id ID) *entry {
	m.mu.RLock()
	defer m.mu.RUnlock()
	if s := m.scopes[scope]; s != nil {
		return s.entries[id]
	}
	return nil
}

// with runs do on a game under its lock, if it is in play.
func (m *Manager) with(scope, id ID, do func(*entry, *Table)) {
	if e := m.entry(scope, id); e != nil {
		e.busy.Lock()
		defer e.busy.Unlock()
		if !e.retired {
			do(e, e.table.Load())
		}
	}
}

// matching lists a scope's games in play, ended or not, that pass a test, oldest first.
func (m *Manager) matching(scope ID, test func(*Table) bool) (found []*Table) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	if s := m.scopes[scope]; s != nil {
		for _, e := range s.entries {
			if t := e.table.Load(); test(t) {
				found = append(found, t)
			}
		}
	}
	slices.SortFunc(found, func(a, b *Table) int { return cmp.Compare(a.ID, b.ID) })
	return found
}

// Count is how many games are in play.
func (m *Manager) Count() (n int) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	for _, s := range m.scopes {
		n += len(s.entries)
	}
	return n
}

// Now is the time by the games' clock.
func (m *Manager) Now() time.Time { return m.cfg.Now() }
