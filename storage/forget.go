package storage

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"liarsbot/internal/disk"
)

// Forget erases a user from a server's seasons, debts and preferences, and deletes the user's PlayerFile. A failure in
// one of those files does not stop the user from being erased from the others. Only the files that name the user are
// rewritten, and games can be settled during the call.
func (s *Store) Forget(guild, user ID) error {
	unlock := s.lock(rewritingLock(guild))
	defer unlock()

	seasonsErr := s.eraseFromSeasons(guild, user)
	talliesErr := s.eraseFromTallies(guild, user)
	fileErr := GuildFolder[struct{}](s, guild, playersFolder).Delete(user)
	preferencesErr := s.eraseFromPreferences(guild, user)
	unfinishedErr := s.removeUnfinished(guild)
	return errors.Join(seasonsErr, talliesErr, fileErr, preferencesErr, unfinishedErr)
}

// eraseFromTallies erases a user from the snapshot and the log.
func (s *Store) eraseFromTallies(guild, user ID) error {
	for _, name := range []string{logName(guild), talliesName(guild)} {
		found, err := s.names(name, user)
		if err != nil {
			return err
		}
		if found {
			return s.rewrite(guild, func(j *journal) error {
				j.standings.erase(user)
				return nil
			})
		}
	}
	return nil
}

// removeUnfinished removes what a crash has left of any write to a server's tallies or preferences. Each removal syncs
// the server's folder, which an earlier attempt to erase the user may have failed to do.
func (s *Store) removeUnfinished(guild ID) error {
	removeUnder := func(lock, name string) error {
		unlock := s.lock(lock)
		defer unlock()
		return s.remove(name + disk.Unfinished)
	}

	// The snapshot is written under the rewritingLock, which the caller holds.
	snapshotErr := s.remove(talliesName(guild) + disk.Unfinished)
	logErr := removeUnder(talliesName(guild), logName(guild))
	preferencesErr := removeUnder(preferencesName(guild), preferencesName(guild))
	return errors.Join(snapshotErr, logErr, preferencesErr)
}

// eraseFromSeasons erases a user from every file in the folder of seasons, whether or not the snapshot knows of that
// season. It carries on past any file that fails.
func (s *Store) eraseFromSeasons(guild, user ID) error {
	defer s.dropPastSeasons(guild)

	dir := guildFile(guild, seasonsFolder)
	files, err := s.namesIn(dir)
	for _, file := range files {
		err = errors.Join(err, s.eraseFromSeason(dir+"/"+file, user))
	}
	// An earlier attempt may have erased the user, and then failed to sync the folder.
	return errors.Join(err, writeError(dir, s.syncDir(dir)))
}

func (s *Store) eraseFromSeason(name string, user ID) error {
	if strings.HasSuffix(name, disk.Unfinished) {
		return s.remove(name)
	}
	found, err := s.names(name, user)
	if !found {
		return err
	}

	return heavyIfLarge(s.sizeOf(name), func() error {
		past, err := s.readSeason(name)
		if err != nil {
			return err
		}
		past.erase(user)
		return s.writeSeason(name, past)
	})
}

// dropPastSeasons takes a server's ended seasons out of memory, so that each is read from its file again.
func (s *Store) dropPastSeasons(guild ID) {
	unlock := s.lock(talliesName(guild))
	defer unlock()

	if j := s.cache.take(guild); j != nil {
		j.past = nil
		s.cache.put(j)
	}
}

// erase removes a user's tallies, careers and debts, and the other players' records against the user.
func (s *Standings) erase(user ID) {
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
}
