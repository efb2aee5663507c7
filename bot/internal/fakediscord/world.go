package fakediscord

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// Permission bits.
const (
	ManageServer  = 1 << 5
	View          = 1 << 10
	Send          = 1 << 11
	Manage        = 1 << 13
	Attach        = 1 << 15
	SendInThreads = 1 << 38
)

// User is a person. Change one only inside Edit.
type User struct {
	ID, Name, Handle string
	Moderator        bool // they have Manage Messages
	Manager          bool // they have Manage Server
	Left             bool // every server, so that only their id finds them
	ClosedDMs        bool
	Muted            bool // they may not send messages
	Bot              bool
	Locale           string // by default en-GB
	Installed        bool   // they have added the application to their account
	NoExternalApps   bool   // in any server
}

// Channel is a server's channel or thread, or a DM. Change one only inside Edit.
type Channel struct {
	ID, Guild, Name          string
	Thread, Archived, Locked bool
	BotMay                   int64
	Type                     int
	Joined                   bool // the bot is a member of this PrivateThread
	Overridden               bool // the server offers every command here, whatever permissions it asks for
	Slowmode                 bool // which hides the replies of an application that is not installed there

	recipient *User // of a DM
	messages  []*Message
	sent      int
	changed   signal
}

// Message is a copy of a message as it stands.
type Message struct {
	ID           string      `json:"id"`
	Channel      string      `json:"channel"`
	Author       string      `json:"author"`
	Content      string      `json:"content"`
	Components   []Component `json:"components"`
	Files        []File      `json:"files"`
	Pings        []string    `json:"pings"`
	Only         string      `json:"only"` // the one user who sees it, if it is ephemeral or a DM
	DM           bool        `json:"dm"`
	Command      string      `json:"command"` // "Ana used /liarscard start"
	FirstControl string      `json:"-"`       // the id of one that it was posted with
	Ephemeral    bool        `json:"-"`
	Silent       bool        `json:"-"`
	Unfurls      bool        `json:"-"`
	Edits        int         `json:"edits"`
	At           time.Time   `json:"-"`
	Order        int         `json:"-"` // among all messages

	nonce, token, installer string
}

// File is an attachment.
type File struct {
	Name   string `json:"name"`
	Alt    string `json:"alt"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Data   []byte `json:"-"`

	id string
}

// Controls lists a message's buttons and menus.
func (m Message) Controls() []Component {
	var all []Component
	for _, row := range m.Components {
		all = append(all, row.Components...)
	}
	return all
}

// Edit runs change while nothing else happens.
func (s *Server) Edit(change func()) {
	defer s.lock()()
	change()
}

// AddUser makes a member of every server.
func (s *Server) AddUser(name string) *User {
	defer s.lock()()
	u := &User{ID: s.newID(), Name: name, Handle: "user" + offset("0", len(s.users)+1)}
	dm := &Channel{ID: offset(u.ID, 1), recipient: u}
	s.users, s.channels[dm.ID] = append(s.users, u), dm
	return u
}

// DM is the bot's DM channel with a user.
func (s *Server) DM(u *User) *Channel {
	defer s.lock()()
	return s.channels[offset(u.ID, 1)]
}

// AddGuild returns a new server's id.
func (s *Server) AddGuild() string {
	defer s.lock()()
	id := s.newID()
	s.guilds[id] = true
	s.dispatch(id, "GUILD_CREATE", object{"id": id})
	return id
}

// AddChannel makes a channel in which the bot has what it asks for.
func (s *Server) AddChannel(guild, name string) *Channel {
	defer s.lock()()
	c := &Channel{ID: s.newID(), Guild: guild, Name: name, BotMay: View | Send | Attach | SendInThreads}
	s.channels[c.ID] = c
	return c
}

// DeleteChannel removes a channel. The bot hears of it if it is connected and tell is set.
func (s *Server) DeleteChannel(c *Channel, tell bool) {
	defer s.lock()()
	delete(s.channels, c.ID)
	if tell {
		s.dispatch(c.Guild, "CHANNEL_DELETE", object{"id": c.ID, "guild_id": c.Guild, "type": 0})
	}
}

// DeleteMessage removes a message.
func (s *Server) DeleteMessage(m Message) {
	defer s.lock()()
	c := s.channels[m.Channel]
	c.messages = slices.DeleteFunc(c.messages, func(old *Message) bool { return old.ID == m.ID })
}

// Say posts plain chat, which the bot never hears.
func (s *Server) Say(u *User, c *Channel, text string) error {
	defer s.lock()()
	if strings.TrimSpace(text) == "" || length(text) > maxContent {
		return errorf("A message is 1 to %d characters.", maxContent)
	}
	s.add(c, &Message{Author: u.ID, Content: text})
	return nil
}

func (s *Server) add(c *Channel, m *Message) *Message {
	if controls := m.Controls(); len(controls) > 0 {
		m.FirstControl = controls[0].ID
	}
	c.sent++
	s.order++
	m.ID, m.Channel, m.Order, m.At = offset(c.ID, c.sent), c.ID, s.order, s.opts.Now()
	if c.recipient != nil {
		m.Only, m.DM = c.recipient.ID, true
	}
	c.messages, c.Archived = append(c.messages, m), false
	s.touch(c)
	return m
}

func (s *Server) touch(c *Channel) {
	c.changed.raise()
	s.changed.raise()
}

// message looks from the newest, where it usually is.
func (c *Channel) message(id string) *Message {
	for _, m := range slices.Backward(c.messages) {
		if m.ID == id {
			return m
		}
	}
	return nil
}

// Seen lists all that a user can see, oldest first. A nil user sees everything.
// The channel is closed at the next change.
func (s *Server) Seen(u *User) ([]Message, <-chan struct{}) {
	defer s.lock()()
	var seen []Message
	for _, c := range s.channels {
		for _, m := range c.messages {
			if u == nil || m.Only == "" || m.Only == u.ID {
				seen = append(seen, *m)
			}
		}
	}
	slices.SortFunc(seen, func(a, b Message) int { return cmp.Compare(a.Order, b.Order) })
	return seen, s.changed.wait()
}

// Newest returns a channel's newest message that passes a test, if any. The Go
// channel is closed when the Discord one next changes.
func (s *Server) Newest(c *Channel, test func(Message) bool) (Message, bool, <-chan struct{}) {
	defer s.lock()()
	for _, m := range slices.Backward(c.messages) {
		if test(*m) {
			return *m, true, c.changed.wait()
		}
	}
	return Message{}, false, c.changed.wait()
}
