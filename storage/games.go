package storage

import (
	"path"

	"liarsbot/internal/disk"
)

// Shelf is a folder of games within a server's folder.
type Shelf string

// A game is in play until it has been tallied and told, and is then retired.
const (
	InPlay  Shelf = "games"
	Retired Shelf = "retired"
)

func (sh Shelf) file(guild, game ID) string {
	return guildFile(guild, string(sh)+"/"+game.String()+".json")
}

// Games stores games of type G as JSON.
type Games[G any] struct {
	store  *Store
	format format[G]
	check  func(g *G, guild, game ID) error
}

// GamesIn returns the games of a store. A file that fails check counts as damaged.
func GamesIn[G any](s *Store, check func(g *G, guild, game ID) error) Games[G] {
	return Games[G]{store: s, check: check}
}

// Upgraded returns the games in a later format, which the upgrades reach from format 1.
func (gs Games[G]) Upgraded(upgrades ...Upgrade) Games[G] {
	gs.format.upgrades = upgrades
	return gs
}

// List returns the ids of the games on a server's shelf.
func (gs Games[G]) List(guild ID, shelf Shelf) ([]ID, error) {
	return gs.store.list(guildFile(guild, string(shelf)), ".json")
}

// Load reads a game. It returns nil if there is none.
func (gs Games[G]) Load(guild ID, shelf Shelf, game ID) (*G, error) {
	name := shelf.file(guild, game)
	g, err := gs.format.read(gs.store, name)
	if g == nil {
		return nil, err
	}
	if err := gs.check(g, guild, game); err != nil {
		return nil, &FileError{Name: name, Err: damaged(err)}
	}
	return g, nil
}

// Save writes a game that is in play. After an error the file holds either the
// old state or the new.
func (gs Games[G]) Save(guild, game ID, g *G) error {
	return gs.format.write(gs.store, InPlay.file(guild, game), g)
}

// Append is a quicker Save, which adds the new state to the file as one line. It
// may follow only a Save or an Append that succeeded, and the old states stay in
// the file until the next Save.
func (gs Games[G]) Append(guild, game ID, g *G) error {
	return gs.format.append(gs.store, InPlay.file(guild, game), g)
}

// Retire moves a game out of play. After a power cut it may be back, and the
// tallies guard against its id until it cannot be.
func (gs Games[G]) Retire(guild, game ID) error {
	to, d := Retired.file(guild, game), gs.store.disk
	return gs.store.inFolder(to, func() error {
		_ = d.Remove(InPlay.file(guild, game) + disk.Unfinished)
		if err := d.Rename(InPlay.file(guild, game), to); err != nil {
			return err
		}
		return d.SyncDir(path.Dir(to))
	})
}

// Delete removes a game for good.
func (gs Games[G]) Delete(guild ID, shelf Shelf, game ID) error {
	return gs.store.remove(shelf.file(guild, game))
}
