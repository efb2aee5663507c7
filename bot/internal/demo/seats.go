package demo

import (
	"strings"
	"sync"

	"liarsbot/bot/internal/fakediscord"
)

// A seat is one of the people that a visitor to the page can play as.
type seat struct {
	*fakediscord.User

	// mu guards modalOpener, because several tabs can play as the same seat.
	mu sync.Mutex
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
