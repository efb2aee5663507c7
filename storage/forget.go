package storage

import (
	"bytes"
	"errors"
	"maps"
	"slices"
)

// Forget erases a user from a server's seasons, debts and preferences, and deletes the user's PlayerFile. A failure in
// one of those files does not stop the user from being erased from the others.
func (s *Store) Forget(guild, user ID) error {
	talliesErr := s.withJournal(guild, func(j *journal) error {
		pastErr := j.eraseFromSeasons(user)
		currentErr := j.eraseFromCurrentSeason(user)
		return errors.Join(pastErr, currentErr)
	})
	fileErr := GuildFolder[struct{}](s, guild, playersFolder).Delete(user)
	preferencesErr := s.SetDMs(guild, user, true)
	return errors.Join(talliesErr, fileErr, preferencesErr)
}

// eraseFromCurrentSeason erases a user from the snapshot. The log is always removed, since any line may name the user.
func (j *journal) eraseFromCurrentSeason(user ID) error {
	erased := j.standings.erase(user)
	if erased || j.version.log.Size > 0 {
		return j.compact()
	}

	// An earlier attempt may have erased the user, and then failed to sync the server's folder.
	return writeError(logName(j.guild), j.store.syncDir(guildDir(j.guild)))
}

// eraseFromSeasons erases a user from the file of every ended season, and carries on past any file that fails.
func (j *journal) eraseFromSeasons(user ID) error {
	j.past = nil
	current := j.standings.Season()

	var failures []error
	for season := 1; season < current; season++ {
		failures = append(failures, j.eraseFromSeason(season, user))
	}

	// An EndSeason that failed may have left a file for the current season. Removing that file also syncs the folder of
	// seasons, which an earlier attempt to erase the user may have failed to do.
	failures = append(failures, j.store.remove(seasonName(j.guild, current)))
	return errors.Join(failures...)
}

func (j *journal) eraseFromSeason(season int, user ID) error {
	// Searching a season's file for the user's id is far quicker than decoding the file.
	content, err := j.store.readText(seasonName(j.guild, season))
	if err == nil && !bytes.Contains(content, []byte(user.String())) {
		return nil
	}

	past, err := j.readSeason(season)
	if err != nil {
		return err
	}
	if erased := past.erase(user); !erased {
		return nil
	}
	return j.writeSeason(past)
}

// erase removes a user's tallies, careers and debts, and the other players' records against the user. It reports
// whether there was anything to remove.
func (s *Standings) erase(user ID) bool {
	// Everything that can be erased counts towards the standings' size, so any removal makes the size smaller.
	sizeBefore := s.size()

	for _, tally := range s.joined {
		if _, met := tally.Versus[user]; met {
			delete(tally.Versus, user)
			s.meetings--
		}
		if tally.User == user {
			s.ranking(tally.Kind).remove(tally)
			delete(s.players, playerKey{tally.Kind, user})
			s.meetings -= len(tally.Versus)
		}
	}
	s.joined = slices.DeleteFunc(s.joined, func(tally *Tally) bool { return tally.User == user })

	maps.DeleteFunc(s.careers, func(key playerKey, _ Career) bool { return key.user == user })
	for _, d := range slices.Clone(s.debtsOf[user]) {
		s.cancel(d)
	}
	return s.size() != sizeBefore
}
