package table

import "liarsbot/bot/internal/game"

// Speech returns what a scope lets the bot post of its players' own words.
func (m *Manager) Speech(scope ID) game.Speech {
	return speechUnder(m.cachedSettings(scope))
}

// speechUnder returns what a scope's settings allow. While they are damaged, that is nothing.
func speechUnder(settings Settings, isDamaged bool) game.Speech {
	return game.Speech{Allowed: !settings.NoSpeech && !isDamaged, ServerCurrency: settings.Currency}
}
