package table

import "liarsbot/storage"

// PlayerData is what a scope keeps on a player between games.
type PlayerData struct {
	DMChannel ID `json:"dm_channel,omitzero"`
}

// Player returns a player's file.
func (m *Manager) Player(scope, user ID) storage.File[PlayerData] {
	return storage.PlayerFile[PlayerData](m.cfg.Store, scope, user)
}

func (m *Manager) rememberDMChannel(scope, user, channel ID) {
	data, err := m.Player(scope, user).Read()
	if err == nil && data.DMChannel != channel {
		data.DMChannel = channel
		err = m.Player(scope, user).Write(data)
	}
	if err != nil {
		m.cfg.Log.Warn("cannot remember a DM channel", "error", err)
	}
}
