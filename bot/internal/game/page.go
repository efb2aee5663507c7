package game

import (
	"cmp"
	"slices"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/text"
)

// Page is a message that is being written, about one game or one kind of game.
type Page struct {
	text.Printer
	Public
	Lines []string
	// Message collects the pings, buttons and picture. Finish fills in its content from Lines.
	Message chat.Message
	// LastEvent is the newest event that has been worded on this page.
	LastEvent Event
	// Traits combines the traits of all the events on this page.
	Traits Trait
	// TakesDMs is set on a page that shows a hand, and is true if that player also gets their hands by DM.
	TakesDMs bool

	// verdictLine is the number of the first line that Verdict added, from 1. It is 0 if there is none.
	verdictLine int
	// patterLine is the number of the line that Patter added, from 1. It is 0 if there is none.
	patterLine int
}

// Line adds a message of the catalogue as a new line.
func (p *Page) Line(key text.Key, fields ...text.Fields) { p.Add(p.Say(key, fields...)) }

// Add adds a line that is already worded.
func (p *Page) Add(line string) { p.Lines = append(p.Lines, line) }

// Verdict adds a line that says who won or lost. A phone shows the end of a long
// message, so Aside puts less important lines above the first verdict.
func (p *Page) Verdict(key text.Key, fields ...text.Fields) {
	p.Add(p.withoutUnearnedTrophy(p.Say(key, fields...)))
	if p.verdictLine == 0 {
		p.verdictLine = len(p.Lines)
	}
}

// Aside adds a line that may scroll out of view. It goes above the verdict, if the page has one.
func (p *Page) Aside(line string) {
	if p.verdictLine == 0 {
		p.Add(line)
		return
	}
	p.Lines = slices.Insert(p.Lines, p.verdictLine-1, line)
	p.verdictLine++
}

// SayForGame returns a message that every game's catalogue has, such as "title", in the version of this page's game.
func (p *Page) SayForGame(key text.Key) string { return p.Say(text.Key(p.Kind) + "." + key) }

// Finish returns the message that has been written.
func (p *Page) Finish() chat.Message {
	p.Message.Content = strings.Join(p.Lines, "\n")
	return p.Message
}

// ShowTitle adds a bold title, followed on the same line by some facts.
func (p *Page) ShowTitle(title string, facts ...string) {
	parts := append([]string{"**" + title + "**"}, facts...)
	p.Add(strings.Join(parts, " · "))
}

// ShowFingerprint adds the deal's fingerprint.
func (p *Page) ShowFingerprint() {
	p.Line("table.fingerprint", text.Fields{"Fingerprint": p.Fingerprint})
}

// ShowDeadline adds a line with a countdown, if the game has a deadline.
// That line is taken out of the message again when its buttons are cleared.
func (p *Page) ShowDeadline(key text.Key) {
	if !p.Deadline.IsZero() {
		p.Add("-# " + p.Say(key, text.Fields{"When": text.When(p.Deadline)}))
	}
}

// Patter adds a remark by the computer in that seat, chosen from the lines of a
// message. It adds nothing for a person. When several computers move in one
// message, only the last remark is kept. The choice depends only on public
// facts, so it gives away nothing about the cards.
func (p *Page) Patter(e Event, seat int, remarks text.Key) {
	if !p.Players[seat].IsComputer() {
		return
	}
	if p.patterLine > 0 {
		p.Lines = slices.Delete(p.Lines, p.patterLine-1, p.patterLine)
	}

	// A Discord id holds the time of its making above its lowest 22 bits.
	openedAt := uint64(p.ID >> 22)
	remark := p.Pick(remarks, openedAt+uint64(cmp.Or(e.Number, e.Serial)))
	p.Line("table.patter", text.Fields{"Words": remark})
	p.patterLine = len(p.Lines)
}
