package fakediscord

import "strconv"

// A real Discord id holds the time of its making: the bits above idTimeShift count the milliseconds since discordEpoch,
// which is itself in Unix milliseconds. The same upper bits of a guild's id choose the guild's shard.
const (
	discordEpoch = 1420070400000
	idTimeShift  = 22
)

// idBase is added to every id from newID, to make the ids as long as Discord's.
const idBase = 1 << 60

// newID returns an id for a user, a guild or a channel. The count goes in the upper bits, so that guilds are spread
// over the shards. The lower bits are left free to number a channel's messages, so that a message's id does not depend
// on what happens meanwhile in other channels.
func (s *Server) newID() string {
	s.idsMade++
	return strconv.FormatInt(idBase+(s.idsMade<<idTimeShift), 10)
}

// newTimedID returns an id that holds the present time, from which the bot works out the age of an interaction.
func (s *Server) newTimedID() string {
	s.idsMade++
	milliseconds := s.opts.Now().UnixMilli() - discordEpoch
	serial := s.idsMade % (1 << idTimeShift)
	return strconv.FormatInt((milliseconds<<idTimeShift)+serial, 10)
}

// addToID returns the id that is n higher than the given id.
func addToID(id string, n int) string {
	number, _ := strconv.ParseInt(id, 10, 64)
	return strconv.FormatInt(number+int64(n), 10)
}

// dmChannelID returns the id of the DM between the bot and a user.
func dmChannelID(userID string) string {
	return addToID(userID, 1)
}

// shardOf returns the shard that hears a guild's events. A DM has an empty guild id, and so belongs to shard 0.
func shardOf(guild string, shardCount int) int {
	id, _ := strconv.ParseInt(guild, 10, 64)
	return int((id >> idTimeShift) % int64(shardCount))
}
