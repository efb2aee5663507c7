package fakediscord

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
)

// Channel types, besides a server's text channel and public thread.
const (
	FriendsDM     = 1
	Voice         = 2
	GroupDM       = 3
	PrivateThread = 12
)

// Where a command is used, and how an application is installed.
const (
	inServer, inBotDM, inOtherDM = 0, 1, 2
	toServer, toUser             = 0, 1
)

const (
	connect       = 1 << 20
	manageThreads = 1 << 34
	externalApps  = 1 << 50

	mayWithoutBot = 180224
	mayInBotDM    = 442368
	maxFollowUps  = 5 // where only a user has installed the application
)

// AddPrivateChannel makes a FriendsDM or a GroupDM, which the bot is not in.
func (s *Server) AddPrivateChannel(kind int, name string) *Channel {
	defer s.lock()()
	c := &Channel{ID: s.newID(), Name: name, Type: kind}
	s.channels[c.ID] = c
	return c
}

// AddGuildWithoutBot returns a new server's id. It may have installed the commands alone.
func (s *Server) AddGuildWithoutBot(commandsOnly bool) string {
	defer s.lock()()
	id := s.newID()
	s.commandsOnly[id] = commandsOnly
	return id
}

func (c *Channel) context() int {
	switch {
	case c.recipient != nil:
		return inBotDM
	case c.Guild == "":
		return inOtherDM
	}
	return inServer
}

// isInstalled reports whether the application is there without any user's install.
func (s *Server) isInstalled(c *Channel) bool {
	return c.recipient != nil || s.guilds[c.Guild] || s.commandsOnly[c.Guild]
}

func (s *Server) offers(command *Command, u *User, c *Channel) bool {
	if c.Guild != "" && u.may()&command.Needs != command.Needs && !c.Overridden {
		return false
	}
	if command.Contexts == nil { // one server's own
		return s.isInstalled(c)
	}
	return slices.Contains(command.Contexts, c.context()) &&
		(s.isInstalled(c) && slices.Contains(command.Installs, toServer) || u.Installed && slices.Contains(command.Installs, toUser))
}

func (s *Server) checkInstalls(c Command, guild string) *Refusal {
	switch forUsers := slices.Contains(c.Installs, toUser); {
	case guild != "" && (c.Installs != nil || c.Contexts != nil):
		return badBody("a server's command has no contexts or integration types")
	case forUsers && s.opts.ServersOnly:
		return badBody("the application does not allow user installs")
	case !forUsers && slices.Contains(c.Contexts, inOtherDM):
		return badBody("context 2 needs integration type 1")
	}
	return nil
}

func (u *User) may() int64 {
	may := int64(View | Send | SendInThreads | connect | externalApps)
	if u.Muted {
		may = View
	}
	if u.Moderator {
		may |= Manage
	}
	if u.Manager {
		may |= ManageServer
	}
	if u.NoExternalApps {
		may &^= externalApps
	}
	return may
}

// locate adds to an interaction who made it, where, and by whose install.
func (s *Server) locate(event object, in *Interaction) {
	u, c, owners := in.user, in.channel, object{}
	botMay := c.BotMay
	switch {
	case c.recipient != nil:
		botMay = mayInBotDM
	case !s.guilds[c.Guild]:
		botMay = mayWithoutBot
	}
	if s.isInstalled(c) {
		owners["0"] = cmp.Or(c.Guild, "0")
	}
	if in.installer != "" {
		owners["1"] = in.installer
	}
	kind := c.Type
	if c.Thread {
		kind = cmp.Or(kind, 11)
	} else if c.recipient != nil {
		kind = FriendsDM
	}
	if c.Guild == "" {
		event["user"] = object{"id": u.ID, "username": u.Handle, "global_name": u.Name}
	} else {
		event["guild_id"], event["member"] = c.Guild, object{"user": u.wire(), "nick": u.Name, "permissions": strconv.FormatInt(u.may(), 10)}
		in.forcedPrivate = !s.isInstalled(c) && (u.Muted || u.NoExternalApps || c.Slowmode)
	}
	event["channel_id"], event["channel"] = c.ID, object{"id": c.ID, "type": kind, "name": c.Name}
	event["context"], event["authorizing_integration_owners"] = c.context(), owners
	event["app_permissions"], event["locale"] = strconv.FormatInt(botMay, 10), cmp.Or(u.Locale, "en-GB")
}

// reaches reports whether the bot's own token has any access to a channel.
func (s *Server) reaches(c *Channel) bool {
	switch {
	case c.recipient != nil:
		return true
	case c.Type == Voice && c.BotMay&connect == 0, c.Type == PrivateThread && !c.Joined && c.BotMay&manageThreads == 0:
		return false
	}
	return c.BotMay&View != 0 && s.guilds[c.Guild]
}

func (s *Server) getThreadMember(r request) (any, *Refusal) {
	if c := s.channels[r.PathValue("channel_id")]; c == nil || !c.Joined || r.PathValue("user_id") != BotID {
		return nil, refuse(http.StatusNotFound, 10007, "Unknown Member")
	}
	return object{"user_id": BotID}, nil
}

func (s *Server) getApplication(request) (any, *Refusal) {
	types := object{"0": object{}}
	if !s.opts.ServersOnly {
		types["1"] = object{}
	}
	return object{"id": BotID, "integration_types_config": types}, nil
}
