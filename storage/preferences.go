package storage

import "slices"

// preferences holds what the users of one server have chosen for themselves.
type preferences struct {
	NoDMs []ID `json:"no_dms"`
}

var preferencesFormat format[preferences]

const preferencesFile = "preferences"

func preferencesName(guild ID) string { return guildFile(guild, preferencesFile+".json") }

// NoDMs lists the users of a server who have turned their DMs off.
func (s *Store) NoDMs(guild ID) ([]ID, error) {
	saved, err := preferencesFormat.readOrEmpty(s, preferencesName(guild))
	return saved.NoDMs, err
}

// SetDMs turns a user's DMs from one server on or off.
func (s *Store) SetDMs(guild, user ID, enabled bool) error {
	unlock := s.lock(preferencesName(guild))
	defer unlock()

	noDMs, err := s.NoDMs(guild)
	if err != nil {
		return err
	}
	wasEnabled := !slices.Contains(noDMs, user)
	if enabled == wasEnabled {
		return s.confirm(preferencesName(guild))
	}

	if enabled {
		noDMs = slices.DeleteFunc(noDMs, func(id ID) bool { return id == user })
	} else {
		noDMs = append(noDMs, user)
	}
	return preferencesFormat.write(s, preferencesName(guild), &preferences{NoDMs: noDMs})
}

func (s *Store) eraseFromPreferences(guild, user ID) error {
	return GuildFile[preferences](s, guild, preferencesFile).Erase(user, func(saved *preferences) {
		saved.NoDMs = slices.DeleteFunc(saved.NoDMs, func(id ID) bool { return id == user })
	})
}
