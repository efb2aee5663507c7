package bottest

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"liarsbot/bot/internal/fakediscord"
)

// Message is a message at the local Discord.
type Message = fakediscord.Message

// These patterns find parts of a message's content.
var (
	// MentionPattern captures "@" and a user's id, or "#" and a channel's id.
	MentionPattern = regexp.MustCompile(`<([@#])(\d+)>`)
	// TimePattern captures the Unix time of a countdown.
	TimePattern = regexp.MustCompile(`<t:(\d+):R>`)
	// FingerprintPattern captures the fingerprint that is published when a game is dealt.
	FingerprintPattern = regexp.MustCompile("fingerprint: `(\\w+)`")
	// ProofPattern captures the arguments of the command that verifies a finished game's deal.
	ProofPattern = regexp.MustCompile("`liarsbot verify (.*)`")
	// CardPattern matches a card of either deck.
	CardPattern = regexp.MustCompile(`\w+[♣♦♥♠🪙🍷🗡🪵]`)
	// BidPattern captures the count and the category of a bid in Liar's Card.
	BidPattern = regexp.MustCompile(`\*\*(\d+) (\w+)\*\*`)
)

// Numbers returns what the pattern's groups capture in text, over all matches, as numbers.
func Numbers(pattern, text string) []int {
	var numbers []int
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		for _, group := range match[1:] {
			n, _ := strconv.Atoi(group)
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// Labelled finds the button that has the label, or the menu that has the label as its placeholder.
func Labelled(m Message, label string) (fakediscord.Component, bool) {
	for _, control := range m.Controls() {
		if control.Label == label || control.Placeholder == label {
			return control, true
		}
	}
	return fakediscord.Component{}, false
}

// ProofButtonID returns the id of a message's Proof button, or "" if the message ends no game.
func ProofButtonID(m Message) string {
	for _, control := range m.Controls() {
		if strings.Contains(control.ID, "/proof/") {
			return control.ID
		}
	}
	return ""
}

// Proofs has a user press every Proof button in the channel, oldest first, and returns the proofs.
func (h *Harness) Proofs(u User) []string {
	h.T.Helper()
	var proofs []string
	seen, _ := h.Discord.Seen(u)
	for _, m := range seen {
		if id := ProofButtonID(m); id != "" && m.Channel == h.Channel.ID {
			h.Settle(h.Discord.Click(u, m, id))
			proofs = append(proofs, ProofPattern.FindStringSubmatch(h.PrivateScreen(u).Content)[1])
		}
	}
	return proofs
}

// IsLive reports whether a message is public and still has controls.
func IsLive(m Message) bool { return m.Only == "" && len(m.Components) > 0 }

func isVisibleTo(m Message, u User) bool { return m.Only == "" || m.Only == u.ID }

// Live returns the channel's newest public message with controls, or an empty message if there is none.
func (h *Harness) Live() Message {
	m, _, _ := h.Discord.Newest(h.Channel, IsLive)
	return m
}

// Offers reports whether the message that Live returns has a control with the label.
func (h *Harness) Offers(label string) bool {
	_, ok := Labelled(h.Live(), label)
	return ok
}

// Showing returns the channel's newest message on which the user sees a control with the label.
// It stops the test if there is no such message.
func (h *Harness) Showing(u User, label string) Message {
	h.T.Helper()
	m, found, _ := h.Discord.Newest(h.Channel, func(m Message) bool {
		_, hasControl := Labelled(m, label)
		return hasControl && isVisibleTo(m, u)
	})
	if !found {
		h.Must(fmt.Errorf("%s sees no %q", u.Name, label))
	}
	return m
}

// PrivateScreen returns the channel's newest message that only this user sees.
func (h *Harness) PrivateScreen(u User) Message {
	m, _, _ := h.Discord.Newest(h.Channel, func(m Message) bool { return m.Only == u.ID })
	return m
}
