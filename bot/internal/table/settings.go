package table

import (
	"cmp"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/storage"
)

// Settings is what a server's moderators have chosen. The zero value is the defaults.
type Settings struct {
	Language chat.Locale `json:"language,omitempty"` // of public messages; empty follows whoever starts them
	NoSpeech bool        `json:"no_speech,omitzero"`
	Timer    game.Timer  `json:"timer,omitempty"`
	Currency string      `json:"currency,omitempty"`
	Banned   []ID        `json:"banned,omitempty"` // oldest first
}

// Settings returns a scope's settings, or the defaults and an error for as long as their file is damaged.
func (m *Manager) Settings(scope ID) (Settings, error) {
	if settings, damaged := m.knownSettings(scope); !damaged {
		return settings, nil
	}
	return m.loadSettings(scope)
}

func (m *Manager) knownSettings(scope ID) (settings Settings, damaged bool) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	if s := m.scopes[scope]; s != nil {
		return s.settings, s.settingsDamaged
	}
	return Settings{}, false
}

func (m *Manager) settingsFile(scope ID) storage.File[Settings] {
	return storage.GuildFile[Settings](m.cfg.Store, scope, "settings")
}

func (m *Manager) loadSettings(scope ID) (Settings, error) {
	s := m.scope(scope)
	s.loading.Lock()
	defer s.loading.Unlock()
	settings, err := m.settingsFile(scope).Read()
	m.mu.Lock()
	defer m.mu.Unlock()
	s.settings, s.settingsDamaged = settings, err != nil
	return settings, err
}

// EditSettings changes a scope's settings, and returns them as they now are.
func (m *Manager) EditSettings(scope ID, change func(*Settings)) (Settings, error) {
	err := m.settingsFile(scope).Edit(func(s *Settings) error { change(s); return nil })
	settings, unreadable := m.loadSettings(scope) // a write that failed may have reached the file
	return settings, cmp.Or(partly(err), unreadable)
}
