package bottest

import (
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/storage"
)

type (
	User    = *fakediscord.User
	Message = fakediscord.Message
)

func (h *Harness) User(name string) User {
	u := h.Discord.AddUser(name)
	h.Names[u.ID] = name
	return u
}

func (h *Harness) Moderator() User {
	u := h.User("Mod")
	h.Discord.Edit(func() { u.Moderator = true })
	return u
}

func (h *Harness) Manager() User {
	u := h.User("Owner")
	h.Discord.Edit(func() { u.Manager = true })
	return u
}

func (h *Harness) Speaker(name string, locale chat.Locale) User {
	u := h.User(name)
	h.Discord.Edit(func() { u.Locale = string(locale) })
	return u
}

// Installer is Ana, who has added the application to her account.
func (h *Harness) Installer() User {
	u := h.User("Ana")
	h.Discord.Edit(func() { u.Installed = true })
	return u
}

func (h *Harness) Trio() (bob, gabriel, alice User) {
	return h.User("Bob"), h.User("Gabriel"), h.User("Alice")
}

func (h *Harness) AddChannel(name string) *fakediscord.Channel {
	c := h.Discord.AddChannel(h.Guild, name)
	h.Names[c.ID] = name
	return c
}

func (h *Harness) Enter(c *fakediscord.Channel) {
	h.Channel, h.Names[c.ID] = c, c.Name
}

// AnswerOnlyVenues makes each kind of place where the bot can answer and not post.
var AnswerOnlyVenues = map[string]func(s *fakediscord.Server, guild string) *fakediscord.Channel{
	"friends' DM": func(s *fakediscord.Server, _ string) *fakediscord.Channel {
		return s.AddPrivateChannel(fakediscord.FriendsDM, "friends")
	},
	"group DM": func(s *fakediscord.Server, _ string) *fakediscord.Channel {
		return s.AddPrivateChannel(fakediscord.GroupDM, "group")
	},
	"server without the bot": func(s *fakediscord.Server, _ string) *fakediscord.Channel {
		return s.AddChannel(s.AddGuildWithoutBot(false), "elsewhere")
	},
	"commands only": func(s *fakediscord.Server, _ string) *fakediscord.Channel {
		return s.AddChannel(s.AddGuildWithoutBot(true), "commands")
	},
	"private thread": func(s *fakediscord.Server, guild string) *fakediscord.Channel {
		c := s.AddChannel(guild, "thread")
		s.Edit(func() { c.Thread, c.Type = true, fakediscord.PrivateThread })
		return c
	},
	"voice chat": func(s *fakediscord.Server, guild string) *fakediscord.Channel {
		c := s.AddChannel(guild, "voice")
		s.Edit(func() { c.Type = fakediscord.Voice })
		return c
	},
}

const NotInThread = 10007

func ID(text string) (n storage.ID) {
	_ = n.UnmarshalText([]byte(text))
	return n
}
