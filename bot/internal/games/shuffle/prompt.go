package shuffle

import (
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/rules/liarsshuffle"
)

// Prompt keeps Draw and Decline clear of where My card and the guesses are.
func (v view) Prompt(p *game.Page) {
	myCard := p.Button("shuffle.button.hand", chat.Secondary, game.AskHand, "")
	playOut := p.Button("shuffle.button.play_out", chat.Secondary, actionPlayOut, "")
	switch {
	case p.Paused:
		p.LastRow()
	case v.game.Turn() == liarsshuffle.Liar:
		if p.Line("shuffle.prompt.draw", text.Fields{"Player": p.Ping(liar)}); p.Practice() {
			p.Row(playOut)
		}
		p.LastRow(myCard, p.Button("shuffle.button.draw", chat.Primary, actionDraw, ""))
	case v.awaitsCase:
		v.repeatClaim(p)
		p.Line("shuffle.prompt.case", text.Fields{"Player": p.Name(decider)})
		p.LastRow(myCard)
	default:
		v.repeatClaim(p)
		v.askForGuess(p)
		red := p.Button("shuffle.button.red", chat.Danger, actionGuess, string(liarsshuffle.Red))
		black := p.Button("shuffle.button.black", chat.Secondary, actionGuess, string(liarsshuffle.Black))
		if p.Practice() {
			p.Row(red, black, playOut)
			p.LastRow()
			return
		}
		p.Row(red, black, p.Button("shuffle.button.convince", chat.Primary, actionConvince, ""))
		if guest := p.Players[decider]; guest.Invited && guest.ID != 0 {
			p.LastRow(myCard, p.Button("shuffle.button.decline", chat.Secondary, game.Leave, ""))
		} else {
			p.LastRow(myCard)
		}
	}
}

func (v view) repeatClaim(p *game.Page) {
	if p.LastEvent.Type != eventDrew && (p.LastEvent.Type != eventSaid || p.LastEvent.Seat != liar) {
		v.claim(p, len(v.game.Shown)+1)
	}
}

func (v view) askForGuess(p *game.Page) {
	switch {
	case p.LastEvent.Type == eventAsked || p.LastEvent.Type == eventSaid && p.LastEvent.Seat == decider: // it is the Decider talking
	case p.Players[decider].ID == 0:
		p.Line("shuffle.prompt.anyone")
	case p.LastEvent.Type == eventSaid:
		p.Lines[len(p.Lines)-1] += " " + p.Say("shuffle.prompt.well", text.Fields{"Player": p.Ping(decider)})
	default:
		p.Line("shuffle.prompt.guess", text.Fields{"Player": p.Ping(decider)})
	}
}

func (v view) ShowRules(p *game.Page) {
	p.Line("shuffle.table_rules", text.Fields{"Liar": p.Name(liar), "Decider": p.Name(decider), "Cards": p.Cards(v.Cards)})
}
