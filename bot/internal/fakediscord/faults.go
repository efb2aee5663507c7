package fakediscord

import (
	"net/http"
	"slices"
	"strings"
)

// Fault is a refusal that the stand-in gives to requests that it would otherwise have handled as usual.
type Fault struct {
	// Route limits the fault to the routes that contain this text. An empty Route matches every request.
	Route string
	// Times is how many requests get the refusal.
	Times int
	Refusal
}

// Discord gives one of these two answers to an IP address that it has banned. Neither answer says how long to wait.
var (
	BanPage = Refusal{Status: http.StatusTooManyRequests, Why: "<html>Error 1015</html>"}
	BanJSON = Refusal{
		Status: http.StatusTooManyRequests,
		Why:    "You are being blocked from accessing our API temporarily.",
	}
)

// Fail sets the faults for the coming requests, and drops any earlier faults that have not been used up.
func (s *Server) Fail(faults ...Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()

	s.faults = faults
}

// takeFault uses up one refusal of the first fault that matches the call. The result is nil if no fault matches.
func (s *Server) takeFault(call Call) *Refusal {
	s.mu.Lock()
	defer s.mu.Unlock()

	for i, f := range s.faults {
		if f.Times > 0 && strings.Contains(call.Route, f.Route) {
			s.faults[i].Times--
			return &f.Refusal
		}
	}
	return nil
}

// Interceptor receives every REST request before the stand-in does, so that a test can play a faulty network. The
// Interceptor lets a request through by calling discord.ServeHTTP.
type Interceptor func(call Call, w http.ResponseWriter, r *http.Request, discord http.Handler)

// Intercept puts an Interceptor in front of the REST routes. Passing nil removes the Interceptor.
func (s *Server) Intercept(i Interceptor) {
	s.mu.Lock()
	defer s.mu.Unlock()

	s.interceptor = i
}

// Filter plays Discord's AutoMod. Every guild then refuses any message that has one of the words in its text, or as the
// name of a file.
func (s *Server) Filter(words ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()

	s.filteredWords = words
}

func (s *Server) checkFilter(c *Channel, m *Message) *Refusal {
	if c.Guild == "" {
		return nil
	}
	for _, word := range s.filteredWords {
		namesAFile := slices.ContainsFunc(m.Files, func(f File) bool { return f.Name == word })
		if namesAFile || strings.Contains(m.Content, word) {
			return refuse(http.StatusBadRequest, codeBlockedByAutoMod, "Message was blocked by automatic moderation")
		}
	}
	return nil
}

// Redeliver sends an interaction to the bot a second time.
func (s *Server) Redeliver(in *Interaction) {
	s.mu.Lock()
	defer s.mu.Unlock()

	s.dispatch(in.channel.Guild, "INTERACTION_CREATE", in.event)
}

// GuildOutage tells the bot that a guild is unavailable for now. The bot remains a member of the guild.
func (s *Server) GuildOutage(guild string) {
	s.mu.Lock()
	defer s.mu.Unlock()

	s.dispatch(guild, "GUILD_DELETE", object{"id": guild, "unavailable": true})
}
