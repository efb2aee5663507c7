package demo

import (
	"slices"

	"liarsbot/bot/internal/fakediscord"
)

// markRead notes that the seat has been shown every one of the seen messages that is in the channel.
func (me *seat) markRead(here *fakediscord.Channel, seen []fakediscord.Message) {
	if len(seen) == 0 {
		return
	}

	me.mu.Lock()
	defer me.mu.Unlock()

	newest := seen[len(seen)-1]
	me.readUpTo[here.ID] = max(me.readUpTo[here.ID], newest.Order)
}

// unreadPings counts, for each channel's id, the messages that have pinged the seat since it last looked there.
func (me *seat) unreadPings(seen []fakediscord.Message) map[string]int {
	me.mu.Lock()
	defer me.mu.Unlock()

	counts := map[string]int{}
	for _, m := range seen {
		if m.Order > me.readUpTo[m.Channel] && slices.Contains(m.Pings, me.ID) {
			counts[m.Channel]++
		}
	}
	return counts
}
