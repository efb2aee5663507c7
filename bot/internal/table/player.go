package table

import (
	"encoding/json"

	"liarsbot/bot/internal/game"
	"liarsbot/storage"
)

// PlayerData is what a scope keeps on a player between games.
type PlayerData struct {
	DMChannel ID                            `json:"dm_channel,omitzero"`
	Games     map[game.Kind]json.RawMessage `json:"games,omitempty"` // which only that game reads
}

// PlayerFile returns a player's file.
func (m *Manager) PlayerFile(scope, user ID) storage.File[PlayerData] {
	return storage.PlayerFile[PlayerData](m.cfg.Store, scope, user)
}

// EditPlayerData changes what the request's game keeps on the asker.
func EditPlayerData[T any](m *Manager, r Request, change func(*T) error) error {
	return m.PlayerFile(r.Venue.Scope, r.Player.ID).Edit(func(data *PlayerData) (err error) {
		var own T
		if data.Games == nil {
			data.Games = map[game.Kind]json.RawMessage{}
		} else if raw := data.Games[r.Kind]; raw != nil {
			err = json.Unmarshal(raw, &own)
		}
		if err == nil {
			err = change(&own)
		}
		if err == nil {
			data.Games[r.Kind], err = json.Marshal(own)
		}
		return err
	})
}

func (m *Manager) rememberDMChannel(scope, user, channel ID) {
	err := m.PlayerFile(scope, user).Edit(func(data *PlayerData) error {
		data.DMChannel = channel
		return nil
	})
	if err != nil {
		m.cfg.Log.Warn("cannot remember a DM channel", "error", err)
	}
}
