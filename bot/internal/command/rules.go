package command

import (
	"cmp"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/storage"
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
	} else {
		p.Public = r.Tables.Public(t)
		p.View.ShowRules(p)
		// A game that has ended has no buttons for a next move, so the way back is to the message that was pressed.
		p.ControlsMessage = cmp.Or(p.ControlsMessage, r.In.Message)
	}

	p.ShowWayBack(r.Player.ID)
	p.AddButton(p.GeneralButton("table.button.help", game.Help))
	if r.Venue.AnswerOnly && r.In.Kind == chat.Control {
		offerCommandsAsButtons(r, t)
	}
	return nil
}

// offerCommandsAsButtons is for venues where only the people who have installed the bot have its
// commands. Their friends need buttons to leave the game, to see the records and to erase their own.
// The table is nil if it is no longer kept.
func offerCommandsAsButtons(r *Request, t *table.Table) {
	p := r.Page
	var buttons []chat.Button
	if t != nil && t.InProgress() && t.IsSeated(r.Player.ID) {
		buttons = append(buttons, p.Button("table.button.leave", chat.Secondary, game.AskLeave, ""))
	}
	buttons = append(buttons, p.Button("table.button.standings", chat.Secondary, game.Standings, ""))
	if hasDebtsToShow(r) {
		buttons = append(buttons, p.Button("community.debts.button.show", chat.Secondary, game.Debts, ""))
	}
	buttons = append(buttons, p.GeneralButton("liarsbot.forget.yes", game.AskForget))
	p.Row(buttons...)
}

// hasDebtsToShow reports whether the request's game can be played for stakes, and anything is owed in its scope.
func hasDebtsToShow(r *Request) bool {
	if !r.description().HasStakes {
		return false
	}

	debts := 0
	// The rules are still worth showing if the tallies cannot be read.
	_ = r.Store.View(r.Venue.Scope, func(standings *storage.Standings) { debts, _ = standings.Debts(r.Player.ID) })
	return debts > 0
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
