package demo

import (
	"testing"

	"liarsbot/bot/internal/fakediscord"
)

// post returns a public message in the channel "here". With a control's id, the message has that one button.
func post(id, control string) fakediscord.Message {
	m := fakediscord.Message{ID: id, Channel: "here", FirstControl: control}
	if control != "" {
		m.Components = []fakediscord.Component{{Components: []fakediscord.Component{{ID: control}}}}
	}
	return m
}

// handByDM returns a DM with a picture of the cards, which links to the message with the id linked.
func handByDM(id, linked, cards string) fakediscord.Message {
	link := fakediscord.Component{URL: "https://discord.com/channels/1/2/" + linked}
	return fakediscord.Message{
		ID:         id,
		DM:         true,
		Only:       "ana",
		Files:      []fakediscord.File{{Name: "hand.png", Alt: cards}},
		Components: []fakediscord.Component{{Components: []fakediscord.Component{link}}},
	}
}

func handInChannel(cards string) fakediscord.Message {
	return fakediscord.Message{Channel: "here", Only: "ana", Files: []fakediscord.File{{Name: "hand.png", Alt: cards}}}
}

func TestOnlyTheCurrentHandOfTheGameOnScreenIsPinned(t *testing.T) {
	t.Parallel()
	deal := post("deal", "cards/7/1/hand/")
	hand := handByDM("hand", "deal", "two aces")

	cleared := deal
	cleared.Components = nil
	elsewhere := deal
	elsewhere.Channel = "there"
	inThread := post("threadDeal", "cards/8/1/hand/")
	inThread.Channel = "thread"
	handInThread := handByDM("threadHand", "threadDeal", "two kings")
	reveal := post("reveal", "")
	reveal.Files = []fakediscord.File{{Name: "reveal.png"}}
	privateGame := post("private", "cards/9/1/practice/")
	privateGame.Only = "ana"

	type messages = []fakediscord.Message
	cases := []struct {
		name string
		seen messages
		want string
	}{
		{"just dealt", messages{deal, hand}, "hand"},
		{"after a bid", messages{cleared, hand, post("bid", "cards/7/2/hand/")}, "hand"},
		{"shown again", messages{deal, hand, handInChannel("two aces")}, "hand"},
		{"after help", messages{deal, hand, post("help", "bot/0/0/games/")}, "hand"},
		{"dealt again by DM", messages{deal, hand, reveal, handByDM("next", "deal", "two kings")}, "next"},
		{"dealt again in the channel", messages{deal, hand, handInChannel("two kings")}, ""},
		{"revealed", messages{deal, hand, reveal}, ""},
		{"over", messages{cleared, hand}, ""},
		{"in another channel", messages{elsewhere, hand, post("other", "cards/8/1/hand/")}, ""},
		{"in this channel's thread", messages{post("scores", "cards/6/1/join/"), inThread, handInThread}, ""},
		{"beside a later hand in a thread", messages{deal, hand, inThread, handInThread}, "hand"},
		{"under another game", messages{deal, hand, post("other", "shuffle/8/1/hand/")}, ""},
		{"under a private game", messages{deal, hand, privateGame}, ""},
	}
	for _, c := range cases {
		for i := range c.seen {
			c.seen[i].Order = i + 1
		}
		if got := dmToPin(&fakediscord.Channel{ID: "here"}, c.seen); got != c.want {
			t.Errorf("%s: %q is pinned, want %q", c.name, got, c.want)
		}
	}
}
