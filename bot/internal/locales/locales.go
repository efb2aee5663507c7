// Package locales holds every word that a player reads: a folder for each
// language, and in it a catalogue for each part of the bot.
package locales

import (
	"embed"

	"liarsbot/bot/internal/chat"
)

// Files is the catalogues.
//
//go:embed */*.toml
var Files embed.FS

// Languages lists the folders.
func Languages() (all []chat.Locale) {
	folders, _ := Files.ReadDir(".") // they are embedded
	for _, f := range folders {
		all = append(all, chat.Locale(f.Name()))
	}
	return all
}
