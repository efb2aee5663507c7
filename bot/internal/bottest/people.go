package bottest

import (
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/storage"
)

// User is a person at the local Discord.
type User = *fakediscord.User

// User adds an ordinary user, who is a member of every server.
func (h *Harness) User(name string) User {
	u := h.Discord.AddUser(name)
	h.Names[u.ID] = name
	return u
}

// Moderator adds a user named Mod, who has the Manage Messages permission.
func (h *Harness) Moderator() User {
	u := h.User("Mod")
	h.Discord.Edit(func() { u.Moderator = true })
	return u
}

// Manager adds a user named Owner, who has the Manage Server permission.
func (h *Harness) Manager() User {
	u := h.User("Owner")
	h.Discord.Edit(func() { u.Manager = true })
	return u
}

// Speaker adds a user whose Discord is set to the given language.
func (h *Harness) Speaker(name string, locale chat.Locale) User {
	u := h.User(name)
	h.Discord.Edit(func() { u.Locale = string(locale) })
	return u
}

// Installer adds a user named Ana, who has added the application to her account and so has its commands everywhere.
func (h *Harness) Installer() User {
	u := h.User("Ana")
	h.Discord.Edit(func() { u.Installed = true })
	return u
}

// Trio adds the three players of the worked example of Liar's Card.
func (h *Harness) Trio() (bob, gabriel, alice User) {
	return h.User("Bob"), h.User("Gabriel"), h.User("Alice")
}

// ID converts one of the local Discord's ids, which are strings, to the bot's type. A malformed id becomes 0.
func ID(text string) storage.ID {
	var id storage.ID
	_ = id.UnmarshalText([]byte(text))
	return id
}
