package demo

import (
	"fmt"
	"net/http"
	"slices"

	"liarsbot/bot/internal/fakediscord"
)

// A channelView describes a channel or a thread that the visitor can switch to.
type channelView struct {
	ID string `json:"id"`
	// Key is what stands for the channel in the page's address and in its requests.
	Key  string `json:"key"`
	Name string `json:"name"`
	// Parent is the id of a thread's channel, and is empty for anything but a thread.
	Parent   string `json:"parent"`
	Archived bool   `json:"archived"`
	// Pings counts the messages that have pinged the seat since it last looked at the channel.
	Pings int `json:"pings"`
}

// keyOf returns a channel's name, or a thread's id. Two threads may have the same name.
func keyOf(c *fakediscord.Channel) string {
	if c.Parent != "" {
		return c.ID
	}
	return c.Name
}

// describeChannels describes each channel and thread that a seat can switch to.
func (s *server) describeChannels(me *seat, seen []fakediscord.Message) []channelView {
	channels := s.channelsOf(me)
	pings := me.unreadPings(seen)

	var views []channelView
	s.discord.Edit(func() {
		for _, c := range channels {
			views = append(views, channelView{
				ID:       c.ID,
				Key:      keyOf(c),
				Name:     c.Name,
				Parent:   c.Parent,
				Archived: c.Archived,
				Pings:    pings[c.ID],
			})
		}
	})
	return views
}

// channelsOf lists the channels that a seat can switch between, each followed by its threads.
func (s *server) channelsOf(me *seat) []*fakediscord.Channel {
	var channels []*fakediscord.Channel
	for _, c := range s.topChannelsOf(me) {
		channels = append(channels, c)
		channels = append(channels, s.discord.Threads(c)...)
	}
	return channels
}

func (s *server) topChannelsOf(me *seat) []*fakediscord.Channel {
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
	key := r.FormValue("channel")
	for _, c := range s.channelsOf(me) {
		if keyOf(c) == key {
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
