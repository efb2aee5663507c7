package fakediscord

import (
	"cmp"
	"slices"
	"strconv"
)

// This file holds the rules that depend on where an interaction is made, and on who has installed the application.

// These are Discord's numbers for the contexts in which a command can be used.
const (
	contextGuild   = 0
	contextBotDM   = 1
	contextOtherDM = 2
)

// These are Discord's numbers for the two ways to install an application.
const (
	installToGuild = 0
	installToUser  = 1
)

// Where the bot is not a member of a guild, Discord tells the bot that it has one of these fixed sets of permissions.
const (
	permissionsWithoutBot = 180224
	permissionsInBotDM    = 442368
)

func (c *Channel) context() int {
	switch {
	case c.isBotDM():
		return contextBotDM
	case c.Guild == "":
		return contextOtherDM
	default:
		return contextGuild
	}
}

// wireType returns the channel's type as Discord reports it. Discord has a single type for every DM between two users,
// even if one of the users is a bot.
func (c *Channel) wireType() int {
	switch {
	case c.Thread:
		return cmp.Or(c.Type, publicThread)
	case c.isBotDM():
		return FriendsDM
	default:
		return c.Type
	}
}

// isInstalledIn reports whether the application works in a channel without the help of any user's own install.
func (s *Server) isInstalledIn(c *Channel) bool {
	if c.isBotDM() {
		return !c.recipient.Left
	}
	return s.hasBot[c.Guild] || s.commandsOnly[c.Guild]
}

// isOffered reports whether a user's client would let the user run a command in a channel.
func (s *Server) isOffered(command *Command, u *User, c *Channel) bool {
	checksPermissions := c.Guild != "" && !c.Overridden
	missingPermissions := command.Needs &^ u.permissions()
	if checksPermissions && missingPermissions != 0 {
		return false
	}

	// A command that was registered for a single guild has no contexts.
	if command.Contexts == nil {
		return s.isInstalledIn(c)
	}
	if !slices.Contains(command.Contexts, c.context()) {
		return false
	}
	byGuildInstall := s.isInstalledIn(c) && slices.Contains(command.Installs, installToGuild)
	byUserInstall := u.Installed && slices.Contains(command.Installs, installToUser)
	return byGuildInstall || byUserInstall
}

// checkInstalls checks the contexts and the installs of a command that is being registered.
func (s *Server) checkInstalls(c Command, guild string) *Refusal {
	namesPlaces := c.Installs != nil || c.Contexts != nil
	forUsers := slices.Contains(c.Installs, installToUser)
	switch {
	case guild != everyGuild && namesPlaces:
		return badBody("a server's command has no contexts or integration types")
	case forUsers && s.opts.ServersOnly:
		return badBody("the application does not allow user installs")
	case !forUsers && slices.Contains(c.Contexts, contextOtherDM):
		return badBody("context 2 needs integration type 1")
	default:
		return nil
	}
}

// getApplication tells the bot in which ways the application can be installed.
func (s *Server) getApplication(request) (any, *Refusal) {
	installs := map[int]object{installToGuild: {}}
	if !s.opts.ServersOnly {
		installs[installToUser] = object{}
	}
	return object{"id": BotID, "integration_types_config": installs}, nil
}

// forcesPrivateAnswers reports whether Discord shows every answer to the user alone. Discord does so when the user
// brings the application into a guild that has not installed it, and the guild limits what that user may post.
func (s *Server) forcesPrivateAnswers(u *User, c *Channel) bool {
	if c.Guild == "" || s.isInstalledIn(c) {
		return false
	}
	return u.Muted || u.NoExternalApps || c.Slowmode
}

// describeVenue adds to an interaction's event who made the interaction, where, and through whose install.
func (s *Server) describeVenue(event object, in *Interaction) {
	u := in.user
	c := in.channel
	event["channel_id"] = c.ID
	event["channel"] = object{"id": c.ID, "type": c.wireType(), "name": c.Name}
	if c.isBotsThread() {
		event["channel"] = c.wireThread()
	}
	event["context"] = c.context()
	event["authorizing_integration_owners"] = s.installOwners(in)
	event["app_permissions"] = strconv.FormatInt(s.botPermissions(c), 10)
	event["locale"] = cmp.Or(u.Locale, "en-GB")

	if c.Guild == "" {
		event["user"] = object{"id": u.ID, "username": u.Handle, "global_name": u.Name}
		return
	}
	event["guild_id"] = c.Guild
	event["member"] = object{"user": u.wire(), "nick": u.Name, "permissions": strconv.FormatInt(u.permissions(), 10)}
}

// installOwners returns, for each kind of install that applies to an interaction, the id of the guild or the user that
// made the install. In the bot's own DM, a user who shares a guild with the bot has an install by the guild "0".
func (s *Server) installOwners(in *Interaction) map[int]string {
	owners := map[int]string{}
	if s.isInstalledIn(in.channel) {
		owners[installToGuild] = cmp.Or(in.channel.Guild, "0")
	}
	if in.installer != "" {
		owners[installToUser] = in.installer
	}
	return owners
}

func (s *Server) botPermissions(c *Channel) int64 {
	switch {
	case c.isBotDM():
		return permissionsInBotDM
	case !s.hasBot[c.Guild]:
		return permissionsWithoutBot
	default:
		return c.botPermissions()
	}
}
