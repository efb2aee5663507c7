package fakediscord

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// Message is a message in a channel. The Server hands out copies, which later edits do not change. The JSON names are
// those that the demo's page reads.
type Message struct {
	ID         string      `json:"id"`
	Channel    string      `json:"channel"`
	Author     string      `json:"author"`
	Content    string      `json:"content"`
	Components []Component `json:"components"`
	Files      []File      `json:"files"`
	// Pings lists the ids of the users whom the message notified, and may also hold the word "everyone".
	Pings []string `json:"pings"`
	// Only is the id of the one user who can see an ephemeral message or a DM from the bot. Only is otherwise empty.
	Only string `json:"only"`
	// DM says that the message is in a DM between a user and the bot.
	DM bool `json:"dm"`
	// Command is the command that the message answers, such as "/liarscard start", and CommandUser is the id of the
	// user who sent that command. Discord shows both in a line above the message.
	Command     string `json:"command"`
	CommandUser string `json:"commandUser"`
	// RepliesTo is the id of the message that Discord quotes in a line above this one. The answer to a click replies to
	// the clicked message, and a follow-up replies to the first answer.
	RepliesTo string `json:"repliesTo"`
	// FirstControl is the id of the first button or menu that the message was posted with, even after an edit.
	FirstControl string `json:"-"`
	Ephemeral    bool   `json:"-"`
	// Silent says that the message made no sound and no push notification.
	Silent bool `json:"-"`
	// Unfurls says that Discord would show a preview below any link in the message.
	Unfurls bool      `json:"-"`
	Edits   int       `json:"edits"`
	At      time.Time `json:"-"`
	// Order is the message's place among the messages of all channels.
	Order int `json:"-"`
	// ClearedAfter is the Order of the newest message at the moment when an edit took this message's controls away.
	// It is 0 if no edit has.
	ClearedAfter int `json:"-"`
	// editedAfter is the Order of the newest message at the moment of this message's latest edit, or 0.
	editedAfter int

	nonce string
	// token is the token of the interaction that sent the message, if an interaction did.
	token string
	// installer is the id of the user whose install of the application produced the message, if a user's install did.
	installer string
}

// File is a picture that is attached to a message.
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
	var controls []Component
	for _, row := range m.Components {
		controls = append(controls, row.Components...)
	}
	return controls
}

// ChangedSince reports whether the message was posted or edited after the other message was posted.
func (m Message) ChangedSince(other Message) bool {
	return m.Order > other.Order || m.editedAfter >= other.Order
}

func (m *Message) isVisibleTo(u *User) bool {
	return m.Only == "" || m.Only == u.ID
}

// makeEphemeral hides the message from everyone but one user.
func (m *Message) makeEphemeral(u *User) {
	m.Only = u.ID
	m.Ephemeral = true
	m.Pings = nil
}

// wire returns the message as Discord describes it to the bot.
func (m *Message) wire() object {
	attachments := []object{}
	for _, f := range m.Files {
		attachments = append(attachments, object{"id": f.id, "filename": f.Name})
	}
	flags := 0
	if m.Ephemeral {
		flags = flagEphemeral
	}
	return object{
		"id":          m.ID,
		"channel_id":  m.Channel,
		"author":      object{"id": m.Author, "username": "liarsbot", "bot": true},
		"content":     m.Content,
		"components":  m.Components,
		"attachments": attachments,
		"flags":       flags,
	}
}

// Say posts a user's ordinary chat message. The bot is never told of such messages.
func (s *Server) Say(u *User, c *Channel, text string) error {
	s.mu.Lock()
	defer s.mu.Unlock()

	if strings.TrimSpace(text) == "" || length(text) > maxContent {
		return complain("A message is 1 to %d characters.", maxContent)
	}
	if c.isLockedThread() {
		return errLocked
	}
	s.post(c, &Message{Author: u.ID, Content: text})
	return nil
}

// DeleteMessage removes a message from its channel.
func (s *Server) DeleteMessage(m Message) {
	s.mu.Lock()
	defer s.mu.Unlock()

	s.removeMessage(s.channels[m.Channel], m.ID)
}

func (s *Server) removeMessage(c *Channel, id string) {
	c.messages = slices.DeleteFunc(c.messages, func(m *Message) bool { return m.ID == id })
	s.announceChange(c)
}

// Seen lists every message that a user can see, oldest first. A nil user sees all messages. The returned Go channel is
// closed when any message or thread next changes.
func (s *Server) Seen(u *User) ([]Message, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()

	var seen []Message
	for _, c := range s.channels {
		for _, m := range c.messages {
			if u == nil || m.isVisibleTo(u) {
				seen = append(seen, *m)
			}
		}
	}
	slices.SortFunc(seen, func(a, b Message) int { return cmp.Compare(a.Order, b.Order) })
	return seen, s.changed.wait()
}

// Newest returns the newest message in c that passes the test, and whether there is such a message. The returned Go
// channel is closed when c, or a message in c, next changes.
func (s *Server) Newest(c *Channel, test func(Message) bool) (Message, bool, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()

	for _, m := range slices.Backward(c.messages) {
		if test(*m) {
			return *m, true, c.changed.wait()
		}
	}
	return Message{}, false, c.changed.wait()
}

// post gives a new message its id and its time, and adds the message to a channel.
func (s *Server) post(c *Channel, m *Message) {
	c.messagesPosted++
	s.messagesPosted++
	m.ID = addToID(cmp.Or(c.messageIDBase, c.ID), c.messagesPosted)
	m.Channel = c.ID
	m.Order = s.messagesPosted
	m.At = s.opts.Now()
	if controls := m.Controls(); len(controls) > 0 {
		m.FirstControl = controls[0].ID
	}
	if c.isBotDM() {
		m.Only = c.recipient.ID
		m.DM = true
	}

	c.messages = append(c.messages, m)
	// Discord reopens an archived thread when a message is posted there.
	c.Archived = false
	s.announceChange(c)
}

// announceChange wakes the callers of Seen and Newest that are waiting for a change in the channel.
func (s *Server) announceChange(c *Channel) {
	c.changed.raise()
	s.changed.raise()
}

// message returns the channel's message with the given id, or nil. The search starts at the newest message, because the
// message wanted is nearly always a recent one.
func (c *Channel) message(id string) *Message {
	for _, m := range slices.Backward(c.messages) {
		if m.ID == id {
			return m
		}
	}
	return nil
}

// A signal wakes every goroutine that is waiting for a change. The Server's lock guards each signal.
type signal struct {
	next chan struct{}
}

// wait returns a channel that the next raise will close.
func (s *signal) wait() <-chan struct{} {
	if s.next == nil {
		s.next = make(chan struct{})
	}
	return s.next
}

func (s *signal) raise() {
	if s.next != nil {
		close(s.next)
		s.next = nil
	}
}
