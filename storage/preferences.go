package storage

import "slices"

type preferences struct {
	NoDMs []ID `json:"no_dms"`
}

var preferencesFormat format[preferences]

func preferencesName(guild ID) string { return guildFile(guild, "preferences.json") }

// NoDMs lists the users of a server who have turned their DMs off.
func (s *Store) NoDMs(guild ID) ([]ID, error) {
	p, err := preferencesFormat.readOrEmpty(s, preferencesName(guild))
	return p.NoDMs, err
}

// SetDMs turns a user's DMs from one server on or off.
func (s *Store) SetDMs(guild, user ID, enabled bool) error {
	defer s.lock(preferencesName(guild))()
	off, err := s.NoDMs(guild)
	if err != nil || slices.Contains(off, user) != enabled {
		return err
	}
	if enabled {
		off = slices.DeleteFunc(off, func(id ID) bool { return id == user })
	} else {
		off = append(off, user)
	}
	return preferencesFormat.write(s, preferencesName(guild), &preferences{off})
}
