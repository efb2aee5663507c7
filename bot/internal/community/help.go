package community

import (
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
)

// showHelp introduces each game, with a row of buttons that start it.
func showHelp(r *command.Request, contact, privacyURL string) {
	p := r.Page
	paragraphs := messageOfEachGame(r, "help")
	paragraphs = append(paragraphs, p.Say("liarsbot.help"))
	p.Add(strings.Join(paragraphs, "\n\n"))

	if contact != "" {
		p.Line("liarsbot.contact", text.Fields{"Contact": text.Escape(text.Tidy(contact))})
	}
	if privacyURL != "" {
		p.Line("liarsbot.privacy", text.Fields{"Address": privacyURL})
	}

	for _, description := range r.Games {
		addStarters(p, description)
	}
	p.Row(p.GeneralButton("liarsbot.button.games", actionGamesPage))
}

func addStarters(p *game.Page, description *game.Description) {
	var buttons []chat.Button
	for _, starter := range description.Starters {
		id := game.Control{Kind: description.Kind, Action: starter.Action}
		buttons = append(buttons, chat.Button{Label: p.Say(starter.Label), Style: chat.Primary, ID: id.String()})
	}
	if buttons != nil {
		p.Row(buttons...)
	}
}
