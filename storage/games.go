package storage

import (
	"errors"
	"io/fs"
	"path"

	"liarsbot/internal/disk"
	"liarsbot/internal/heavy"
)

// Shelf is a folder of games within a server's folder.
type Shelf string

// A game stays on the InPlay shelf until its result has been counted and announced, and then moves to Retired.
const (
	InPlay  Shelf = "games"
	Retired Shelf = "retired"
)

func (sh Shelf) dir(guild ID) string { return guildFile(guild, string(sh)) }

func (sh Shelf) file(guild, game ID) string {
	return guildFile(guild, string(sh)+"/"+game.String()+".json")
}

// Games stores games of type G as JSON.
type Games[G any] struct {
	store  *Store
	format format[G]
	check  func(g *G, guild, game ID) error
}

// GamesIn returns the games of a store. Every game that is loaded is passed to check, and an error from check means
// that the game's file is damaged.
func GamesIn[G any](s *Store, check func(g *G, guild, game ID) error) Games[G] {
	return Games[G]{store: s, check: check}
}

// Upgraded returns the same games in a later file format. The first upgrade turns format 1 into format 2, the second
// turns format 2 into format 3, and so on.
func (gs Games[G]) Upgraded(upgrades ...Upgrade) Games[G] {
	gs.format.upgrades = upgrades
	return gs
}

// List returns the ids of the games in one of a server's folders of games.
func (gs Games[G]) List(guild ID, shelf Shelf) ([]ID, error) {
	return gs.store.list(shelf.dir(guild), ".json")
}

// longGameBytes is the size above which loading a retired game is heavy work. That is far less than largeBytes, because
// no retired game is cached: each press of one of its buttons loads it again.
const longGameBytes = 32 << 10

// Load reads a game. It returns nil, and no error, if that folder has no such game.
func (gs Games[G]) Load(guild ID, shelf Shelf, game ID) (g *G, err error) {
	if shelf == Retired && gs.store.sizeOf(shelf.file(guild, game)) > longGameBytes {
		heavy.Do(func() { g, err = gs.load(guild, shelf, game) })
		return g, err
	}
	return gs.load(guild, shelf, game)
}

func (gs Games[G]) load(guild ID, shelf Shelf, game ID) (*G, error) {
	name := shelf.file(guild, game)
	g, err := gs.format.readNewest(gs.store, name)
	if err != nil || g == nil {
		return nil, err
	}

	if err := gs.check(g, guild, game); err != nil {
		return nil, &FileError{Name: name, Err: damaged(err)}
	}
	return g, nil
}

// Save writes a game that is in play. After an error, the file holds either the old state or the new state.
func (gs Games[G]) Save(guild, game ID, g *G) error {
	return gs.format.write(gs.store, InPlay.file(guild, game), g)
}

// Append is a quicker Save, which adds the new state to the game's file as one line. The game's previous write must
// have been a Save or an Append that succeeded. The older states stay in the file until the next Save.
func (gs Games[G]) Append(guild, game ID, g *G) error {
	return gs.format.append(gs.store, InPlay.file(guild, game), g)
}

// Retire moves a game from the InPlay shelf to the Retired shelf. A power cut may put the game back in play, so the
// tallies refuse to count the game again for as long as that could happen.
func (gs Games[G]) Retire(guild, game ID) error {
	from := InPlay.file(guild, game)
	to := Retired.file(guild, game)
	d := gs.store.disk

	return gs.store.inFolder(to, func() error {
		_ = d.Remove(from + disk.Unfinished)
		err := d.Rename(from, to)
		if errors.Is(err, fs.ErrNotExist) {
			// An earlier try may have moved the file, and then failed to sync the folder.
			_, err = d.Stat(to)
		}
		if err != nil {
			return err
		}
		return d.SyncDir(path.Dir(to))
	})
}

// SaveRetired replaces the file of a game that has been retired.
func (gs Games[G]) SaveRetired(guild, game ID, g *G) error {
	return gs.format.write(gs.store, Retired.file(guild, game), g)
}

// Delete removes a game so that no crash can bring the game back.
func (gs Games[G]) Delete(guild ID, shelf Shelf, game ID) error {
	return gs.store.remove(shelf.file(guild, game))
}
