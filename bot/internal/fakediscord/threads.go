package fakediscord

import (
	"net/http"
	"slices"
	"strings"
)

// This file holds the threads that the bot makes, and what can become of them.

const maxThreadName = 100

// archiveMinutes lists the values that Discord accepts for how long an idle thread stays in the list of channels.
var archiveMinutes = []int{60, 1440, 4320, 10080}

type threadBody struct {
	Name           string `json:"name"`
	ArchiveMinutes *int   `json:"auto_archive_duration"`
}

// createThread makes a public thread from a message. The thread takes the message's id, so a message can have only one.
func (s *Server) createThread(r request) (any, *Refusal) {
	parent, refusal := s.requestedChannel(r)
	if refusal != nil {
		return nil, refusal
	}
	if refusal := s.checkThreadLimit(parent); refusal != nil {
		return nil, refusal
	}
	if parent.wireType() != textChannel {
		return nil, refuse(http.StatusBadRequest, codeWrongChannelType, "Cannot execute action on this channel type")
	}
	if !parent.botMay(CreateThreads) {
		return nil, missingPermissions()
	}

	body, refusal := decode[threadBody](r.body)
	if refusal != nil {
		return nil, refusal
	}
	if refusal := s.checkThreadBody(body); refusal != nil {
		return nil, refusal
	}

	m := parent.message(r.PathValue("message_id"))
	if m == nil || m.Ephemeral {
		return nil, unknownMessage()
	}
	if s.channels[m.ID] != nil {
		return nil, refuse(http.StatusBadRequest, codeThreadExists, "This message already has a thread")
	}

	parent.threadsMade.count(s.opts.Now(), threadWindow)
	thread := s.addThread(parent, m.ID, body.Name)
	s.dispatch(thread.Guild, "THREAD_CREATE", thread.wireThread())
	return created(thread.wireThread()), nil
}

func (s *Server) checkThreadBody(body threadBody) *Refusal {
	if !isFilled(strings.TrimSpace(body.Name), maxThreadName) {
		return badBody("a thread's name is 1 to %d characters", maxThreadName)
	}
	if body.ArchiveMinutes != nil && !slices.Contains(archiveMinutes, *body.ArchiveMinutes) {
		return badBody("auto_archive_duration is one of %v", archiveMinutes)
	}
	for _, word := range s.filteredWords {
		if strings.Contains(body.Name, word) {
			return refuse(http.StatusBadRequest, codeTitleBlocked, "Title was blocked by automatic moderation")
		}
	}
	return nil
}

func (s *Server) addThread(parent *Channel, id, name string) *Channel {
	thread := &Channel{
		ID:         id,
		Guild:      parent.Guild,
		Name:       name,
		Thread:     true,
		Parent:     parent.ID,
		Joined:     true,
		Overridden: parent.Overridden,
		parent:     parent,
		// The ids just above the thread's own belong to the parent's next messages.
		messageIDBase: s.newID(),
	}
	s.channels[id] = thread
	parent.threads = append(parent.threads, thread)
	s.announceChange(parent)
	return thread
}

// archiveThread is the only edit of a channel that the stand-in serves, because the bot makes no other.
func (s *Server) archiveThread(r request) (any, *Refusal) {
	c, refusal := s.requestedChannel(r)
	if refusal != nil {
		return nil, refusal
	}

	type archiveBody struct {
		Archived bool `json:"archived"`
	}
	body, refusal := decode[archiveBody](r.body)
	if refusal != nil {
		return nil, refusal
	}
	if !body.Archived {
		return nil, badBody("the only edit of a channel is to archive a thread")
	}
	if !c.isBotsThread() {
		return nil, missingPermissions()
	}
	if refusal := c.checkOpenToEdits(); refusal != nil {
		return nil, refusal
	}

	c.Archived = true
	s.announceChange(c)
	s.dispatch(c.Guild, "THREAD_UPDATE", c.wireThread())
	return c.wireThread(), nil
}

// isBotsThread reports whether the bot made the thread. A thread that a test sets up by hand has no parent.
func (c *Channel) isBotsThread() bool {
	return c.parent != nil
}

// isLockedThread reports whether the channel is closed to everything. A test may also lock a channel that is not a
// thread, which refuses only the bot's posts and follow-ups.
func (c *Channel) isLockedThread() bool {
	return c.Thread && c.Locked
}

// checkOpenToEdits refuses a change to a locked or an archived thread, or to any message in such a thread.
func (c *Channel) checkOpenToEdits() *Refusal {
	if c.isLockedThread() {
		return threadLocked()
	}
	if c.Archived {
		return refuse(http.StatusBadRequest, codeThreadArchived, "Thread is archived")
	}
	return nil
}

func threadLocked() *Refusal {
	return refuse(http.StatusForbidden, codeThreadLocked, "Thread is locked")
}

// wireThread returns the thread as Discord describes it to the bot.
func (c *Channel) wireThread() object {
	return object{
		"id":              c.ID,
		"guild_id":        c.Guild,
		"parent_id":       c.Parent,
		"type":            c.wireType(),
		"name":            c.Name,
		"thread_metadata": object{"archived": c.Archived, "locked": c.Locked},
	}
}

// Threads lists the threads that the bot has made in a channel, oldest first. It leaves out deleted threads.
func (s *Server) Threads(parent *Channel) []*Channel {
	s.mu.Lock()
	defer s.mu.Unlock()

	return slices.Clone(parent.threads)
}

// LockThread locks a thread, as a moderator would. The bot hears of the lock only if tell is set and the bot has a
// gateway session.
func (s *Server) LockThread(c *Channel, tell bool) {
	s.mu.Lock()
	defer s.mu.Unlock()

	c.Locked = true
	s.announceChange(c)
	if tell {
		s.dispatch(c.Guild, "THREAD_UPDATE", c.wireThread())
	}
}
