package storage

import "slices"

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

func (r Record) plus(o Outcome) Record {
	r.Played++
	switch o {
	case Won:
		r.Wins++
	case Lost:
		r.Losses++
	case Drew:
		r.Draws++
	case Played:
	}
	return r
}

func (p *Tally) add(f Finisher) {
	p.Name, p.Handle, p.Record = f.Name, f.Handle, p.plus(f.Outcome)
	p.Bluffs += f.Nerve.Bluffs
	p.BluffsStood += f.Nerve.BluffsStood
	p.Calls += f.Nerve.Calls
	p.CallsRight += f.Nerve.CallsRight
	if f.Role != "" {
		p.Roles = plusAt(p.Roles, f.Role, f.Outcome)
	}
	switch f.Outcome {
	case Won:
		p.Streak = max(p.Streak, 0) + 1
	case Lost:
		p.Streak = min(p.Streak, 0) - 1
	case Drew:
		p.Streak = 0
	case Played:
	}
	p.BestStreak = max(p.BestStreak, p.Streak)
}

func plusAt[K comparable](records map[K]Record, key K, o Outcome) map[K]Record {
	if records == nil {
		records = map[K]Record{}
	}
	records[key] = records[key].plus(o)
	return records
}
