package demo

import (
	"net/http"
	"strings"
	"sync"

	"liarsbot/bot/internal/fakediscord"
)

// A seat is one of the people that a visitor to the page can play as.
type seat struct {
	*fakediscord.User

	// mu guards the fields below, because several tabs can play as the same seat.
	mu sync.Mutex
	// practice is the seat's own channel. It is nil until the seat starts a game from the welcome panel.
	practice *fakediscord.Channel
	// modalOpener is the seat's latest click that the bot answered by opening a modal.
	modalOpener *fakediscord.Interaction
}

// findSeat returns the seat with the given name, in any letter case, or nil.
func (s *server) findSeat(name string) *seat {
	for _, candidate := range s.seats {
		if strings.EqualFold(candidate.Name, name) {
			return candidate
		}
	}
	return nil
}

// channelsOf lists the channels that a seat can switch between.
func (s *server) channelsOf(me *seat) []*fakediscord.Channel {
	me.mu.Lock()
	defer me.mu.Unlock()

	channels := []*fakediscord.Channel{s.games}
	if me == s.seats[0] || me == s.seats[1] {
		channels = append(channels, s.friendsDM)
	}
	if me.practice != nil {
		channels = append(channels, me.practice)
	}
	return channels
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

// findMessage returns the message with the given id, or the zero Message if the seat cannot see such a message.
func (s *server) findMessage(me *seat, id string) fakediscord.Message {
	seen, _ := s.discord.Seen(me.User)
	for _, m := range seen {
		if m.ID == id {
			return m
		}
	}
	return fakediscord.Message{}
}
