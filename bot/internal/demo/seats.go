package demo

import (
	"strings"
	"sync"

	"liarsbot/bot/internal/fakediscord"
)

// A seat is one of the people that a visitor to the page can play as.
type seat struct {
	*fakediscord.User

	// mu guards the fields below, because several tabs can play as the same seat.
	mu sync.Mutex
	// modalOpener is the seat's latest click that the bot answered by opening a modal.
	modalOpener *fakediscord.Interaction
	// readUpTo holds, for each channel's id, the Order of the newest message when the seat last looked at the channel.
	readUpTo map[string]int
}

// seatNames has six names, because six people are the fewest that a game night seats at two tables. The names are
// short, so that all of them fit across the smallest phone.
var seatNames = []string{"Ana", "Ben", "Cleo", "Kit", "Mia", "Dev"}

func newSeat(u *fakediscord.User) *seat {
	return &seat{User: u, readUpTo: map[string]int{}}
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
