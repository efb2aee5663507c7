package table

import (
	"bytes"
	"encoding/json"
	"errors"

	"liarsbot/bot/internal/game"
	"liarsbot/storage"
)

// PlayerData is what a scope keeps about a player between games.
type PlayerData struct {
	// DMChannel is the bot's DM channel with the player. Remembering it saves a call to Discord in each game.
	DMChannel ID `json:"dm_channel,omitzero"`
	// NightsWon lists the game nights of which the player was the champion, for each kind of game.
	NightsWon map[game.Kind][]ID `json:"nights_won,omitempty"`
	// Games holds what each kind of game keeps about the player. Only that game reads its part.
	Games map[game.Kind]json.RawMessage `json:"games,omitempty"`
}

// PlayerPart is what one kind of game keeps in a player's file.
type PlayerPart interface {
	// Check returns an error if the data, which has just been read, is not something that the game could have saved.
	Check() error
}

// PlayerFile returns the file in which a scope keeps a player's data.
func (m *Manager) PlayerFile(scope, user ID) storage.File[PlayerData] {
	return storage.PlayerFile[PlayerData](m.cfg.Store, scope, user)
}

// ReadPlayerData returns what the request's kind of game keeps about the asker.
func ReadPlayerData[T PlayerPart](m *Manager, r Request) (T, error) {
	part, _, err := readPlayerPart[T](m, r)
	return part, err
}

// readPlayerPart returns a game's part of the asker's file, both decoded and as it was saved.
func readPlayerPart[T PlayerPart](m *Manager, r Request) (part T, saved json.RawMessage, err error) {
	file := m.PlayerFile(r.Venue.Scope, r.Player.ID)
	data, err := file.Read()
	saved = data.Games[r.Kind]
	if err != nil || saved == nil {
		return part, nil, err
	}

	err = json.Unmarshal(saved, &part)
	if err == nil {
		err = part.Check()
	}
	if err != nil {
		return part, nil, file.Damaged(err)
	}
	return part, saved, nil
}

// errPlayerDataChanged means that another request saved a player's data while a change to it was being worked out.
var errPlayerDataChanged = errors.New("the player's data has changed")

// EditPlayerData changes what the request's kind of game keeps about the asker, and returns the result.
//
// The change may be slow, so it runs under no lock. It is called again if another request changes the data meanwhile.
// The beforeSave function must be quick. It is called once, under the file's lock, so that whatever it writes about
// the player elsewhere is written before the player can be erased.
func EditPlayerData[T PlayerPart](m *Manager, r Request, change func(*T) error, beforeSave func(T) error) (T, error) {
	for {
		part, before, err := readPlayerPart[T](m, r)
		if err != nil {
			return part, err
		}
		if err := change(&part); err != nil {
			return part, err
		}
		after, err := json.Marshal(part)
		if err != nil {
			return part, err
		}

		err = m.PlayerFile(r.Venue.Scope, r.Player.ID).Edit(func(data *PlayerData) error {
			if !bytes.Equal(data.Games[r.Kind], before) {
				return errPlayerDataChanged
			}
			if data.Games == nil {
				data.Games = map[game.Kind]json.RawMessage{}
			}
			data.Games[r.Kind] = after
			return beforeSave(part)
		})
		if !errors.Is(err, errPlayerDataChanged) {
			return part, err
		}
	}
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
