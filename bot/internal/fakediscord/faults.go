package fakediscord

import (
	"net/http"
	"slices"
	"strings"
)

// Fault is an answer given in place of Discord's usual one.
type Fault struct {
	Route string // part of the routes that get it; "" for all
	Times int
	Refusal
}

// The two answers of an IP ban, which have no rate limit headers.
var (
	BanPage = Refusal{Status: http.StatusTooManyRequests, Why: "<html>Error 1015</html>"}
	BanJSON = Refusal{Status: http.StatusTooManyRequests, Why: "You are being blocked from accessing our API temporarily."}
)

// Fail sets the faults to come, in place of any that are left.
func (s *Server) Fail(faults ...Fault) {
	defer s.lock()()
	s.faults = faults
}

func (s *Server) fault(call Call) *Refusal {
	defer s.lock()()
	for i, f := range s.faults {
		if f.Times > 0 && strings.Contains(call.Route, f.Route) {
			s.faults[i].Times--
			return &f.Refusal
		}
	}
	return nil
}

// Filter makes every server refuse messages that hold any of the words, in their
// text or as the name of a file.
func (s *Server) Filter(words ...string) {
	defer s.lock()()
	s.filtered = words
}

func (s *Server) filter(c *Channel, m *Message) *Refusal {
	for _, word := range s.filtered {
		if c.Guild != "" && (strings.Contains(m.Content, word) || slices.ContainsFunc(m.Files, func(f File) bool { return f.Name == word })) {
			return refuse(http.StatusBadRequest, 200000, "Message was blocked by automatic moderation")
		}
	}
	return nil
}

// Redeliver sends an interaction to the bot once more.
func (s *Server) Redeliver(in *Interaction) {
	defer s.lock()()
	s.dispatch(in.channel.Guild, "INTERACTION_CREATE", in.event)
}

// Silence stops all that the open connections would send, without closing them.
func (s *Server) Silence() {
	defer s.lock()()
	for socket := range s.gateway.sockets {
		s.gateway.sockets[socket] = false
	}
	for _, session := range s.gateway.sessions {
		session.socket = nil
	}
}

// RemoveBot takes the bot out of a server. It is told, if it is connected.
func (s *Server) RemoveBot(guild string) {
	defer s.lock()()
	s.guilds[guild] = false
	s.dispatch(guild, "GUILD_DELETE", object{"id": guild})
}

// InviteBot brings the bot back into a server.
func (s *Server) InviteBot(guild string) {
	defer s.lock()()
	s.guilds[guild] = true
	s.dispatch(guild, "GUILD_CREATE", object{"id": guild})
}

// GuildOutage tells the bot that a server is unavailable for now.
func (s *Server) GuildOutage(guild string) {
	defer s.lock()()
	s.dispatch(guild, "GUILD_DELETE", object{"id": guild, "unavailable": true})
}

// AddEntryPoint gives the application the command that Discord makes for an Activity.
func (s *Server) AddEntryPoint() {
	defer s.lock()()
	s.entryPoint = true
}

var entryPoint = Command{Type: 4, Name: "launch", Description: "Launch an activity", Handler: 2}
