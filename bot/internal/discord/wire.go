package discord

import "liarsbot/bot/internal/chat"

// The types whose names start with "wire" mirror Discord's JSON. The package has its own types because those of
// discordgo v0.28.1 lack nonces, alt text and command contexts, and send empty fields that erase a message. discordgo
// also panics on, or drops, any interaction of a shape that it does not expect.

// entity decodes only the id of a Discord object, whatever kind of object it is.
type entity struct {
	ID chat.ID `json:"id"`
}

// wireChoice is an entry in a menu, or a value offered for a command's option.
type wireChoice struct {
	// Label is the text that a user sees for a menu's entry.
	Label string `json:"label,omitempty"`
	// Name is the text that a user sees for an option's value.
	Name  string                 `json:"name,omitempty"`
	Names map[chat.Locale]string `json:"name_localizations,omitempty"`
	Value string                 `json:"value"`
}
