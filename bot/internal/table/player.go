package table

import (
	"encoding/json"

	"liarsbot/bot/internal/game"
	"liarsbot/storage"
)

// PlayerData is what a scope keeps about a player between games.
type PlayerData struct {
	// DMChannel is the bot's DM channel with the player. Remembering it saves a call to Discord in each game.
	DMChannel ID `json:"dm_channel,omitzero"`
	// Games holds what each kind of game keeps about the player. Only that game reads its part.
	Games map[game.Kind]json.RawMessage `json:"games,omitempty"`
}

// PlayerFile returns the file in which a scope keeps a player's data.
func (m *Manager) PlayerFile(scope, user ID) storage.File[PlayerData] {
	return storage.PlayerFile[PlayerData](m.cfg.Store, scope, user)
}

// EditPlayerData changes what the request's kind of game keeps about the asker.
func EditPlayerData[T any](m *Manager, r Request, change func(*T) error) error {
	return m.PlayerFile(r.Venue.Scope, r.Player.ID).Edit(func(data *PlayerData) error {
		var part T
		if raw := data.Games[r.Kind]; raw != nil {
			if err := json.Unmarshal(raw, &part); err != nil {
				return err
			}
		}
		if err := change(&part); err != nil {
			return err
		}

		raw, err := json.Marshal(part)
		if err != nil {
			return err
		}
		if data.Games == nil {
			data.Games = map[game.Kind]json.RawMessage{}
		}
		data.Games[r.Kind] = raw
		return nil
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
