package storage

import (
	"slices"
	"strconv"
)

const (
	// seasonsFolder is the subfolder of a server that holds a file for each ended season.
	seasonsFolder = "seasons"
	// pastSeasonsKept is how many of a server's ended seasons stay in memory once they have been viewed.
	pastSeasonsKept = 3
)

// seasonFormat is the format of an ended season's file, which holds the players' tallies as they stood at the end.
var seasonFormat format[Tallies]

func seasonName(guild ID, season int) string {
	return guildFile(guild, seasonsFolder+"/"+strconv.Itoa(season)+".json")
}

// Season returns the number of the season that the standings describe, counting from 1.
func (s *Standings) Season() int { return s.seasonsEnded + 1 }

// EndSeason starts a server's ratings and records afresh, and keeps the server's debts. It reports whether the season
// ended, which happens only if the given season is the current season and has had a game.
func (s *Store) EndSeason(guild ID, season int) (ended bool, err error) {
	return s.EndSeasonWithBans(guild, season, nil)
}

// EndSeasonWithBans is like EndSeason, and gives no medal or title to the banned users.
func (s *Store) EndSeasonWithBans(guild ID, season int, banned []ID) (ended bool, err error) {
	unlock := s.lock(rewritingLock(guild))
	defer unlock()

	var mayEnd bool
	err = s.View(guild, func(current *Standings) { mayEnd = season == current.Season() && len(current.joined) > 0 })
	if !mayEnd {
		return false, err
	}

	err = s.rewrite(guild, func(j *journal) error { return j.endSeason(banned) })
	return err == nil, err
}

// MayTakeMedal reports whether a player would take a medal or a title for a high place, if the season ended now. That
// takes a win, and no ban. A medal that a player may not take goes to nobody, so a manager cannot gain by banning a
// rival.
func (t *Tally) MayTakeMedal(banned []ID) bool {
	return t.Wins > 0 && !slices.Contains(banned, t.User)
}

// closeSeason writes into each tally how the season ended for that player.
func (s *Standings) closeSeason(banned []ID) {
	for _, tally := range s.joined {
		tally.NoMedal = !tally.MayTakeMedal(banned)
	}
	s.fixPlaces()
}

// fixPlaces writes each player's place into their tally, so that the place stays the same if another player is erased.
func (s *Standings) fixPlaces() {
	for kind, ranking := range s.rankings {
		outOf := s.PlayersRanked(kind)
		for _, tally := range ranking.items {
			tally.Place = s.Place(tally)
			tally.OutOf = outOf
		}
	}
}

// endSeason writes the current season's file, and begins the next season in memory. Only the snapshot makes the season
// end: if a crash comes before the snapshot is written, nothing shows the season's file.
func (j *journal) endSeason(banned []ID) error {
	j.standings.closeSeason(banned)
	if err := j.store.writeSeason(seasonName(j.guild, j.standings.Season()), j.standings); err != nil {
		return err
	}
	j.keepSeason(j.standings.beginNextSeason())
	return nil
}

// beginNextSeason adds the current season to the players' careers, gives a title to each player in first place, and
// empties the tallies. It returns the standings of the season that has ended.
func (s *Standings) beginNextSeason() *Standings {
	ended := &Standings{
		players:      s.players,
		joined:       s.joined,
		rankings:     s.rankings,
		meetings:     s.meetings,
		seasonsEnded: s.seasonsEnded,
	}

	for _, tally := range s.joined {
		career := s.Career(tally.Kind, tally.User)
		if tally.Place == 1 && !tally.NoMedal {
			career.Titles = append(career.Titles, s.Season())
		}
		s.careers[playerKey{tally.Kind, tally.User}] = career
	}

	s.seasonsEnded++
	s.players = map[playerKey]*Tally{}
	s.joined = nil
	s.rankings = map[Kind]*sorted[*Tally]{}
	s.meetings = 0
	return ended
}

// ViewSeason calls read with the standings of the given season, and with the current standings. Season 0 means the
// current season. The first argument of read is nil for a season that has not begun. As with View, the read function
// must neither change nor keep the standings.
func (s *Store) ViewSeason(guild ID, season int, read func(requested, current *Standings)) error {
	wasInMemory, err := s.viewIfInMemory(guild, season, read)
	if wasInMemory || err != nil {
		return err
	}

	// This lock keeps an erasure from coming between reading the season and caching it.
	unlock := s.lock(rewritingLock(guild))
	defer unlock()

	// Whoever held the lock before may have loaded the same season.
	wasInMemory, err = s.viewIfInMemory(guild, season, read)
	if wasInMemory || err != nil {
		return err
	}

	var past *Standings
	name := seasonName(guild, season)
	err = heavyIfLarge(s.sizeOf(name), func() (err error) {
		past, err = s.readSeason(name)
		return err
	})
	if err != nil {
		return err
	}
	past.seasonsEnded = season - 1

	return s.withJournal(guild, func(j *journal) error {
		j.keepSeason(past)
		read(past, j.standings)
		return nil
	})
}

// viewIfInMemory is like ViewSeason, but does nothing if the season would have to be read from its own file.
func (s *Store) viewIfInMemory(guild ID, season int, read func(requested, current *Standings)) (bool, error) {
	var isInMemory bool
	err := s.withJournal(guild, func(j *journal) error {
		var requested *Standings
		requested, isInMemory = j.season(season)
		if isInMemory {
			read(requested, j.standings)
		}
		return nil
	})
	return isInMemory, err
}

// season returns the standings of a season, or nil if that season has not begun. Number 0 means the current season. It
// returns false for an ended season that is not in memory.
func (j *journal) season(number int) (standings *Standings, isKnown bool) {
	current := j.standings.Season()
	if number == 0 || number == current {
		return j.standings, true
	}
	if number < 0 || number > current {
		return nil, true
	}

	for _, past := range j.past {
		if past.Season() == number {
			return past, true
		}
	}
	return nil, false
}

// keepSeason caches an ended season. If there is no room, the season that was loaded earliest is dropped.
func (j *journal) keepSeason(past *Standings) {
	if len(j.past) == pastSeasonsKept {
		j.past = slices.Delete(j.past, 0, 1)
	}
	j.past = append(j.past, past)
}

// readSeason reads the file of an ended season, which does not hold the season's number. A missing file has no players.
func (s *Store) readSeason(name string) (*Standings, error) {
	tallies, err := seasonFormat.readOrEmpty(s, name)
	if err != nil {
		return nil, err
	}

	past, err := newStandings(snapshot{Tallies: tallies})
	if err != nil {
		return nil, &FileError{Name: name, Err: damaged(err)}
	}
	past.fixPlaces()
	return past, nil
}

// writeSeason writes the file of a season whose places are fixed.
func (s *Store) writeSeason(name string, season *Standings) error {
	return seasonFormat.write(s, name, &Tallies{Players: season.tallies().Players})
}
