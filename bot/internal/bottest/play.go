package bottest

import (
	"strings"
	"time"
)

// EndSeason has a manager end the server's season, and confirm.
func (h *Harness) EndSeason(owner User) string {
	h.T.Helper()
	h.Run(owner, "/liarsadmin season")
	return h.Press(owner, "End the season")
}

// Claimed returns the labels of the two guesses in Liar's Shuffle: first the colour that the Liar has just
// claimed, and then the other colour.
func (h *Harness) Claimed() (claim, other string) {
	if strings.Contains(h.Live().Content, "RED") {
		return "Red", "Black"
	}
	return "Black", "Red"
}

// SeatEverywhere involves troll in five games with Ana and Ben, each in its own channel: a lobby, a round of
// Liar's Card, a series between two rounds, a Shuffle in play, and a challenge that troll has yet to accept.
// The following actions happen in a sixth, empty channel.
func (h *Harness) SeatEverywhere(troll, ana, ben User) {
	h.Channel = h.AddChannel("lobby")
	h.Run(troll, "/liarscard start")
	h.Press(ana, "Join")

	h.Channel = h.AddChannel("round")
	h.Table("timer:off", ana, troll, ben)

	h.Channel = h.AddChannel("series")
	h.Table("timer:off rounds:3", ana, ben, troll)
	h.Press(ben, "1 Low")
	h.Press(troll, "Liar!")

	h.Channel = h.AddChannel("shuffle")
	h.Run(troll, "/shuffle draw")
	h.Run(troll, "/shuffle say rude words")
	h.Press(ana, "Red")

	h.Channel = h.AddChannel("challenge")
	h.Run(ben, "/shuffle draw decider:Troll")

	h.Channel = h.AddChannel("office")
}

// PlayEverything takes two or more users through both games and most commands. It finds buttons by their ids
// and not by their labels, so it works in any language.
func (h *Harness) PlayEverything(users ...User) {
	ana, ben := users[0], users[1]
	h.Run(ana, "/liarsbot help")

	h.Run(ana, "/liarscard rules")
	h.Run(ana, "/liarscard start stake:1000000")
	for _, u := range users[1:] {
		h.pressAction(u, "join")
	}
	h.pressAction(ana, "deal")
	h.pressAction(ana, "rules")
	h.Run(ana, "/liarscard call")
	h.Run(ben, "/liarscard bid 2 mid")
	h.Run(ben, "/liarscard bid 2 low")
	h.pressAction(ana, "hand")
	h.Pass(4 * time.Minute)
	h.Run(ana, "/liarsbot games")
	afterBen := users[2%len(users)]
	h.pressAction(afterBen, "call")
	h.pressAction(ben, "review")
	for _, command := range []string{"stats", "leaderboard", "debts", "daily"} {
		h.Run(ben, "/liarscard "+command)
	}
	h.pressAction(ben, "daily/1 Low")
	h.Run(ben, "/liarscard practice computers:2")
	for _, action := range []string{"practice_hint", "practice/1 Low", "practice/call", "private_rules"} {
		h.pressAction(ben, action)
	}

	h.Run(ana, "/shuffle rules")
	h.Run(ana, "/shuffle draw cards:3")
	h.Run(ana, "/shuffle ritual 9 zone:Sao Paulo")
	for card := range 3 {
		if card > 0 {
			h.Pass(24 * time.Hour)
			h.pressAction(ana, "draw")
			h.pressAction(ben, "convince")
		}
		h.pressAction(ana, "case/")
		h.pressAction(ben, "guess/red")
	}
	h.Run(ben, "/shuffle stats")

	h.Run(ben, "/liarsbot forget")
}

// pressAction presses the newest button that the user can see whose id names the action.
func (h *Harness) pressAction(u User, action string) {
	h.T.Helper()
	var label string
	m, _, _ := h.Discord.Newest(h.Channel, func(m Message) bool {
		for _, control := range m.Controls() {
			if isVisibleTo(m, u) && strings.Contains(control.ID, "/"+action) {
				label = control.Label
				return true
			}
		}
		return false
	})
	h.PressOn(u, m, label)
}
