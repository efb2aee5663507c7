package storage

import (
	"errors"
	"io/fs"
	"slices"
	"sync"
)

// Kind names a game, such as "liarscard". Each has its own tallies.
type Kind string

// Tallies is one server's standings and debts.
type Tallies struct {
	Players []Tally `json:"players"`
	Debts   []Debt  `json:"debts,omitempty"`
}

// Record counts games by how they went. A game can be played and yet be none
// of the three.
type Record struct {
	Played int `json:"played"`
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
	Draws  int `json:"draws"`
}

// Nerve is the released name of BluffStats, and of the fields that hold them.
type Nerve = BluffStats

// BluffStats counts bluffs and calls. Each game says what those are.
type BluffStats struct {
	Bluffs      int `json:"bluffs,omitzero"`
	BluffsStood int `json:"bluffs_stood,omitzero"`
	Calls       int `json:"calls,omitzero"`
	CallsRight  int `json:"calls_right,omitzero"`
}

// Tally is one player's standing in one kind of game.
type Tally struct {
	User ID     `json:"user"`
	Kind Kind   `json:"game"`
	Name string `json:"name"` // as of their last game
	Record
	Nerve
	Streak     int               `json:"streak,omitzero"` // wins in a row; losses if negative
	BestStreak int               `json:"best_streak,omitzero"`
	Rating     float64           `json:"rating"`
	Versus     map[ID]Record     `json:"versus,omitempty"`
	Roles      map[string]Record `json:"roles,omitempty"`
}

// Find returns a player's tally, or nil if they have finished no such game.
func (t *Tallies) Find(kind Kind, user ID) *Tally {
	i := slices.IndexFunc(t.Players, func(p Tally) bool { return p.User == user && p.Kind == kind })
	if i < 0 {
		return nil
	}
	return &t.Players[i]
}

type talliesFile struct {
	Tallies
	// Settled lists the games counted here whose own files may not say so yet.
	Settled []ID `json:"settled,omitempty"`
}

var talliesFormat format[talliesFile]

func talliesName(guild ID) string { return guildFile(guild, "tallies.json") }

// Tallies reads a server's tallies. It is safe while another process writes them.
func (s *Store) Tallies(guild ID) (Tallies, error) {
	file, err := talliesFormat.readOrEmpty(s, talliesName(guild))
	return file.Tallies, err
}

// edit changes a server's tallies in one step.
func (s *Store) edit(guild ID, change func(*talliesFile)) error {
	defer s.lock(guild)()
	file, err := talliesFormat.readOrEmpty(s, talliesName(guild))
	if err != nil {
		return err
	}
	change(&file)
	return talliesFormat.write(s, talliesName(guild), &file)
}

func (s *Store) lock(guild ID) (unlock func()) {
	entry, _ := s.tallies.LoadOrStore(guild, new(sync.Mutex))
	mu := entry.(*sync.Mutex)
	mu.Lock()
	return mu.Unlock
}

// Settle counts a finished game and its stakes. It can be repeated for as long
// as the game is in play, and counts it once.
func (s *Store) Settle(guild ID, r Result) error {
	return s.edit(guild, func(file *talliesFile) {
		if slices.Contains(file.Settled, r.Game) {
			return
		}
		file.Settled = append(slices.DeleteFunc(file.Settled, func(game ID) bool {
			_, err := s.disk.ReadFile(InPlay.file(guild, game))
			return errors.Is(err, fs.ErrNotExist)
		}), r.Game)
		file.count(r)
	})
}

// Forget erases a user from a server's tallies, debts and preferences.
func (s *Store) Forget(guild, user ID) error {
	err := s.edit(guild, func(file *talliesFile) {
		file.Players = slices.DeleteFunc(file.Players, func(p Tally) bool { return p.User == user })
		for _, p := range file.Players {
			delete(p.Versus, user)
		}
		file.Debts = slices.DeleteFunc(file.Debts, func(d Debt) bool { return d.From == user || d.To == user })
	})
	if err != nil {
		return err
	}
	return s.SetDMs(guild, user, true)
}
