// Package table runs the games: lobbies, seats, timers and settling.
//
// A Hall holds the open games of one shard. Every change, whether a person, a
// timer or a computer makes it, goes through update: edit a copy, save it, and
// only then let anyone see it. The saved game lists the events that its channel
// is owed. The caller collects them with News and reports back with Told, so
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

// Config is what a Hall takes from the outside world.
type Config struct {
	Store   *storage.Store
	Log     *slog.Logger
	Now     func() time.Time
	Secret  func() proof.Secret
	Shuffle func(cards.Pile, proof.Seed) cards.Pile
}

// Hall is the open games of one shard. It is safe for concurrent use.
type Hall struct {
	cfg   Config
	shard storage.Shard
	files storage.Games[game]
	clock clock

	mu      sync.RWMutex // taken last, and never held over I/O
	servers map[ID]*server
	alarms  map[*slot]time.Time
}

type server struct {
	seating sync.Mutex // held from checking that a seat may be taken until it is saved
	slots   map[ID]*slot
}

// A slot is where one open game lives.
type slot struct {
	game atomic.Pointer[game]

	mu      sync.Mutex // held while the game is changed and saved
	flush   time.Time  // when bookkeeping that is not yet on disk is due there
	retry   time.Time  // when to try again whatever is owed
	tries   uint8
	retired bool
	mailing uint32 // a bit for each seat whose DM is on its way
}

// Request is who is asking, and about which game.
type Request struct {
	ID             ID // of the interaction
	Guild, Channel ID
	Player         Player
	Moderator      bool
	Muted          bool // the bot may not post in the channel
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

func (g *game) change() Change { return Change{g.Guild, g.ID, g.Serial, !g.dealt() && !g.over()} }

// Open loads a shard's games. A damaged file is logged and left as it is.
// Timers stand still until Connected.
func Open(cfg Config, shard storage.Shard) (*Hall, error) {
	h := &Hall{
		cfg: cfg, shard: shard, files: storage.GamesIn(cfg.Store, (*game).check),
		servers: map[ID]*server{}, alarms: map[*slot]time.Time{},
	}
	h.clock.load(cfg, shard)
	guilds, err := h.guilds()
	if err != nil {
		return nil, err
	}
	var loading errgroup.Group
	loading.SetLimit(runtime.GOMAXPROCS(0))
	for _, guild := range guilds {
		loading.Go(func() error { return h.load(guild) })
	}
	return h, loading.Wait()
}

func (h *Hall) guilds() (own []ID, err error) {
	all, err := h.cfg.Store.Guilds()
	for _, guild := range all {
		if h.shard.Owns(guild) {
			own = append(own, guild)
		}
	}
	return own, err
}

func (h *Hall) load(guild ID) error {
	if _, err := h.cfg.Store.Tallies(guild); err != nil {
		h.cfg.Log.Error("this server can start no games until its tallies are mended", "error", err)
	}
	ids, err := h.files.List(guild, storage.InPlay)
	if err != nil {
		h.cfg.Log.Error("this server's games are out of play", "error", err)
	}
	for _, id := range ids {
		g, err := h.files.Load(guild, storage.InPlay, id)
		if err != nil {
			h.cfg.Log.Error("a game is out of play until its file is mended", "error", err)
		} else if g != nil {
			h.add(g, h.cfg.Now())
		}
	}
	return nil
}

func (h *Hall) server(guild ID) *server {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.servers[guild] == nil {
		h.servers[guild] = &server{slots: map[ID]*slot{}}
	}
	return h.servers[guild]
}

func (h *Hall) add(g *game, retry time.Time) {
	s, srv := &slot{retry: retry}, h.server(g.Guild)
	s.mu.Lock()
	defer s.mu.Unlock()
	h.publish(s, g)
	h.mu.Lock()
	defer h.mu.Unlock()
	srv.slots[g.ID] = s
}

// slot returns nil for a game that is not in play.
func (h *Hall) slot(guild, id ID) *slot {
	h.mu.RLock()
	defer h.mu.RUnlock()
	if srv := h.servers[guild]; srv != nil {
		return srv.slots[id]
	}
	return nil
}

// matching lists a server's games in play, ended or not, that pass a test.
func (h *Hall) matching(guild ID, test func(*game) bool) []*game {
	h.mu.RLock()
	defer h.mu.RUnlock()
	var found []*game
	if srv := h.servers[guild]; srv != nil {
		for _, s := range srv.slots {
			if g := s.game.Load(); test(g) {
				found = append(found, g)
			}
		}
	}
	return found
}

// here lists the open games of the request's kind in its channel.
func (h *Hall) here(r Request) []*game {
	return h.matching(r.Guild, func(g *game) bool { return g.Channel == r.Channel && g.Kind == r.Kind && !g.over() })
}

// find returns the open game that a request means: the one its control names,
// or else the channel's table or the player's own Shuffle.
func (h *Hall) find(r Request) (*game, error) {
	if r.Game == 0 {
		for _, g := range h.here(r) {
			if g.Kind == LiarsCard || g.seats(r.Player.ID) {
				return g, nil
			}
		}
		return nil, r.Refuse(ErrNoGame)
	}
	if s := h.slot(r.Guild, r.Game); s != nil {
		if g := s.game.Load(); g.Kind == r.Kind && !g.over() {
			return g, nil
		}
	} else if _, err := h.files.Load(r.Guild, storage.InPlay, r.Game); err != nil {
		return nil, err
	}
	return nil, r.Refuse(ErrOver)
}

// Count is how many games are in play.
func (h *Hall) Count() int {
	h.mu.RLock()
	defer h.mu.RUnlock()
	n := 0
	for _, srv := range h.servers {
		n += len(srv.slots)
	}
	return n
}
