// Package community is what outlasts a game: standings, debts, and each player's own data.
package community

import (
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
)

const (
	actionForget game.Action = "forget"
	actionDMsOff game.Action = "dms"
	actionCancel game.Action = "cancel"
)

// Commands are those that belong to no one game.
func Commands(contact, privacyURL string) command.Group {
	return command.Group{Description: &game.Description{Kind: game.General}, Routes: []command.Route{
		{Command: "help", AllowsBanned: true, Run: func(r *command.Request) error { return help(r, contact, privacyURL) }},
		{Command: "games", Action: actionGamesPage, AllowsBanned: true, Run: listOwnGames},
		{Command: "dms", Action: actionDMsOff, AllowsBanned: true, Run: setDMs, Options: []chat.Option{{Name: "enabled", Type: chat.Boolean, Required: true}}},
		{Command: "forget", Action: game.AskForget, AllowsBanned: true, Run: confirmForget},
		command.Continue,
		{Action: actionForget, AllowsBanned: true, Run: forget},
		{Action: actionCancel, AllowsBanned: true, Run: replaceMessageWith("liarsbot.forget.kept")},
	}}
}

// inPlace answers a button by replacing its message with that one.
func replaceMessageWith(key text.Key) command.Handler {
	return func(r *command.Request) error {
		r.Page.Line(key)
		r.Mode = command.InPlace
		return nil
	}
}

// ofEachGame lists one of the messages that every game's catalogue has.
func messageOfEachGame(r *command.Request, key text.Key) (words []string) {
	for _, rules := range r.Games {
		words = append(words, r.Page.Say(text.Key(rules.Kind)+"."+key))
	}
	return words
}

func help(r *command.Request, contact, privacyURL string) error {
	r.Page.Add(strings.Join(append(messageOfEachGame(r, "help"), r.Page.Say("liarsbot.help")), "\n\n"))
	if contact != "" {
		r.Page.Line("liarsbot.contact", text.Fields{"Contact": text.Escape(text.Tidy(contact))})
	}
	if privacyURL != "" {
		r.Page.Line("liarsbot.privacy", text.Fields{"Address": privacyURL})
	}
	return nil
}

func setDMs(r *command.Request) error {
	enabled := r.In.Options["enabled"].Boolean
	if err := r.Store.SetDMs(r.Venue.Scope, r.Player.ID, enabled); err != nil {
		return err
	}
	if enabled {
		r.Tables.RetryDMs(r.Request)
		r.Page.Line("liarsbot.dms.on")
		return nil
	}
	buttons := messageOfEachGame(r, "button.hand")
	for i := range buttons {
		buttons[i] = "**" + buttons[i] + "**"
	}
	r.Page.Line("liarsbot.dms.off", text.Fields{"Buttons": r.Page.And(buttons)})
	return nil
}

// NoDMsButton turns the presser's DMs off.
func NoDMsButton(p *game.Page) chat.Button {
	return p.GeneralButton("liarsbot.dms.button", actionDMsOff)
}
