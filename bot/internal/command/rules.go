package command

import (
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
)

// ShowRules explains a game. The command explains all of the game, and a button explains only its own table.
var ShowRules = Route{
	Command:        "rules",
	Action:         game.AskRules,
	DescriptionKey: "command.rules",
	AllowsBanned:   true,
	Run:            showRules,
}

func showRules(r *Request) error {
	p := r.Page
	t := tableOfButton(r)
	if t == nil {
		p.Add(p.SayForGame("rules"))
		return nil
	}

	p.Public = r.Tables.Public(t)
	p.View.ShowRules(p)
	if !r.Venue.AnswerOnly {
		return nil
	}

	// Here the bot's commands are offered only to people who have installed it. Their
	// friends need buttons to leave the game and to erase their records.
	var buttons []chat.Button
	if t.InProgress() && t.IsSeated(r.Player.ID) {
		buttons = append(buttons, p.Button("table.button.leave", chat.Secondary, game.AskLeave, ""))
	}
	buttons = append(buttons, p.GeneralButton("liarsbot.forget.yes", game.AskForget))
	p.Row(buttons...)
	return nil
}

// tableOfButton returns the game, open or finished, that the asker's button belongs to.
// It returns nil for a command, and for a game that is no longer kept.
func tableOfButton(r *Request) *table.Table {
	if r.Game == 0 {
		return nil
	}
	if t, err := r.Tables.Find(r.Request); err == nil {
		return t
	}
	t, _ := r.Tables.Finished(r.Request)
	return t
}
