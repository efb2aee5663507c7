package demo

import (
	"fmt"
	"net/http"
	"slices"

	"liarsbot/bot/internal/fakediscord"
)

// channelsOf lists the channels that a seat can switch between.
func (s *server) channelsOf(me *seat) []*fakediscord.Channel {
	s.mu.Lock()
	defer s.mu.Unlock()

	channels := []*fakediscord.Channel{s.games}
	if me == s.seats[0] || me == s.seats[1] {
		channels = append(channels, s.friendsDM)
	}
	return append(channels, s.practice...)
}

// requestedChannel returns the channel that a request names, or the shared channel if the seat has no such channel.
func (s *server) requestedChannel(r *http.Request, me *seat) *fakediscord.Channel {
	name := r.FormValue("channel")
	for _, c := range s.channelsOf(me) {
		if c.Name == name {
			return c
		}
	}
	return s.games
}

// offerPracticeChannel responds with the name of a practice channel in which no game would block a new one. If every
// practice channel has a game in progress, it adds another.
func (s *server) offerPracticeChannel(w http.ResponseWriter, _ *http.Request, _ *seat) error {
	return writeJSON(w, s.freePracticeChannel().Name)
}

func (s *server) freePracticeChannel() *fakediscord.Channel {
	s.mu.Lock()
	defer s.mu.Unlock()

	free := slices.IndexFunc(s.practice, func(c *fakediscord.Channel) bool { return !s.hasGameInProgress(c) })
	if free >= 0 {
		return s.practice[free]
	}

	name := "practice"
	if len(s.practice) > 0 {
		name = fmt.Sprintf("practice-%d", len(s.practice)+1)
	}
	added := s.discord.AddChannel(s.games.Guild, name)
	s.practice = append(s.practice, added)
	return added
}

// hasGameInProgress reports whether any public message in a channel has controls, and is not the ending of a game.
func (s *server) hasGameInProgress(c *fakediscord.Channel) bool {
	_, found, _ := s.discord.Newest(c, func(m fakediscord.Message) bool {
		return m.Only == "" && len(m.Components) > 0 && !offers(m, actionRematch)
	})
	return found
}
