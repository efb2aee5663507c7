package posts

import (
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
)

// ContinueRow returns a row that holds only the Continue button. Where the bot
// can only answer, pressing that button gives the bot a new interaction to answer.
func ContinueRow(printer text.Printer) chat.Row {
	p := game.Page{Printer: printer}
	return chat.Row{Buttons: []chat.Button{p.ContinueButton()}}
}

// HiddenAnswer tells a player that Discord showed a public answer to that player alone, and what becomes of the game.
func HiddenAnswer(printer text.Printer) chat.Message {
	return chat.Message{Content: printer.Say("table.hidden")}
}
