// Package community has the commands that are about more than one game: standings, seasons, play debts, a server's
// settings and bans, and each player's own data. Package storage computes the standings, and this package shows them.
//
// The constants whose names begin with "action" are written into the ids of posted buttons and menus, so their values
// never change.
package community

import (
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
)

const (
	actionDMsOff game.Action = "dms"
	// actionCancel answers no to a request for confirmation.
	actionCancel game.Action = "cancel"
)

// Commands returns /liarsbot, the players' command for whatever belongs to no one game. Its help gives the operator's
// contact and privacy policy, either of which may be empty.
func Commands(contact, privacyURL string) command.Group {
	handleHelp := func(r *command.Request) error {
		showHelp(r, contact, privacyURL)
		return nil
	}

	return command.Group{
		Description: &game.Description{Kind: game.General},
		// Discord is given the subcommands in this order.
		Routes: []command.Route{
			{Command: "help", Action: game.Help, AllowsBanned: true, Run: handleHelp},
			{Command: "games", Action: actionGamesPage, AllowsBanned: true, Run: listOwnGames},
			dmsRoute,
			command.Continue,

			{Command: "forget", Action: game.AskForget, AllowsBanned: true, Run: askToConfirmForget},
			{Action: actionForget, AllowsBanned: true, Run: handleForget},
			{Action: actionCancel, AllowsBanned: true, Run: replaceMessageWith("liarsbot.forget.kept")},
		},
	}
}

var dmsRoute = command.Route{
	Command:      "dms",
	Action:       actionDMsOff,
	AllowsBanned: true,
	Run:          handleDMs,
	Options:      []chat.Option{{Name: "enabled", Type: chat.Boolean, Required: true}},
}

// replaceMessageWith returns a handler that replaces the pressed button's message with a message of the catalogue.
func replaceMessageWith(key text.Key) command.Handler {
	return func(r *command.Request) error {
		r.Page.Line(key)
		r.Mode = command.InPlace
		return nil
	}
}

// messageOfEachGame returns every game's version of a message that all the games' catalogues have, such as "help".
func messageOfEachGame(r *command.Request, key text.Key) []string {
	var messages []string
	for _, description := range r.Games {
		messages = append(messages, r.Page.Say(text.Key(description.Kind)+"."+key))
	}
	return messages
}

// handleDMs turns the player's DMs from this server on or off. A button has no options, so NoDMsButton turns DMs off.
func handleDMs(r *command.Request) error {
	enabled := r.In.Options["enabled"].Boolean
	if err := r.Store.SetDMs(r.Venue.Scope, r.Player.ID, enabled); err != nil {
		return err
	}

	if enabled {
		r.Tables.RetryDMs(r.Request)
		r.Page.Line("liarsbot.dms.on")
		return nil
	}

	// The player now needs another way to see their cards, so the answer names each game's button for that.
	var buttons []string
	for _, label := range messageOfEachGame(r, "button.hand") {
		buttons = append(buttons, "**"+label+"**")
	}
	r.Page.Line("liarsbot.dms.off", text.Fields{"Buttons": r.Page.And(buttons)})
	return nil
}

// NoDMsButton returns a button that turns off the DMs of whoever presses it.
func NoDMsButton(p *game.Page) chat.Button {
	return p.GeneralButton("liarsbot.dms.button", actionDMsOff)
}
