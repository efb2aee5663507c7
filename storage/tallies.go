package storage

import (
	"errors"
	"path"
	"slices"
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
	User   ID     `json:"user"`
	Kind   Kind   `json:"game"`
	Name   string `json:"name"` // as of their last game
	Handle string `json:"handle,omitempty"`
	Record
	Nerve
	Streak     int               `json:"streak,omitzero"` // wins in a row; losses if negative
	BestStreak int               `json:"best_streak,omitzero"`
	Rating     float64           `json:"rating"`
	Place      int               `json:"place,omitzero"` // once its season is over, so that erasing one player promotes no other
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

// Tallies reads all of a server's tallies from the disk. Each Record counts every
// season, and the other figures are the current one's. It is safe while another
// process writes them. View is far quicker.
func (s *Store) Tallies(guild ID) (Tallies, error) {
	j, err := s.readJournal(guild)
	if err != nil {
		return Tallies{}, err
	}
	return j.standings.allTime(), nil
}

// View lets read look at a server's standings, which it must neither change nor keep.
func (s *Store) View(guild ID, read func(*Standings)) error {
	return s.withJournal(guild, func(j *journal) error {
		read(j.standings)
		return nil
	})
}

// Settle counts a finished game and its stakes. It can be repeated for as long
// as the game is in play, and counts it once.
func (s *Store) Settle(guild ID, r Result) error {
	return s.withJournal(guild, func(j *journal) error {
		if j.settled[r.Game] {
			return j.flush() // whoever wrote it may have failed to sync it
		}
		return j.append(line{Result: &r})
	})
}

// Forget erases a user from a server's seasons, debts and preferences, and
// deletes their PlayerFile.
func (s *Store) Forget(guild, user ID) error {
	err := s.withJournal(guild, func(j *journal) error {
		past := j.eraseFromSeasons(user)
		if j.standings.erase(user) || j.version.log.Size > 0 {
			return errors.Join(past, j.compact())
		}
		return errors.Join(past, writeError(logName(guild), s.syncDir(path.Dir(logName(guild))))) // an earlier try may have failed at this
	})
	defer s.lock(PlayerFile[struct{}](s, guild, user).lock)()
	return errors.Join(err, s.remove(playerName(guild, user)), s.SetDMs(guild, user, true))
}
