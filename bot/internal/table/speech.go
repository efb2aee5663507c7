package table

import "liarsbot/bot/internal/game"

// Speech returns what a scope lets the bot post of its players' own words.
// While the settings are damaged, that is nothing.
func (m *Manager) Speech(scope ID) game.Speech {
	settings, isDamaged := m.cachedSettings(scope)
	return game.Speech{Allowed: !settings.NoSpeech && !isDamaged, ServerCurrency: settings.Currency}
}
