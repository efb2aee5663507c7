package shuffle

import (
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/rules/liarsshuffle"
)

// Prompt says whose move it is, and adds the buttons for that move. The Draw and Decline buttons are never placed
// where another prompt has My card or a guess, so that the second tap of a double tap neither draws nor declines.
func (v view) Prompt(p *game.Page) {
	switch {
	case p.Paused:
		p.LastRow()
	case v.game.Turn() == liarsshuffle.Liar:
		promptForDraw(p)
	case v.awaitsCase:
		v.repeatClaim(p)
		p.Line("shuffle.prompt.case", text.Fields{"Player": p.Name(decider)})
		p.LastRow(myCardButton(p))
	default:
		v.repeatClaim(p)
		askForGuess(p)
		addGuessButtons(p)
	}
}

func promptForDraw(p *game.Page) {
	p.Line("shuffle.prompt.draw", text.Fields{"Player": p.Ping(liar)})

	if p.Practice() {
		p.Row(playOutButton(p))
	}
	p.LastRow(myCardButton(p), p.Button("shuffle.button.draw", chat.Primary, actionDraw, ""))
}

// repeatClaim says what colour the Liar swears to, unless the page's last event has just named that colour.
func (v view) repeatClaim(p *game.Page) {
	liarJustDrew := p.LastEvent.Type == eventDrew
	liarJustSpoke := p.LastEvent.Type == eventSaid && p.LastEvent.Seat == liar
	if !liarJustDrew && !liarJustSpoke {
		v.showClaim(p, v.currentCard())
	}
}

func askForGuess(p *game.Page) {
	last := p.LastEvent

	// A Decider who has just spoken, or has just asked to be convinced, needs no reminder to guess.
	deciderJustSpoke := last.Type == eventSaid && last.Seat == decider
	if deciderJustSpoke || last.Type == eventAsked {
		return
	}

	switch {
	case p.Players[decider].ID == 0:
		p.Line("shuffle.prompt.anyone")
	case last.Type == eventSaid:
		// After the Liar's line, the question is only the Decider's name, added to the end of that line.
		p.Lines[len(p.Lines)-1] += " " + p.Say("shuffle.prompt.well", text.Fields{"Player": p.Ping(decider)})
	default:
		p.Line("shuffle.prompt.guess", text.Fields{"Player": p.Ping(decider)})
	}
}

func guessButtons(p *game.Page) []chat.Button {
	return []chat.Button{
		p.Button("shuffle.button.red", chat.Danger, actionGuess, string(liarsshuffle.Red)),
		p.Button("shuffle.button.black", chat.Secondary, actionGuess, string(liarsshuffle.Black)),
	}
}

func addGuessButtons(p *game.Page) {
	p.Row(guessButtons(p)...)
	if p.Practice() {
		p.AddButton(playOutButton(p))
		p.LastRow()
		return
	}

	p.AddButton(p.Button("shuffle.button.convince", chat.Primary, actionConvince, ""))
	p.LastRow(myCardButton(p))

	opponent := p.Players[decider]
	wasChallengedByName := opponent.Invited && opponent.ID != 0
	if wasChallengedByName {
		p.AddButton(p.Button("shuffle.button.decline", chat.Secondary, game.Leave, ""))
	}
}

func myCardButton(p *game.Page) chat.Button {
	return p.Button("shuffle.button.hand", chat.Secondary, game.AskHand, "")
}

func playOutButton(p *game.Page) chat.Button {
	return p.Button("shuffle.button.play_out", chat.Secondary, actionPlayOut, "")
}
