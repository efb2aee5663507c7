package bottest

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/fakediscord"
)

// ExampleDeck deals the worked example to Bob, Gabriel and Alice, seated in that order.
const ExampleDeck = "2♥ 4♦ 2♦ 5♦ 4♣ 5♥ 9♥ 5♣ 6♠ Q♣ 10♠ 10♣ Q♦ J♠ K♥"

// Table seats the users, the first as host, and deals.
func (h *Harness) Table(options string, users ...User) string {
	h.T.Helper()
	h.Run(users[0], strings.TrimSpace("/liarscard start "+options))
	for _, u := range users[1:] {
		h.Press(u, "Join")
	}
	return h.Press(users[0], "Deal")
}

// Bid uses the button for a bid if there is one, and otherwise the menu.
func (h *Harness) Bid(u User, bid string) {
	h.T.Helper()
	if h.Offers(bid) {
		h.Press(u, bid)
	} else {
		h.Press(u, "Another bid", bid)
	}
}

// Mover is whoever the newest controls are waiting for.
func (h *Harness) Mover(users ...User) User {
	h.T.Helper()
	pings := h.Live().Pings
	i := slices.IndexFunc(users, func(u User) bool { return slices.Contains(pings, u.ID) })
	if i < 0 {
		h.Must(fakediscord.Complaint("the table waits for nobody"))
	}
	return users[i]
}

var BidPattern = regexp.MustCompile(`\*\*(\d+) (\w+)\*\*`)

// Step makes a plain move at Liar's Card, which depends on no hidden card: it
// discards the last two cards dealt, and raises until the count reaches callAt.
func (h *Harness) Step(callAt string, picked map[string]bool, users ...User) string {
	h.T.Helper()
	m := h.Live()
	if strings.Contains(m.Content, "discard 2") {
		u := users[slices.IndexFunc(users, func(u User) bool { return slices.Contains(m.Pings, u.ID) && !picked[m.ID+u.ID] })]
		picked[m.ID+u.ID] = true
		h.Press(u, "My hand")
		menu, _ := Labelled(h.Showing(u, "Choose 2 to discard"), "Choose 2 to discard")
		var places []string
		for _, o := range menu.Options {
			places = append(places, o.Value)
		}
		slices.Sort(places)
		return h.Press(u, "Choose 2 to discard", places[len(places)-2:]...)
	}
	bids, first := BidPattern.FindAllStringSubmatch(m.Content, -1), m.Controls()[0].Label
	if first == "Rules" {
		first = "Draw"
	}
	if first == "Liar!" || len(bids) > 0 && bids[len(bids)-1][1] >= callAt {
		return h.Press(h.Mover(users...), "Liar!")
	}
	return h.Press(h.Mover(users...), first)
}

func (h *Harness) PlayOut(callAt string, users ...User) {
	h.T.Helper()
	for picked := map[string]bool{}; !h.Offers("Rematch"); {
		h.Step(callAt, picked, users...)
	}
}

// PlayRound makes the lowest bid, and calls it.
func (h *Harness) PlayRound(users ...User) string {
	h.T.Helper()
	h.Step("1", nil, users...)
	return h.Step("1", nil, users...)
}

// WinRound has the opener overbid, and be called.
func (h *Harness) WinRound(opener, caller User) {
	h.T.Helper()
	h.Run(opener, "/liarscard bid 10 low")
	h.Run(caller, "/liarscard call")
}

// Beat plays a ranked game that the second player gives up.
func (h *Harness) Beat(options string, winner, loser User) {
	h.T.Helper()
	h.Table(options, winner, loser)
	h.Run(loser, "/liarscard leave")
}

func (h *Harness) EndSeason(owner User) string {
	h.T.Helper()
	h.Run(owner, "/liarsadmin season")
	return h.Press(owner, "End the season")
}

func (h *Harness) Claimed() (claim, other string) {
	if strings.Contains(h.Live().Content, "RED") {
		return "Red", "Black"
	}
	return "Black", "Red"
}

// Nudges lets time pass by the half hour, and lists when the nudges came.
func (h *Harness) Nudges(zone *time.Location, d time.Duration) (at []string, last string) {
	for ; d > 0; d -= 30 * time.Minute {
		h.elapsed.Add(int64(30 * time.Minute))
		written := h.Transcript.String()
		if got := h.WakeDue(h.World.Now().In(zone).Format("(Jan 2, 15:04 MST)")); got != "" {
			at, last = append(at, h.World.Now().In(zone).Format("Jan 2 15:04")), got
		} else {
			h.Transcript.Reset()
			h.Transcript.WriteString(written)
		}
	}
	return at, last
}

// DailyScreen is the newest message that only this user sees.
func (h *Harness) DailyScreen(u User) Message {
	m, _, _ := h.Discord.Newest(h.Channel, func(m Message) bool { return m.Only == u.ID })
	return m
}

// StepDaily calls if it can, and otherwise presses the first button. It reports whether the try goes on.
func (h *Harness) StepDaily(u User) (string, bool) {
	m := h.DailyScreen(u)
	label := m.Components[0].Components[0].Label
	if _, ok := Labelled(m, "Liar!"); ok {
		label = "Liar!"
	}
	got := h.PressOn(u, m, label)
	return got, !strings.Contains(got, "[Share]")
}

func (h *Harness) FinishDaily(u User) (story string) {
	h.T.Helper()
	story = h.Run(u, "/liarscard daily")
	for range 20 {
		got, more := h.StepDaily(u)
		if story += got; !more {
			return story
		}
	}
	h.T.Fatal("the daily does not end")
	return ""
}

// SeatEverywhere gives a player a seat, or the promise of one, of each kind. Ana and Ben have the others.
func (h *Harness) SeatEverywhere(troll, ana, ben User) {
	in := func(name string) { h.Channel = h.AddChannel(name) }
	in("lobby")
	h.Run(troll, "/liarscard start")
	h.Press(ana, "Join")
	in("round")
	h.Table("timer:off", ana, troll, ben)
	in("series")
	h.Table("timer:off rounds:3", ana, ben, troll)
	h.Press(ben, "1 Low")
	h.Press(troll, "Liar!")
	in("shuffle")
	h.Run(troll, "/shuffle draw")
	h.Run(troll, "/shuffle say rude words")
	h.Press(ana, "Red")
	in("challenge")
	h.Run(ben, "/shuffle draw decider:Troll")
	in("office")
}

// PlayEverything goes through both games by command, and presses buttons by what they do.
func (h *Harness) PlayEverything(users ...User) {
	ana, ben := users[0], users[1]
	press := func(u User, action string) {
		h.T.Helper()
		var label string
		m, _, _ := h.Discord.Newest(h.Channel, func(m Message) bool {
			for _, c := range m.Controls() {
				if strings.Contains(c.ID, "/"+action) && (m.Only == "" || m.Only == u.ID) {
					label = c.Label
					return true
				}
			}
			return false
		})
		h.PressOn(u, m, label)
	}
	h.Run(ana, "/liarsbot help")
	h.Run(ana, "/liarscard rules")
	h.Run(ana, "/liarscard start stake:1000000")
	for _, u := range users[1:] {
		press(u, "join")
	}
	press(ana, "deal")
	press(ana, "rules")
	h.Run(ana, "/liarscard call")
	h.Run(ben, "/liarscard bid 2 mid")
	h.Run(ben, "/liarscard bid 2 low")
	press(ana, "hand")
	h.Pass(4 * time.Minute)
	h.Run(ana, "/liarsbot games")
	press(users[2%len(users)], "call")
	press(ben, "review")
	for _, command := range []string{"stats", "leaderboard", "debts", "daily"} {
		h.Run(ben, "/liarscard "+command)
	}
	press(ben, "daily/1 Low")

	h.Run(ana, "/shuffle rules")
	h.Run(ana, "/shuffle draw cards:3")
	h.Run(ana, "/shuffle ritual 9 zone:Sao Paulo")
	for card := range 3 {
		if card > 0 {
			h.Pass(24 * time.Hour)
			press(ana, "draw")
			press(ben, "convince")
		}
		press(ana, "case/")
		press(ben, "guess/red")
	}
	h.Run(ben, "/shuffle stats")
	h.Run(ben, "/liarsbot forget")
}

// Zone loads a time zone by its name.
func Zone(t *testing.T, name string) *time.Location {
	t.Helper()
	z, err := time.LoadLocation(name)
	if err != nil {
		t.Fatal(err)
	}
	return z
}
