package storage

import (
	"slices"
	"strconv"
)

// seasonsFolder is the subfolder of a server that holds a file for each ended season.
const seasonsFolder = "seasons"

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
	err = s.withJournal(guild, func(j *journal) error {
		isCurrent := season == j.standings.Season()
		hasHadGame := len(j.standings.joined) > 0
		if !isCurrent || !hasHadGame {
			return nil
		}

		j.standings.closeSeason(banned)
		if err := j.endSeason(); err != nil {
			return err
		}
		ended = true
		return nil
	})
	return ended, err
}

// MayTakeMedal reports whether a player would take a medal or a title for a high place, if the season ended now. That
// takes a win, and no ban. Nobody moves up in place of such a player, so a manager cannot gain by banning a rival.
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

// endSeason writes the current season's file, and then a snapshot of the next season. Only the snapshot makes the
// season end: if a crash comes between the two writes, nothing reads the season's file.
func (j *journal) endSeason() error {
	if err := j.writeSeason(j.standings); err != nil {
		return err
	}
	j.past = j.standings.beginNextSeason()
	return j.compact()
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
	return s.withJournal(guild, func(j *journal) error {
		requested, err := j.season(season)
		if err != nil {
			return err
		}
		read(requested, j.standings)
		return nil
	})
}

// season returns the standings of a season, or nil if that season has not begun. Number 0 means the current season.
func (j *journal) season(number int) (*Standings, error) {
	current := j.standings.Season()
	if number == 0 || number == current {
		return j.standings, nil
	}
	if number < 0 || number > current {
		return nil, nil
	}

	if j.past == nil || j.past.Season() != number {
		past, err := j.readSeason(number)
		if err != nil {
			return nil, err
		}
		j.past = past
	}
	return j.past, nil
}

// readSeason reads an ended season from the disk. A season whose file is missing has no players.
func (j *journal) readSeason(season int) (*Standings, error) {
	name := seasonName(j.guild, season)
	tallies, err := seasonFormat.readOrEmpty(j.store, name)
	if err != nil {
		return nil, err
	}

	past, err := newStandings(snapshot{Tallies: tallies, SeasonsEnded: season - 1})
	if err != nil {
		return nil, &FileError{Name: name, Err: damaged(err)}
	}
	past.fixPlaces()
	return past, nil
}

// writeSeason writes the file of a season whose places are fixed.
func (j *journal) writeSeason(s *Standings) error {
	return seasonFormat.write(j.store, seasonName(j.guild, s.Season()), &Tallies{Players: s.tallies().Players})
}
