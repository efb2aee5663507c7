package fakediscord

import (
	"encoding/json"
	"slices"
	"time"
)

// This file holds the interactions that users send to the bot. The bot's answers are in answers.go.

// An interactionKind is Discord's number for what a user did.
type interactionKind int

const (
	kindCommand      interactionKind = 2
	kindClick        interactionKind = 3
	kindAutocomplete interactionKind = 4
	kindModalSubmit  interactionKind = 5
)

// Interaction is something that a user has sent to the bot: a command, a click, a half-typed option or a form.
type Interaction struct {
	ID, Token string
	// Answered is closed when the bot gives its first answer.
	Answered chan struct{}
	// Modal is the form that the bot opened as its first answer, or nil if the bot opened no form.
	Modal *Modal

	kind    interactionKind
	user    *User
	channel *Channel
	madeAt  time.Time
	// event is the INTERACTION_CREATE event that was sent to the bot, which Redeliver sends again.
	// It is kept as text, because a benchmark's thousands of nested maps would slow every garbage collection.
	event json.RawMessage
	// command is the name of the command that was run, such as "/liarscard start". It is empty for any other kind.
	command string
	// installer is the id of the user whose install of the application applies to the interaction, if any user's does.
	installer string
	// forcedPrivate says that Discord shows every answer to the user alone, whatever the bot asks for.
	forcedPrivate bool

	answered bool
	// original is the message that "@original" names in a webhook's path. That is the message that was clicked, until
	// the first answer posts a new message.
	original *Message
	// thinking says that the original message is the placeholder of a deferral, which the bot has not filled in yet.
	thinking  bool
	followUps int
	// suggestions is the bot's answer to a half-typed option.
	suggestions []Choice
}

// Run sends the bot a slash command, written as a user would type it. If a Discord client would not send the command,
// Run returns a Complaint.
func (s *Server) Run(u *User, c *Channel, typed string) (*Interaction, error) {
	s.mu.Lock()
	defer s.mu.Unlock()

	line, err := s.parseLine(u, c, typed)
	if err != nil {
		return nil, err
	}
	if !s.isOffered(line.command, u, c) {
		return nil, complain("/%s is not offered to you here.", line.command.Name)
	}
	data, err := s.commandData(line, nil)
	if err != nil {
		return nil, err
	}

	in, err := s.sendInteraction(u, c, kindCommand, data, nil)
	if err != nil {
		return nil, err
	}
	in.command = "/" + line.command.Name + " " + line.subcommand.Name
	return in, nil
}

// Click presses a button, or picks values from a menu. The control only has to be on the given copy of the message, so
// a test can play a user whose client has not yet shown an edit that removed the control.
func (s *Server) Click(u *User, m Message, control string, values ...string) (*Interaction, error) {
	s.mu.Lock()
	defer s.mu.Unlock()

	c := s.channels[m.Channel]
	messageExists := c != nil && c.message(m.ID) != nil
	used, controlExists := m.enabledControl(control)
	if !messageExists || !controlExists || !m.isVisibleTo(u) {
		return nil, complain("That control is not there to be used.")
	}

	data := object{"custom_id": control, "component_type": used.Type}
	if used.Type == Menu {
		if !used.allowsPicks(values) {
			return nil, complain("The menu does not offer that.")
		}
		data["values"] = values
	}
	return s.sendInteraction(u, c, kindClick, data, c.message(m.ID))
}

// enabledControl finds the button or menu with the given id. A link button has no id, and so is never found.
func (m Message) enabledControl(id string) (Component, bool) {
	for _, control := range m.Controls() {
		if id != "" && control.ID == id && !control.Disabled {
			return control, true
		}
	}
	return Component{}, false
}

// allowsPicks reports whether the values are distinct entries of the menu, and are as many as the menu asks for.
func (c Component) allowsPicks(values []string) bool {
	matched := 0
	for _, item := range c.Options {
		if slices.Contains(values, item.Value) {
			matched++
		}
	}
	return matched == len(values) && matched >= c.fewestPicks() && matched <= c.mostPicks()
}

// sendInteraction makes an interaction and sends it over the gateway. The clicked message is nil for a command.
func (s *Server) sendInteraction(
	u *User, c *Channel, kind interactionKind, data object, clicked *Message,
) (*Interaction, error) {
	if c.Archived || s.channels[c.ID] == nil {
		return nil, complain("This channel is archived or gone.")
	}
	if c.isLockedThread() {
		return nil, errLocked
	}

	id := s.newTimedID()
	in := &Interaction{
		ID:            id,
		Token:         "interaction-secret-" + id,
		Answered:      make(chan struct{}),
		kind:          kind,
		user:          u,
		channel:       c,
		madeAt:        s.opts.Now(),
		installer:     installerFor(u, clicked),
		forcedPrivate: s.forcesPrivateAnswers(u, c),
		original:      clicked,
	}
	if in.installer == "" && !s.isInstalledIn(c) {
		return nil, ErrOffline
	}

	event := object{"id": in.ID, "application_id": BotID, "type": kind, "token": in.Token, "version": 1, "data": data}
	s.describeVenue(event, in)
	if clicked != nil {
		event["message"] = clicked.wire()
	}
	in.event = marshal(event)

	delivered := s.dispatch(c.Guild, "INTERACTION_CREATE", in.event)
	if !delivered {
		return nil, ErrOffline
	}
	s.interactions[in.Token] = in
	return in, nil
}

// installerFor returns the id of the user whose install carries an interaction, or "" if no user's install does. A user
// who has not installed the application can still click on a message that another user's install produced.
func installerFor(u *User, clicked *Message) string {
	switch {
	case u.Installed:
		return u.ID
	case clicked != nil:
		return clicked.installer
	default:
		return ""
	}
}
