package game

import (
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/text"
)

// Control returns the id for a button, menu or modal of this game and its current turn.
func (p *Page) Control(a Action, arg string) string {
	return Control{Kind: p.Kind, Game: p.ID, Turn: p.Turn, Action: a, Arg: arg}.String()
}

// Button makes a button for this game and its current turn.
func (p *Page) Button(label text.Key, style chat.Style, a Action, arg string) chat.Button {
	return chat.Button{Label: p.Say(label), Style: style, ID: p.Control(a, arg)}
}

// GeneralButton makes a button that belongs to no game.
func (p *Page) GeneralButton(label text.Key, a Action) chat.Button {
	return chat.Button{Label: p.Say(label), Style: chat.Secondary, ID: Control{Kind: General, Action: a}.String()}
}

// ContinueButton makes the button that sends whatever a game has been unable to post.
// Where the bot can only answer, pressing it gives the bot a new interaction to answer.
func (p *Page) ContinueButton() chat.Button {
	return p.GeneralButton("table.button.continue", Continue)
}

// BackButton makes a link to the message that has the buttons for the game's next move.
func (p *Page) BackButton() chat.Button {
	return chat.Button{Label: p.Say("table.dm.back"), Style: chat.Link, URL: p.Link()}
}

// ShowWayBack ends a private answer about a game, which pushes that game
// off a phone's screen. It says where the game stands, and links back to it.
func (p *Page) ShowWayBack(user ID) {
	if !p.Dealt() {
		return
	}
	if view, ok := p.View.(VerdictView); ok {
		view.RepeatVerdict(p)
	}
	if p.InProgress() {
		p.Add(p.View.Progress(p, user))
	}
	p.Row(p.BackButton())
}

// Row adds a row of buttons.
func (p *Page) Row(buttons ...chat.Button) {
	p.Message.Rows = append(p.Message.Rows, chat.Row{Buttons: buttons})
}

// AddButton puts a button at the end of the last row. It starts a row if the page has none.
func (p *Page) AddButton(b chat.Button) {
	if p.Message.Rows == nil {
		p.Row()
	}
	last := &p.Message.Rows[len(p.Message.Rows)-1]
	last.Buttons = append(last.Buttons, b)
}

// LastRow adds the bottom row of buttons, which is where the second tap of a
// double tap lands once this message has appeared. So LastRow starts the row with
// a button that makes no move, and the caller's first button must make none either.
func (p *Page) LastRow(buttons ...chat.Button) {
	first := p.Button("table.button.rules", chat.Secondary, AskRules, "")
	goesOnByItself := p.Paused || p.BetweenRounds()
	if p.Venue.AnswerOnly && goesOnByItself {
		first = p.ContinueButton()
	}
	p.Row(append([]chat.Button{first}, buttons...)...)
}
