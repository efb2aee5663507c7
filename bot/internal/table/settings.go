package table

import (
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/storage"
)

// Settings is what a server's managers have chosen. The zero value is the defaults.
type Settings struct {
	// Language is the language of public messages. If it is empty, each game uses the language of whoever opened it.
	Language chat.Locale `json:"language,omitempty"`
	// NoSpeech forbids players to have the bot post their own words.
	NoSpeech bool       `json:"no_speech,omitzero"`
	Timer    game.Timer `json:"timer,omitempty"`
	Currency string     `json:"currency,omitempty"`
	// Banned lists the users who may not play, in the order in which they were banned.
	Banned []ID `json:"banned,omitempty"`
}

// Settings returns a scope's settings. While their file is damaged it returns the defaults
// and an error, and reads the file again on each call, so that mending it needs no restart.
func (m *Manager) Settings(scope ID) (Settings, error) {
	settings, isDamaged := m.cachedSettings(scope)
	if isDamaged {
		return m.loadSettings(scope)
	}
	return settings, nil
}

// cachedSettings returns a scope's settings as they were last read, without touching the disk.
func (m *Manager) cachedSettings(scope ID) (settings Settings, isDamaged bool) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	s := m.scopes[scope]
	if s == nil {
		return Settings{}, false
	}
	return s.settings, s.settingsDamaged
}

func (m *Manager) settingsFile(scope ID) storage.File[Settings] {
	return storage.GuildFile[Settings](m.cfg.Store, scope, "settings")
}

func (m *Manager) loadSettings(scope ID) (Settings, error) {
	s := m.scope(scope)
	s.loadingSettings.Lock()
	defer s.loadingSettings.Unlock()
	settings, err := m.settingsFile(scope).Read()

	m.mu.Lock()
	defer m.mu.Unlock()
	s.settings = settings
	s.settingsDamaged = err != nil
	return settings, err
}

// EditSettings changes a scope's settings, and returns them as they are afterwards.
func (m *Manager) EditSettings(scope ID, change func(*Settings)) (Settings, error) {
	writeErr := m.settingsFile(scope).Edit(func(s *Settings) error {
		change(s)
		return nil
	})
	// The file is read again even after an error, because a write that failed may have reached it.
	settings, readErr := m.loadSettings(scope)
	if writeErr != nil {
		return settings, markFailedWrite(writeErr)
	}
	return settings, readErr
}
