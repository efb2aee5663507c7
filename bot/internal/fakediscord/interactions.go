package fakediscord

import (
	"encoding/json"
	"net/http"
	"slices"
	"time"
)

// Interaction types.
const (
	slash        = 2
	click        = 3
	autocomplete = 4
	submit       = 5
)

const (
	answerWithin = 3 * time.Second
	tokenLife    = 15 * time.Minute
)

// ErrOffline is the fate of an interaction when no gateway session covers its server.
const ErrOffline Complaint = "The application did not respond."

// Interaction is a command or click on its way to the bot.
type Interaction struct {
	ID, Token string
	Answered  chan struct{} // closed by the first response
	Modal     *Modal        // if that was one

	kind     int
	user     *User
	channel  *Channel
	command  string
	at       time.Time
	answered bool
	original *Message // that @original means
	thinking bool     // original is a placeholder
	event    object
	choices  []Choice

	installer     string // the user whose install it came by, if any
	forcedPrivate bool
	followUps     int
}

// Run sends a slash command, if it is one that was registered.
func (s *Server) Run(u *User, c *Channel, typed string) (*Interaction, error) {
	defer s.lock()()
	l, err := s.parse(c.Guild, typed)
	if err != nil {
		return nil, err
	}
	if !s.offers(l.command, u, c) {
		return nil, errorf("/%s is not offered to you here.", l.command.Name)
	}
	data, err := s.data(l, nil)
	if err != nil {
		return nil, err
	}
	in, err := s.interact(u, c, slash, data, nil)
	if err == nil {
		in.command = u.Name + " used /" + l.command.Name + " " + l.sub.Name
	}
	return in, err
}

// Click uses a control on a message as the user last saw it, which may be
// before an edit took the control away.
func (s *Server) Click(u *User, m Message, control string, values ...string) (*Interaction, error) {
	defer s.lock()()
	c := s.channels[m.Channel]
	i := slices.IndexFunc(m.Controls(), func(c Component) bool { return c.ID == control && c.ID != "" && !c.Disabled })
	if c == nil || c.message(m.ID) == nil || i < 0 || m.Only != "" && m.Only != u.ID {
		return nil, errorf("That control is not there to be used.")
	}
	used := m.Controls()[i]
	data := object{"custom_id": control, "component_type": used.Type}
	if used.Type == Menu {
		taken := slices.DeleteFunc(slices.Clone(used.Options), func(o MenuItem) bool { return !slices.Contains(values, o.Value) })
		if len(taken) != len(values) || len(values) < max(used.MinValues, 1) || len(values) > max(used.MaxValues, 1) {
			return nil, errorf("The menu does not offer that.")
		}
		data["values"] = values
	}
	return s.interact(u, c, click, data, c.message(m.ID))
}

func (u *User) wire() object { return object{"id": u.ID, "username": u.Handle, "bot": u.Bot} }

func (s *Server) interact(u *User, c *Channel, kind int, data object, on *Message) (*Interaction, error) {
	if c.Archived || s.channels[c.ID] == nil {
		return nil, errorf("This channel is archived or gone.")
	}
	in := &Interaction{ID: s.newTimedID(), Answered: make(chan struct{}), kind: kind, user: u, channel: c, at: s.opts.Now(), original: on}
	in.Token = "interaction-secret-" + in.ID
	if u.Installed {
		in.installer = u.ID
	} else if on != nil {
		in.installer = on.installer
	}
	if in.installer == "" && !s.isInstalled(c) {
		return nil, ErrOffline
	}
	event := object{"id": in.ID, "application_id": BotID, "type": kind, "token": in.Token, "version": 1, "data": data}
	if s.locate(event, in); on != nil {
		event["message"] = on.wire()
	}
	if !s.dispatch(c.Guild, "INTERACTION_CREATE", event) {
		return nil, ErrOffline
	}
	in.event, s.interactions[in.Token] = event, in
	return in, nil
}

func (s *Server) callback(r request) (any, *Refusal) {
	in := s.interactions[r.PathValue("interaction_token")]
	switch {
	case in != nil && in.answered:
		return nil, refuse(http.StatusBadRequest, 40060, "Interaction has already been acknowledged.")
	case in == nil || in.ID != r.PathValue("interaction_id") || s.opts.Now().Sub(in.at) > answerWithin:
		return nil, refuse(http.StatusNotFound, 10062, "Unknown interaction")
	}
	body, refusal := decode[struct {
		Type int             `json:"type"`
		Data json.RawMessage `json:"data"`
	}](r.body)
	if refusal == nil {
		refusal = s.respond(in, body.Type, body.Data, r.uploads)
	}
	if refusal != nil {
		return nil, refusal
	}
	in.answered = true
	close(in.Answered)
	if r.URL.Query().Get("with_response") != "true" || in.original == nil {
		return nil, nil
	}
	return object{"interaction": object{"id": in.ID}, "resource": object{"type": body.Type, "message": in.original.wire()}}, nil
}

func (s *Server) respond(in *Interaction, kind int, data []byte, uploads []File) (refusal *Refusal) {
	switch {
	case kind == 4 && in.kind != autocomplete:
		var m *Message
		if m, refusal = s.speak(in, data, uploads); refusal == nil {
			in.original, m.Command = m, in.command
		}
	case kind == 5 && in.kind != autocomplete:
		var body struct {
			Flags int `json:"flags"`
		}
		_ = json.Unmarshal(data, &body)
		m := &Message{Author: BotID, Content: "liarsbot is thinking…", Command: in.command}
		if m.installer = in.installer; body.Flags&ephemeral != 0 || in.forcedPrivate {
			m.Only, m.Ephemeral = in.user.ID, true
		}
		in.original, in.thinking = s.add(in.channel, m), true
	case kind == 9 && (in.kind == slash || in.kind == click):
		return in.openModal(data)
	case kind == 6 && in.original != nil:
	case kind == 7 && in.original != nil:
		_, refusal = s.edit(in.channel, in.original, data, uploads)
	case kind == 8 && in.kind == autocomplete:
		var body struct {
			Choices []Choice `json:"choices"`
		}
		if json.Unmarshal(data, &body) != nil || body.Choices == nil || !validChoices(body.Choices) {
			return badBody("choices are a list of up to 25")
		}
		in.choices = body.Choices
	default:
		return badBody("response %d does not suit interaction %d", kind, in.kind)
	}
	return refusal
}

// speak posts a message of the interaction's.
func (s *Server) speak(in *Interaction, data []byte, uploads []File) (*Message, *Refusal) {
	m := &Message{Author: BotID, token: in.Token, installer: in.installer}
	body, refusal := s.apply(m, in.channel, data, uploads)
	switch {
	case refusal != nil:
		return nil, refusal
	case body.Nonce != "":
		return nil, badBody("only a channel message takes a nonce")
	case s.channels[in.channel.ID] == nil:
		return nil, refuse(http.StatusNotFound, 10003, "Unknown Channel")
	case body.Flags&ephemeral != 0 || in.forcedPrivate:
		m.Only, m.Ephemeral, m.Pings = in.user.ID, true, nil
	}
	return s.add(in.channel, m), nil
}

func (s *Server) webhook(r request) (*Interaction, *Refusal) {
	switch in := s.interactions[r.PathValue("webhook_token")]; {
	case in == nil || !in.answered || r.PathValue("webhook_id") != BotID:
		return nil, refuse(http.StatusNotFound, 10015, "Unknown Webhook")
	case s.opts.Now().Sub(in.at) > tokenLife:
		return nil, refuse(http.StatusUnauthorized, 50027, "Invalid Webhook Token")
	default:
		return in, nil
	}
}

func (s *Server) followUp(r request) (any, *Refusal) {
	in, refusal := s.webhook(r)
	if refusal != nil {
		return nil, refusal
	}
	if in.thinking {
		return s.editOriginal(r) // whatever its own flags say
	}
	if in.followUps++; in.followUps > maxFollowUps && !s.isInstalled(in.channel) {
		return nil, refuse(http.StatusBadRequest, 40094, "This interaction has hit the maximum number of follow up messages")
	}
	m, refusal := s.speak(in, r.body, r.uploads)
	if refusal != nil {
		return nil, refusal
	}
	return m.wire(), nil
}

func (s *Server) editOriginal(r request) (any, *Refusal) {
	in, refusal := s.webhook(r)
	if refusal != nil {
		return nil, refusal
	}
	in.thinking = false
	return s.edit(in.channel, in.original, r.body, r.uploads)
}

func (s *Server) editFollowUp(r request) (any, *Refusal) {
	in, refusal := s.webhook(r)
	if refusal != nil {
		return nil, refusal
	}
	m := in.channel.message(r.PathValue("message_id"))
	if m != nil && m.token != in.Token {
		m = nil // a token reaches only the messages that it made
	}
	return s.edit(in.channel, m, r.body, r.uploads)
}
