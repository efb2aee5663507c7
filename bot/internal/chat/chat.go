// Package chat describes what passes between the bot and Discord, as plain data:
// the interactions that come in, and the messages and commands that go out.
package chat

import "liarsbot/storage"

// ID identifies a server, channel, user or message.
type ID = storage.ID

// Discord sets these limits.
const (
	// MaxContent is the most characters that a message may have.
	MaxContent = 2000
	// MaxChoices is the most choices that a menu may offer, or that may be suggested for an option.
	MaxChoices = 25
)

// Locale is a language as Discord names it, such as "en-GB".
type Locale string

// Locales lists every language that Discord offers.
var Locales = []Locale{
	"bg", "cs", "da", "de", "el", "en-GB", "en-US", "es-419", "es-ES", "fi", "fr", "hi", "hr", "hu", "id", "it",
	"ja", "ko", "lt", "nl", "no", "pl", "pt-BR", "ro", "ru", "sv-SE", "th", "tr", "uk", "vi", "zh-CN", "zh-TW",
}
