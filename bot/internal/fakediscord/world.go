package fakediscord

import (
	"slices"
	"strconv"
)

// These are the bits with which Discord writes permissions.
const (
	ManageServer    = 1 << 5
	View            = 1 << 10
	Send            = 1 << 11
	ManageMessages  = 1 << 13
	Attach          = 1 << 15
	connectToVoice  = 1 << 20
	manageThreads   = 1 << 34
	CreateThreads   = 1 << 35
	SendInThreads   = 1 << 38
	useExternalApps = 1 << 50
)

// These are Discord's numbers for the types of channel.
const (
	textChannel   = 0
	FriendsDM     = 1
	Voice         = 2
	GroupDM       = 3
	publicThread  = 11
	PrivateThread = 12
)

// User is a person on Discord. Change a User's fields only inside Server.Edit.
type User struct {
	ID string
	// Name is the name that Discord shows for the user, and Handle is the user's unique username.
	Name, Handle string
	// Moderator gives the user the Manage Messages permission in every guild.
	Moderator bool
	// Manager gives the user the Manage Server permission in every guild.
	Manager bool
	// Left says that the user has left every guild, so a command can name the user only by id, and the bot's DM
	// works only by the user's own install.
	Left bool
	// ClosedDMs makes the stand-in refuse the bot's direct messages to the user.
	ClosedDMs bool
	// Muted takes away the user's permission to send messages in every guild.
	Muted bool
	Bot   bool
	// Locale is the language of the user's client. The default is en-GB.
	Locale string
	// Installed says that the user has added the application to their own account.
	Installed bool
	// NoExternalApps takes away the user's Use External Apps permission in every guild.
	NoExternalApps bool
}

// permissions returns what the user may do in any guild.
func (u *User) permissions() int64 {
	may := int64(View | Send | SendInThreads | connectToVoice | useExternalApps)
	if u.Muted {
		may = View
	}
	if u.Moderator {
		may |= ManageMessages
	}
	if u.Manager {
		may |= ManageServer
	}
	if u.NoExternalApps {
		may &^= useExternalApps
	}
	return may
}

func (u *User) wire() object {
	return object{"id": u.ID, "username": u.Handle, "bot": u.Bot}
}

// Channel is a guild's channel or thread, or a DM. Change a Channel's fields only inside Server.Edit.
type Channel struct {
	// Guild is empty for any kind of DM.
	ID, Guild, Name          string
	Thread, Archived, Locked bool
	// Parent is the id of the channel in which the bot made this thread, and is empty for any other channel.
	Parent string
	// BotMay holds the bot's permission bits in the channel. A thread with a Parent has its parent's bits instead.
	BotMay int64
	// Type is FriendsDM, Voice, GroupDM or PrivateThread, or zero for a text channel or a public thread.
	Type int
	// Joined says that the bot is a member of this thread.
	Joined bool
	// Overridden says that the guild offers every command here to everyone, whatever permissions the command needs.
	Overridden bool
	// Slowmode makes every answer private, if the application is not installed in the channel's guild.
	Slowmode bool

	// recipient is the user at the other end of a DM with the bot, and is nil for any other channel.
	recipient *User
	messages  []*Message
	// messagesPosted counts deleted messages too, so that no message id is used twice.
	messagesPosted int
	// messageIDBase is the id from which the channel's messages are numbered, if that is not the channel's own id.
	messageIDBase string
	// changed is raised whenever the channel or one of its messages changes.
	changed signal

	parent  *Channel
	threads []*Channel
	// threadsMade and oldEdits count the calls that are under the channel's hidden rate limits.
	threadsMade, oldEdits bucket
}

func (c *Channel) isBotDM() bool {
	return c.recipient != nil
}

// AddUser makes a new user, who is a member of every guild.
func (s *Server) AddUser(name string) *User {
	s.mu.Lock()
	defer s.mu.Unlock()

	return s.addUser(s.newID(), name)
}

// AddUserWithID is like AddUser, for someone whose id is already in the bot's files.
func (s *Server) AddUserWithID(id, name string) *User {
	s.mu.Lock()
	defer s.mu.Unlock()

	return s.addUser(id, name)
}

func (s *Server) addUser(id, name string) *User {
	u := &User{ID: id, Name: name, Handle: "user" + strconv.Itoa(len(s.users)+1)}
	s.users = append(s.users, u)

	dm := &Channel{ID: dmChannelID(u.ID), recipient: u}
	s.channels[dm.ID] = dm
	return u
}

// DM returns the channel in which the bot sends direct messages to a user.
func (s *Server) DM(u *User) *Channel {
	s.mu.Lock()
	defer s.mu.Unlock()

	return s.channels[dmChannelID(u.ID)]
}

// AddGuild makes a guild that has the bot as a member, and returns the guild's id.
func (s *Server) AddGuild() string {
	s.mu.Lock()
	defer s.mu.Unlock()

	guild := s.newID()
	s.addBot(guild)
	return guild
}

// AddGuildWithoutBot makes a guild that the bot is not a member of, and returns the guild's id. If commandsOnly is set,
// the guild has installed the application's commands all the same.
func (s *Server) AddGuildWithoutBot(commandsOnly bool) string {
	s.mu.Lock()
	defer s.mu.Unlock()

	guild := s.newID()
	s.commandsOnly[guild] = commandsOnly
	return guild
}

// InviteBot adds the bot to a guild, and tells the bot so.
func (s *Server) InviteBot(guild string) {
	s.mu.Lock()
	defer s.mu.Unlock()

	s.addBot(guild)
}

func (s *Server) addBot(guild string) {
	s.hasBot[guild] = true
	s.dispatch(guild, "GUILD_CREATE", object{"id": guild})
}

// RemoveBot takes the bot out of a guild. The bot hears of its removal only if it has a gateway session.
func (s *Server) RemoveBot(guild string) {
	s.mu.Lock()
	defer s.mu.Unlock()

	s.hasBot[guild] = false
	s.dispatch(guild, "GUILD_DELETE", object{"id": guild})
}

// AddChannel makes a text channel in a guild. The bot has there all the permissions that its invite link asks for.
func (s *Server) AddChannel(guild, name string) *Channel {
	s.mu.Lock()
	defer s.mu.Unlock()

	c := &Channel{ID: s.newID(), Guild: guild, Name: name, BotMay: View | Send | Attach | CreateThreads | SendInThreads}
	s.channels[c.ID] = c
	return c
}

// AddPrivateChannel makes a DM between people, which the bot is not in. The kind is FriendsDM or GroupDM.
func (s *Server) AddPrivateChannel(kind int, name string) *Channel {
	s.mu.Lock()
	defer s.mu.Unlock()

	c := &Channel{ID: s.newID(), Name: name, Type: kind}
	s.channels[c.ID] = c
	return c
}

// FindChannel returns the channel or the thread with the given id, or nil if there is none.
func (s *Server) FindChannel(id string) *Channel {
	s.mu.Lock()
	defer s.mu.Unlock()

	return s.channels[id]
}

// DeleteChannel removes a thread, or a channel with all its threads. The bot hears of the deletion only if tell is set
// and the bot has a gateway session. It hears nothing of the threads that go with a channel.
func (s *Server) DeleteChannel(c *Channel, tell bool) {
	s.mu.Lock()
	defer s.mu.Unlock()

	delete(s.channels, c.ID)
	for _, thread := range c.threads {
		delete(s.channels, thread.ID)
	}
	c.threads = nil
	if c.parent != nil {
		c.parent.threads = slices.DeleteFunc(c.parent.threads, func(other *Channel) bool { return other == c })
	}
	s.announceChange(c)

	if !tell {
		return
	}
	event := object{"id": c.ID, "guild_id": c.Guild, "type": c.wireType()}
	if c.Thread {
		event["parent_id"] = c.Parent
		s.dispatch(c.Guild, "THREAD_DELETE", event)
		return
	}
	s.dispatch(c.Guild, "CHANNEL_DELETE", event)
}
