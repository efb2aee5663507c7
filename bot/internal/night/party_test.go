package night_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/bot/internal/table"
	engine "liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
)

// A party is the people at one night. Each moves as the normal computer would, a fixed time after being asked to.
type party struct {
	*bottest.Harness
	host   bottest.User
	people []bottest.User
	rng    *rand.Rand
	// tick is how far the clock moves at a time.
	tick time.Duration
	// isHasty makes everyone call the first bid.
	isHasty bool
	// silent holds the people who never move.
	silent map[string]bool
	// moves counts each person's moves in the heats, by their id.
	moves map[string]int
}

const moveTime = 15 * time.Second

// partyAt returns a party that has only its host so far.
func partyAt(h *bottest.Harness) *party {
	return &party{
		Harness: h,
		host:    h.User("Host"),
		rng:     rand.New(rand.NewPCG(1, 1)),
		tick:    5 * time.Second,
		silent:  map[string]bool{},
		moves:   map[string]int{},
	}
}

// newParty opens a sign-up, whose host does not play, and has that many people join it.
func newParty(t testing.TB, people int, options string, adjust ...bottest.Option) *party {
	p := partyAt(bottest.New(t, append(adjust, bottest.Paced)...))
	p.Run(p.host, strings.TrimSpace("/liarscard night "+options))
	for range people {
		p.arrive()
	}
	return p
}

// arrive has a new person press Join, and returns them with the answer that they got.
func (p *party) arrive() (bottest.User, string) {
	u := p.User(fmt.Sprintf("P%02d", len(p.people)))
	p.people = append(p.people, u)
	return u, p.Press(u, "Join")
}

func (p *party) start() string { return p.Press(p.host, "Start") }

func (p *party) threads() []*fakediscord.Channel { return p.Discord.Threads(p.Channel) }

// in runs some actions in another channel.
func (p *party) in(c *fakediscord.Channel, act func() string) string {
	main := p.Channel
	defer func() { p.Channel = main }()
	p.Channel = c
	return act()
}

// games returns the games that are being played, oldest first.
func (p *party) games() []*table.Table { return p.Bot.Shards()[0].Tables.InScope(bottest.ID(p.Guild)) }

func (p *party) channelOf(t *table.Table) *fakediscord.Channel {
	channels := append(p.threads(), p.Channel)
	i := slices.IndexFunc(channels, func(c *fakediscord.Channel) bool { return c.ID == t.Venue.Channel.String() })
	if i < 0 {
		return nil
	}
	return channels[i]
}

func (p *party) at(t *table.Table, seat int) bottest.User {
	id := t.Players[seat].ID.String()
	return p.people[slices.IndexFunc(p.people, func(u bottest.User) bool { return u.ID == id })]
}

// step lets one tick pass, and makes each move that is due. It leaves the transcript behind, which is quicker.
func (p *party) step() {
	p.Advance(p.tick)
	p.Bot.Shards()[0].WakeDue()
	p.Bot.Tasks.Wait(false)
	for _, t := range p.games() {
		waiting := t.State.Status().Waiting
		if len(waiting) == 1 && p.World.Now().Sub(t.Since.Time()) >= moveTime {
			p.move(t, waiting[0])
		}
	}
}

func (p *party) move(t *table.Table, seat int) {
	u, channel := p.at(t, seat), p.channelOf(t)
	if p.silent[u.ID] || channel == nil {
		return
	}

	var state struct{ Liarscard engine.Game }
	saved, err := json.Marshal(t.State)
	p.Must(err)
	p.Must(json.Unmarshal(saved, &state))
	command := "/liarscard call"
	bid := computer.Normal.Move(state.Liarscard.SeatView(seat), p.rng)
	if bid.Count > 0 && (!p.isHasty || len(state.Liarscard.Bids) == 0) {
		command = "/liarscard bid " + strings.ToLower(bid.String())
	}

	// Discord sends nothing from a thread that is locked.
	if in, err := p.Discord.Run(u, channel, command); err == nil {
		p.Settle(in, nil)
	}
	if t.IsHeat() {
		p.moves[u.ID]++
	}
}

// posts lists the public messages of a channel, oldest first.
func (p *party) posts(c *fakediscord.Channel) []bottest.Message {
	seen, _ := p.Discord.Seen(nil)
	return slices.DeleteFunc(seen, func(m bottest.Message) bool { return m.Channel != c.ID || m.Only != "" })
}

// find returns the newest public message in the main channel that has the words.
func (p *party) find(words string) (bottest.Message, bool) {
	m, found, _ := p.Discord.Newest(p.Channel, func(m bottest.Message) bool {
		return m.Only == "" && strings.Contains(m.Content, words)
	})
	return m, found
}

// playUntil plays on until the main channel has a message with the words, and returns that message.
func (p *party) playUntil(words string) bottest.Message {
	p.T.Helper()
	for began := p.World.Now(); p.World.Now().Sub(began) < 2*time.Hour; p.step() {
		if m, found := p.find(words); found {
			return m
		}
	}
	p.Transcribe("(two hours later)")
	p.Must(fmt.Errorf("no message said %q", words))
	return bottest.Message{}
}

// playFor plays on for that long, and returns the messages of that time.
func (p *party) playFor(d time.Duration) string {
	for ; d > 0; d -= p.tick {
		p.step()
	}
	return p.Transcribe("(play goes on)")
}

// savedNight is what the tests read of a night's file.
type savedNight struct {
	Entrants []struct {
		Player struct{ ID, Name string }
		Points int
	}
}

// wantScoresToMatchTallies checks the night's points against the standings, which count each round on their own.
func (p *party) wantScoresToMatchTallies() {
	p.T.Helper()
	var file struct{ Data savedNight }
	for _, content := range p.Files("guilds/" + p.Guild + "/nights") {
		p.Must(json.Unmarshal([]byte(content), &file))
	}

	tallies, rounds := p.Tallies(), 0
	for _, e := range file.Data.Entrants {
		want := 0
		if tally := tallies.Find("liarscard", bottest.ID(e.Player.ID)); tally != nil {
			want = tally.Wins - tally.Losses
			rounds += tally.Wins
		}
		if e.Points != want {
			p.T.Errorf("%s has %d points, and the standings say %d", e.Player.Name, e.Points, want)
		}
	}
	if rounds == 0 {
		p.T.Error("no round was won")
	}
}

// finish plays the night to its end, checks what must hold of every night, and returns its last message.
func (p *party) finish() string {
	p.T.Helper()
	call := p.playUntil("The final.")
	p.wantScoresToMatchTallies()
	last := p.playUntil("champion of the night")
	p.playFor(20 * time.Second)

	champions, outsideFinal := 0, 0
	for _, m := range p.posts(p.Channel) {
		champions += strings.Count(m.Content, "champion of the night")
		if m.Order <= call.Order || m.Order >= last.Order {
			outsideFinal++
		}
	}
	if champions != 1 || outsideFinal > 10 {
		p.T.Errorf("%d champions, and %d messages outside the final", champions, outsideFinal)
	}

	for _, thread := range p.threads() {
		if !thread.Archived && !thread.Locked {
			p.T.Errorf("%s is not archived", thread.Name)
		}
	}
	p.wantOnlyNeedfulPings()
	p.Want(fmt.Sprint(p.Files("guilds")), "!/nights/")
	return last.Content
}

func (p *party) wantOnlyNeedfulPings() {
	seen, _ := p.Discord.Seen(nil)
	reasons := []string{"This is your table", "Take your seats", "on the table.", "seconds left"}
	for _, m := range seen {
		hasReason := slices.ContainsFunc(reasons, func(words string) bool { return strings.Contains(m.Content, words) })
		if len(m.Pings) > 0 && !hasReason {
			p.T.Errorf("this pings: %s", m.Content)
		}
	}
}
