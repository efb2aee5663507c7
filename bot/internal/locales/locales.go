// Package locales holds every word that a player reads: a folder for each
// language, and in it a catalogue for each part of the bot.
package locales

import "embed"

// Files holds every catalogue, under the name LANGUAGE/PART.toml.
//
//go:embed */*.toml
var Files embed.FS
