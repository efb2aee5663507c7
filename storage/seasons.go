package storage

import "strconv"

// Season is the number of the season that the standings are of, from 1.
func (s *Standings) Season() int { return s.seasonsEnded + 1 }

// beginNextSeason returns the one that it ends.
func (s *Standings) beginNextSeason() *Standings {
	past := &Standings{players: s.players, joined: s.joined, rankings: s.rankings, meetings: s.meetings, seasonsEnded: s.seasonsEnded}
	for _, t := range s.joined {
		c := s.Career(t.Kind, t.User)
		if s.Place(t) == 1 {
			c.Titles = append(c.Titles, s.Season())
		}
		s.careers[playerKey{t.Kind, t.User}] = c
	}
	s.seasonsEnded++
	s.players, s.joined, s.rankings, s.meetings = map[playerKey]*Tally{}, nil, map[Kind]*sorted[*Tally]{}, 0
	return past
}

// A past season's file holds its players' tallies as they stood at its end.
var seasonFormat format[Tallies]

func seasonName(guild ID, season int) string {
	return guildFile(guild, "seasons/"+strconv.Itoa(season)+".json")
}

// EndSeason starts a server's ratings and records afresh, and keeps its debts. It
// reports whether it did, which is only if that season is the current one and has had a game.
func (s *Store) EndSeason(guild ID, season int) (ended bool, err error) {
	err = s.withJournal(guild, func(j *journal) error {
		if ended = season == j.standings.Season() && len(j.standings.joined) > 0; !ended {
			return nil
		}
		// The snapshot is the commit point. Until it is written, nothing reads this file.
		if err := j.writeSeason(j.standings); err != nil {
			return err
		}
		j.past = j.standings.beginNextSeason()
		return j.compact()
	})
	return ended && err == nil, err
}

// ViewSeason is View for any season, with the current one beside it. Season 0 is
// the current one, and one that has not begun is nil.
func (s *Store) ViewSeason(guild ID, season int, read func(then, now *Standings)) error {
	return s.withJournal(guild, func(j *journal) (err error) {
		switch now := j.standings; {
		case season == 0 || season == now.Season():
			read(now, now)
		case season < 0 || season > now.Season():
			read(nil, now)
		default:
			if j.past == nil || j.past.Season() != season {
				if j.past, err = j.readSeason(season); err != nil {
					return err
				}
			}
			read(j.past, now)
		}
		return nil
	})
}

func (j *journal) readSeason(season int) (*Standings, error) {
	name := seasonName(j.guild, season)
	t, err := seasonFormat.readOrEmpty(j.Store, name)
	if err != nil {
		return nil, err
	}
	past, err := newStandings(snapshot{Tallies: t, SeasonsEnded: season - 1})
	if err != nil {
		return nil, &FileError{Name: name, Err: damaged(err)}
	}
	return past, nil
}

func (j *journal) writeSeason(s *Standings) error {
	final := s.tallies().Players
	for i, t := range s.joined {
		final[i].Place = s.Place(t)
	}
	return seasonFormat.write(j.Store, seasonName(j.guild, s.Season()), &Tallies{Players: final})
}
