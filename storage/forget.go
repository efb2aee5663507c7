package storage

import (
	"bytes"
	"errors"
	"maps"
	"path"
	"slices"
)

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

// erase reports whether there was anything to erase.
func (s *Standings) erase(user ID) bool {
	before := s.size()
	s.joined = slices.DeleteFunc(s.joined, func(p *Tally) bool {
		if _, met := p.Versus[user]; met {
			delete(p.Versus, user)
			s.meetings--
		}
		if p.User == user {
			s.ranking(p.Kind).remove(p)
			delete(s.players, playerKey{p.Kind, user})
			s.meetings -= len(p.Versus)
		}
		return p.User == user
	})
	maps.DeleteFunc(s.careers, func(key playerKey, _ Career) bool { return key.user == user })
	for _, d := range slices.Clone(s.debtsOf[user]) {
		s.cancel(d)
	}
	return s.size() != before
}

// eraseFromSeasons goes on past a file that fails.
func (j *journal) eraseFromSeasons(user ID) (failures error) {
	j.past = nil
	for season := 1; season < j.standings.Season(); season++ {
		if raw, err := j.disk.ReadFile(seasonName(j.guild, season)); err == nil && !bytes.Contains(raw, []byte(user.String())) {
			continue // far quicker than decoding it
		}
		past, err := j.readSeason(season)
		if err == nil && past.erase(user) {
			err = j.writeSeason(past)
		}
		failures = errors.Join(failures, err)
	}
	// An EndSeason that failed may have left this one. Removing it also syncs what an earlier try could not.
	return errors.Join(failures, j.remove(seasonName(j.guild, j.standings.Season())))
}
