// Package table runs the games: lobbies, seats, timers and settling.
//
// A Manager holds the open games of one shard. Every change, whether a person, a
// timer or a computer makes it, goes through update: edit a copy, save it, and
// only then let anyone see it. The saved game lists the events that its channel
// is owed. The caller collects them with Pending and reports back with MarkSent, so
// nothing here touches the network, and a restart picks up where it stopped.
package table

import (
	"log/slog"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
	"liarsbot/storage"
)

// Config is what a Manager takes from the outside world.
type Config struct {
	Store   *storage.Store
	Log     *slog.Logger
	Now     func() time.Time
	Secret  func() proof.Secret
	Shuffle func(cards.Pile, proof.Seed) cards.Pile
}

// Manager is the open games of one shard. It is safe for concurrent use.
type Manager struct {
	cfg   Config
	shard storage.Shard
	files storage.Games[Table]
	clock clock

	mu      sync.RWMutex // taken last, and never held over I/O
	servers map[ID]*server
	alarms  map[*entry]time.Time
}

type server struct {
	seating sync.Mutex // held from checking that a seat may be taken until it is saved
	entries map[ID]*entry
}

// A slot is where one open game lives.
type entry struct {
	table atomic.Pointer[Table]

	mu        sync.Mutex // held while the game is changed and saved
	flush     time.Time  // when bookkeeping that is not yet on disk is due there
	retry     time.Time  // when to try again whatever is owed
	tries     uint8
	retired   bool
	sendingDM uint32 // a bit for each seat whose DM is on its way
}

// Request is who is asking, and about which game.
type Request struct {
	ID             ID // of the interaction
	Guild, Channel ID
	Player         Player
	Moderator      bool
	CannotPost     bool // the bot may not post in the channel
	Kind           Kind
	Game           ID  // named by a control; 0 for a command, which finds its own
	Turn           int // that the control was drawn for
}

// Change says that a game has news, up to and including the event of that serial.
type Change struct {
	Guild, Game ID
	Serial      int
	Lobby       bool // the game is still waiting for its deal
}

func (g *Table) change() Change { return Change{g.Guild, g.ID, g.Serial, !g.dealt() && !g.over()} }

// Open loads a shard's games. A damaged file is logged and left as it is.
// Timers stand still until Connected.
func Open(cfg Config, shard storage.Shard) (*Manager, error) {
	m := &Manager{
		cfg: cfg, shard: shard, files: storage.GamesIn(cfg.Store, (*Table).check),
		servers: map[ID]*server{}, alarms: map[*entry]time.Time{},
	}
	m.clock.load(cfg, shard)
	guilds, err := m.guilds()
	if err != nil {
		return nil, err
	}
	var loading errgroup.Group
	loading.SetLimit(runtime.GOMAXPROCS(0))
	for _, guild := range guilds {
		loading.Go(func() error { return m.load(guild) })
	}
	return m, loading.Wait()
}

func (m *Manager) guilds() (own []ID, err error) {
	all, err := m.cfg.Store.Guilds()
	for _, guild := range all {
		if m.shard.Owns(guild) {
			own = append(own, guild)
		}
	}
	return own, err
}

func (m *Manager) load(guild ID) error {
	if _, err := m.cfg.Store.Tallies(guild); err != nil {
		m.cfg.Log.Error("this server can start no games until its tallies are mended", "error", err)
	}
	ids, err := m.files.List(guild, storage.InPlay)
	if err != nil {
		m.cfg.Log.Error("this server's games are out of play", "error", err)
	}
	for _, id := range ids {
		g, err := m.files.Load(guild, storage.InPlay, id)
		if err != nil {
			m.cfg.Log.Error("a game is out of play until its file is mended", "error", err)
		} else if g != nil {
			m.add(g, m.cfg.Now())
		}
	}
	return nil
}

func (m *Manager) server(guild ID) *server {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.servers[guild] == nil {
		m.servers[guild] = &server{entries: map[ID]*entry{}}
	}
	return m.servers[guild]
}

func (m *Manager) add(g *Table, retry time.Time) {
	s, srv := &entry{retry: retry}, m.server(g.Guild)
	s.mu.Lock()
	defer s.mu.Unlock()
	m.publish(s, g)
	m.mu.Lock()
	defer m.mu.Unlock()
	srv.entries[g.ID] = s
}

// entry returns nil for a game that is not in play.
func (m *Manager) entry(guild, id ID) *entry {
	m.mu.RLock()
	defer m.mu.RUnlock()
	if srv := m.servers[guild]; srv != nil {
		return srv.entries[id]
	}
	return nil
}

// matching lists a server's games in play, ended or not, that pass a test.
func (m *Manager) matching(guild ID, test func(*Table) bool) []*Table {
	m.mu.RLock()
	defer m.mu.RUnlock()
	var found []*Table
	if srv := m.servers[guild]; srv != nil {
		for _, s := range srv.entries {
			if g := s.table.Load(); test(g) {
				found = append(found, g)
			}
		}
	}
	return found
}

// here lists the open games of the request's kind in its channel.
func (m *Manager) here(r Request) []*Table {
	return m.matching(r.Guild, func(g *Table) bool { return g.Channel == r.Channel && g.Kind == r.Kind && !g.over() })
}

// find returns the open game that a request means: the one its control names,
// or else the channel's table or the player's own Shuffle.
func (m *Manager) find(r Request) (*Table, error) {
	if r.Game == 0 {
		for _, g := range m.here(r) {
			if g.Kind == LiarsCard || g.seats(r.Player.ID) {
				return g, nil
			}
		}
		return nil, r.Refuse(ErrNoGame)
	}
	if s := m.entry(r.Guild, r.Game); s != nil {
		if g := s.table.Load(); g.Kind == r.Kind && !g.over() {
			return g, nil
		}
	} else if _, err := m.files.Load(r.Guild, storage.InPlay, r.Game); err != nil {
		return nil, err
	}
	return nil, r.Refuse(ErrOver)
}

// Count is how many games are in play.
func (m *Manager) Count() int {
	m.mu.RLock()
	defer m.mu.RUnlock()
	n := 0
	for _, srv := range m.servers {
		n += len(srv.entries)
	}
	return n
}
