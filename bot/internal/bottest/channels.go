package bottest

import "liarsbot/bot/internal/fakediscord"

// AddChannel adds a channel to the server in h.Guild. Actions stay in h.Channel until the test changes that field.
func (h *Harness) AddChannel(name string) *fakediscord.Channel {
	c := h.Discord.AddChannel(h.Guild, name)
	h.Names[c.ID] = name
	return c
}

// Enter makes the following actions happen in the given channel, and tells the transcript the channel's name.
func (h *Harness) Enter(c *fakediscord.Channel) {
	h.Channel = c
	h.Names[c.ID] = c.Name
}

// AnswerOnlyVenues has a function that makes each kind of channel in which the bot can answer an interaction,
// but cannot post by itself.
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
