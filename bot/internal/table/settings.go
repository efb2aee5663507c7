package table

import (
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/storage"
)

// Settings is what a server's managers have chosen. The zero value is the defaults.
// Each field has an entry in settingKinds, which says how the file holds it.
type Settings struct {
	// Language is the language of public messages. If it is empty, each game uses the language of whoever opened it.
	Language chat.Locale
	// NoSpeech forbids players to have the bot post their own words.
	NoSpeech bool
	Timer    game.Timer
	Currency string
	// RecapChannel is where the recap of each day's daily is posted. It is 0 if the server wants none.
	RecapChannel ID
	// Banned lists the users who may not play, in the order in which they were banned.
	Banned []ID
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

// settingsName is the name of the file that holds a scope's settings and bans.
const settingsName = "settings"

func (m *Manager) settingsFile(scope ID) storage.File[typedSettings] {
	return storage.GuildFile[typedSettings](m.cfg.Store, scope, settingsName)
}

func (m *Manager) loadSettings(scope ID) (Settings, error) {
	s := m.scope(scope)
	s.loadingSettings.Lock()
	defer s.loadingSettings.Unlock()
	typed, err := m.settingsFile(scope).Read()
	settings, unclear := typed.read(m.cfg.Languages)
	for _, u := range unclear {
		m.cfg.Log.Warn("settings.json has a value that is not understood",
			"guild", scope, "key", u.key, "value", string(u.value), "advice", u.advice)
	}

	m.mu.Lock()
	defer m.mu.Unlock()
	s.settings = settings
	s.settingsDamaged = err != nil
	return settings, err
}

// EditSettings changes a scope's settings, and returns them as they are afterwards.
func (m *Manager) EditSettings(scope ID, change func(*Settings)) (Settings, error) {
	writeErr := m.settingsFile(scope).Edit(func(typed *typedSettings) error {
		typed.edit(m.cfg.Languages, change)
		return nil
	})
	// The file is read again even after an error, because a write that failed may have reached it.
	settings, readErr := m.loadSettings(scope)
	if writeErr != nil {
		return settings, markFailedWrite(writeErr)
	}
	return settings, readErr
}
