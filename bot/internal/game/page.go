package game

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/text"
)

// Page is a message being written, about one table or one kind of game.
type Page struct {
	text.Printer
	Public
	Lines     []string
	Message   chat.Message // all but the content
	LastEvent Event        // the newest worded so far
	Traits    Trait        // of all those
	TakesDMs  bool         // for a Hand: whether its player does
	verdict   int          // the line that it starts at, from 1
	patter    int          // the line that has a computer's, from 1
}

// Line adds a message of the catalogue.
func (p *Page) Line(key text.Key, fields ...text.Fields) { p.Add(p.Say(key, fields...)) }

// Add adds a line that is already worded.
func (p *Page) Add(line string) { p.Lines = append(p.Lines, line) }

// Verdict adds a line that must stay in view, so that Aside goes above it.
func (p *Page) Verdict(key text.Key, fields ...text.Fields) {
	p.verdict = cmp.Or(p.verdict, len(p.Lines)+1)
	p.Line(key, fields...)
}

// Aside adds a line that may scroll out of view.
func (p *Page) Aside(line string) {
	if p.verdict == 0 {
		p.Add(line)
		return
	}
	p.Lines = slices.Insert(p.Lines, p.verdict-1, line)
	p.verdict++
}

// SayForGame returns one of the messages that every game's catalogue has.
func (p *Page) SayForGame(key text.Key) string { return p.Say(text.Key(p.Kind) + "." + key) }

// Finish returns the message.
func (p *Page) Finish() chat.Message {
	p.Message.Content = strings.Join(p.Lines, "\n")
	return p.Message
}

// PlainName is a seat's name for a picture.
func (p *Page) PlainName(seat int) string {
	switch player := p.Players[seat]; {
	case player.Computer > 0:
		return p.Pick("table.computers", uint64(player.Computer-1))
	case player.ID != 0:
		return player.Person().Label()
	case player.Invited:
		return p.SayForGame("newcomer")
	}
	return p.Say("table.forgotten")
}

// Name is a seat's name for a message.
func (p *Page) Name(seat int) string {
	switch player := p.Players[seat]; {
	case player.Computer > 0:
		return p.PlainName(seat) + " 🤖"
	case player.ID == 0:
		return p.PlainName(seat)
	}
	people := make([]text.Person, len(p.Players))
	for i, other := range p.Players {
		if people[i] = other.Person(); other.Computer > 0 && strings.Contains(p.Players[seat].Name, "🤖") {
			people[i].Name = p.Name(i)
		}
	}
	return people[seat].Among(people)
}

// NameOf names a user, who need not be playing.
func (p *Page) NameOf(user ID) string {
	if seat := p.SeatOf(user); seat >= 0 && user != 0 {
		return p.Name(seat)
	} else if user == 0 {
		return p.Say("table.forgotten")
	}
	return text.Mention(user)
}

// Names lists everyone at the table but one user.
func (p *Page) Names(except ID) string {
	var names []string
	for seat, player := range p.Players {
		if isVacant := player.Invited && player.ID == 0; !isVacant && (player.ID == 0 || player.ID != except) {
			names = append(names, p.Name(seat))
		}
	}
	return p.few(names)
}

func (p *Page) few(names []string) string {
	if len(names) > 3 {
		names = append(names[:2], p.Count("table.others", len(names)-2))
	}
	return p.And(names)
}

// ShowDeadline adds a countdown, which is taken off again with the controls.
func (p *Page) ShowDeadline(key text.Key) {
	if !p.Deadline.IsZero() {
		p.Add("-# " + p.Say(key, text.Fields{"When": text.When(p.Deadline)}))
	}
}

// HostName is the host's name.
func (p *Page) HostName() string { return p.Name(max(0, p.SeatOf(p.Host))) }

// Ping mentions seats so that their phones buzz.
func (p *Page) Ping(seats ...int) string {
	var names []string
	for _, seat := range seats {
		if id := p.Players[seat].ID; id == 0 {
			names = append(names, p.Name(seat))
		} else {
			names, p.Message.Ping = append(names, text.Mention(id)), append(p.Message.Ping, id)
		}
	}
	return p.And(names)
}

// WhoseMove says to one user who must act.
func (p *Page) WhoseMove(user ID) string {
	if p.WaitsOn(user) {
		return p.Say("table.your_move")
	}
	var names []string
	for _, seat := range p.Waiting {
		names = append(names, p.Name(seat))
	}
	return p.Say("table.waiting", text.Fields{"Players": p.few(names)})
}

// Amount writes a stake or a debt.
func (p *Page) Amount(n int64, currency string) string {
	if strings.EqualFold(currency, DefaultCurrency) {
		return p.Count("text.servitude", int(n))
	}
	return p.Say("text.amount", text.Fields{"Count": n, "Currency": text.Escape(currency)})
}

// ShowTitle adds a heading, and the facts that follow it.
func (p *Page) ShowTitle(title string, facts ...string) {
	p.Add(strings.Join(append([]string{"**" + title + "**"}, facts...), " · "))
}

// ShowFingerprint adds the deal's fingerprint.
func (p *Page) ShowFingerprint() {
	p.Line("table.fingerprint", text.Fields{"Fingerprint": p.Fingerprint})
}

// Patter gives a computer one of a message's lines. In a run of moves, only the
// last keeps it. The choice follows from public facts, so it says nothing of the cards.
func (p *Page) Patter(e Event, seat int, lines text.Key) {
	if p.Players[seat].Computer == 0 {
		return
	}
	if p.patter > 0 {
		p.Lines = slices.Delete(p.Lines, p.patter-1, p.patter)
	}
	p.Line("table.patter", text.Fields{"Words": p.Pick(lines, uint64(p.ID>>22)+uint64(cmp.Or(e.Number, e.Serial)))})
	p.patter = len(p.Lines)
}

// Control is the id of a control for this table and turn.
func (p *Page) Control(a Action, arg string) string {
	return Control{p.Kind, p.ID, p.Turn, a, arg}.String()
}

// Button makes a button for this table and turn.
func (p *Page) Button(label text.Key, style chat.Style, a Action, arg string) chat.Button {
	return chat.Button{Label: p.Say(label), Style: style, ID: p.Control(a, arg)}
}

// Row adds a row of buttons.
func (p *Page) Row(buttons ...chat.Button) {
	p.Message.Rows = append(p.Message.Rows, chat.Row{Buttons: buttons})
}

// AddButton puts a button at the end of the last row, or in a first one.
func (p *Page) AddButton(b chat.Button) {
	if p.Message.Rows == nil {
		p.Row()
	}
	last := &p.Message.Rows[len(p.Message.Rows)-1]
	last.Buttons = append(last.Buttons, b)
}

// LastRow adds the row that is under the thumb. It starts with a harmless button,
// and its next must be harmless too.
func (p *Page) LastRow(buttons ...chat.Button) {
	first := p.Button("table.button.rules", chat.Secondary, AskRules, "")
	if p.Venue.AnswerOnly && (p.Paused || p.BetweenRounds()) {
		first = p.ContinueButton()
	}
	p.Row(append([]chat.Button{first}, buttons...)...)
}

// ContinueButton gives the bot an interaction to answer, should it run out of them in a pause.
func (p *Page) ContinueButton() chat.Button {
	return p.GeneralButton("table.button.continue", Continue)
}

// GeneralButton makes a button that belongs to no table.
func (p *Page) GeneralButton(label text.Key, a Action) chat.Button {
	return chat.Button{Label: p.Say(label), Style: chat.Secondary, ID: Control{Kind: General, Action: a}.String()}
}

// Podium lists names by their places. Equals share one.
func (p *Page) Podium(places map[int][]string) string {
	var parts []string
	for _, place := range slices.Sorted(maps.Keys(places)) {
		mark := cmp.Or(map[int]string{1: "🥇", 2: "🥈", 3: "🥉"}[place], "**"+strconv.Itoa(place)+".**")
		parts = append(parts, mark+" "+strings.Join(places[place], ", "))
	}
	return strings.Join(parts, " · ")
}
