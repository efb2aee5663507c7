package storage

import "slices"

// Kind names a game, such as "liarscard". Each kind of game has its own tallies.
type Kind string

// Tallies holds one server's players and debts as plain lists.
type Tallies struct {
	Players []Tally `json:"players"`
	Debts   []Debt  `json:"debts,omitempty"`
}

// Record counts games by how they went. A game can count as played without being a win, a loss or a draw.
type Record struct {
	Played int `json:"played"`
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
	Draws  int `json:"draws"`
}

// Nerve is the name under which BluffStats was first released. The fields that hold a BluffStats keep this name too.
type Nerve = BluffStats

// BluffStats counts a player's bluffs and calls. Each game decides what counts as a bluff and as a call.
type BluffStats struct {
	Bluffs      int `json:"bluffs,omitzero"`
	BluffsStood int `json:"bluffs_stood,omitzero"`
	Calls       int `json:"calls,omitzero"`
	CallsRight  int `json:"calls_right,omitzero"`
}

// Tally is one player's standing in one kind of game.
type Tally struct {
	User ID   `json:"user"`
	Kind Kind `json:"game"`
	// Name is the name that the player had in their latest game.
	Name   string `json:"name"`
	Handle string `json:"handle,omitempty"`
	Record
	Nerve
	// Streak counts the player's current wins in a row. A negative number counts losses in a row.
	Streak     int     `json:"streak,omitzero"`
	BestStreak int     `json:"best_streak,omitzero"`
	Rating     float64 `json:"rating"`
	// Place is the player's final place in an ended season, and is 0 in the current season. The place is saved so that
	// erasing one player from an ended season does not promote another player.
	Place int `json:"place,omitzero"`
	// OutOf is how many players an ended season ranked, and is saved for the same reason as Place.
	OutOf int `json:"out_of,omitzero"`
	// NoMedal is true if the player could take no medal or title when the season ended, whatever their place.
	NoMedal bool `json:"no_medal,omitzero"`
	// Versus holds the player's head-to-head record against each rival.
	Versus map[ID]Record `json:"versus,omitempty"`
	// Roles holds the player's record in each role, for a game that has roles.
	Roles map[string]Record `json:"roles,omitempty"`
}

// Tallies reads all of a server's tallies from the disk, and is safe while another process writes them. Each Record
// counts every season, and the other figures are for the current season. View is far quicker.
func (s *Store) Tallies(guild ID) (Tallies, error) {
	j, err := s.readJournal(guild)
	if err != nil {
		return Tallies{}, err
	}
	return j.standings.allTime(), nil
}

// Find returns a player's tally, or nil if the player has finished no game of that kind.
func (t *Tallies) Find(kind Kind, user ID) *Tally {
	i := slices.IndexFunc(t.Players, func(tally Tally) bool { return tally.User == user && tally.Kind == kind })
	if i < 0 {
		return nil
	}
	return &t.Players[i]
}

func newTally(kind Kind, user ID) *Tally { return &Tally{User: user, Kind: kind, Rating: firstRating} }

// add counts one game in a player's tally, except for the rating and the head-to-head records, which depend on the
// game's other players.
func (t *Tally) add(f Finisher) {
	t.Name = f.Name
	t.Handle = f.Handle
	t.Record = t.plus(f.Outcome)
	if f.Role != "" {
		t.Roles = plusAt(t.Roles, f.Role, f.Outcome)
	}

	t.Bluffs += f.Nerve.Bluffs
	t.BluffsStood += f.Nerve.BluffsStood
	t.Calls += f.Nerve.Calls
	t.CallsRight += f.Nerve.CallsRight

	switch f.Outcome {
	case Won:
		t.Streak = max(t.Streak, 0) + 1
	case Lost:
		t.Streak = min(t.Streak, 0) - 1
	case Drew:
		t.Streak = 0
	case Played:
		// A game that was not won, lost or drawn leaves the player's streak unbroken.
	}
	t.BestStreak = max(t.BestStreak, t.Streak)
}

// plus returns the record with one more game counted.
func (r Record) plus(o Outcome) Record {
	r.Played++
	switch o {
	case Won:
		r.Wins++
	case Lost:
		r.Losses++
	case Drew:
		r.Draws++
	}
	return r
}

// plusAt counts one more game in the record under a key, and returns the map. A nil map is replaced by a new map.
func plusAt[K comparable](records map[K]Record, key K, o Outcome) map[K]Record {
	if records == nil {
		records = map[K]Record{}
	}
	records[key] = records[key].plus(o)
	return records
}
