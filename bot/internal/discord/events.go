package discord

import (
	"encoding/json"

	"liarsbot/bot/internal/chat"
)

// wireSubject is the channel, thread or server that a gateway event is about.
type wireSubject struct {
	ID chat.ID `json:"id"`
	// Guild is the server that a channel or thread belongs to.
	Guild chat.ID `json:"guild_id"`
	// Unavailable marks a GUILD_DELETE that reports an outage at Discord. The bot is still a member of such a server.
	Unavailable bool `json:"unavailable"`
	Thread      struct {
		Locked bool `json:"locked"`
	} `json:"thread_metadata"`
}

// dispatch tells the listener of one gateway event, if the event is of a kind that the bot uses. The replayed flag
// marks an event that happened while the bot was disconnected.
func (s *supervisor) dispatch(name string, data json.RawMessage, replayed bool) {
	if name == "INTERACTION_CREATE" {
		in, answerable := decodeInteraction(data)
		if answerable && s.arrivals.admit(in, replayed, s.cfg.Now()) {
			s.listener.Interaction(in)
		}
		return
	}

	var subject wireSubject
	if err := json.Unmarshal(data, &subject); err != nil {
		return
	}
	switch name {
	case "CHANNEL_DELETE", "THREAD_DELETE":
		s.listener.ChannelGone(subject.Guild, subject.ID)
	case "THREAD_UPDATE":
		if subject.Thread.Locked {
			s.listener.ThreadLocked(subject.Guild, subject.ID)
		}
	case "GUILD_CREATE":
		s.listener.Membership(subject.ID, true)
	case "GUILD_DELETE":
		if !subject.Unavailable {
			s.listener.Membership(subject.ID, false)
		}
	}
}
