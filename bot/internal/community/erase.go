package community

import (
	"log/slog"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
)

const actionErase game.Action = "erase" // the player is the argument

func confirmForget(r *command.Request) error {
	p := r.Page
	p.Line("liarsbot.forget.confirm")
	p.Row(p.Button("liarsbot.forget.yes", chat.Danger, actionForget, ""), p.Button("liarsbot.forget.no", chat.Secondary, actionCancel, ""))
	return nil
}

func forget(r *command.Request) (err error) {
	if r.Page.Line("liarsbot.forget.done"); r.Tables.IsBanned(r.Venue.Scope, r.Player.ID) {
		r.Page.Line("liarsbot.forget.ban_stays")
	}
	r.Mode = command.InPlace
	r.Changes, err = r.Tables.Forget(r.Request, r.Player.ID)
	return err
}

// confirmErase gives the username too, since a mention of someone who has left may show as a number.
func confirmErase(r *command.Request) error {
	p, who := r.Page, r.In.Options["player"].User
	p.Line("liarsadmin.erase.confirm", text.Fields{"Player": text.Mention(who.ID), "Username": text.Escape(who.Handle)})
	p.Row(p.Button("liarsadmin.button.erase", chat.Danger, actionErase, who.ID.String()), p.Button("liarsadmin.button.cancel", chat.Secondary, actionCancel, ""))
	return nil
}

func erase(r *command.Request) (err error) {
	var who chat.ID
	if who.UnmarshalText([]byte(r.Arg)) != nil || who == 0 {
		return command.ErrUnknown
	}
	r.Changes, err = r.Tables.Forget(r.Request, who)
	logChange(r, "player erased", err, slog.Any("player", who))
	r.Page.Line("liarsadmin.erase.done", text.Fields{"Player": text.Mention(who)})
	r.Mode = command.InPlace
	return err
}
