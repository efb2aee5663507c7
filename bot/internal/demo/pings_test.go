package demo

import (
	"maps"
	"testing"

	"liarsbot/bot/internal/fakediscord"
)

func TestAPingIsUnreadUntilItsSeatLooksAtItsChannel(t *testing.T) {
	t.Parallel()
	ana := newSeat(&fakediscord.User{ID: "ana"})
	seen := []fakediscord.Message{
		{Order: 1, Channel: "here", Pings: []string{"ana"}},
		{Order: 2, Channel: "there", Pings: []string{"ben", "ana"}},
		{Order: 3, Channel: "there", Pings: []string{"ben"}},
		{Order: 4, Channel: "here", Pings: []string{"ana"}},
	}
	want := func(counts map[string]int) {
		t.Helper()
		if got := ana.unreadPings(seen); !maps.Equal(got, counts) {
			t.Errorf("the unread pings are %v, want %v", got, counts)
		}
	}

	want(map[string]int{"here": 2, "there": 1})
	ana.markRead(&fakediscord.Channel{ID: "here"}, seen[:3])
	want(map[string]int{"here": 1, "there": 1})
	ana.markRead(&fakediscord.Channel{ID: "there"}, seen)
	want(map[string]int{"here": 1})
}
