package community

import (
	"log/slog"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
)

// Players erase their own records with /liarsbot forget, and managers erase anyone's with /liarsadmin erase. Each
// command asks first, and these are the actions of the buttons that confirm.
const (
	actionForget game.Action = "forget"
	// actionErase erases the player whose id is the button's argument.
	actionErase game.Action = "erase"
)

func askToConfirmForget(r *command.Request) error {
	p := r.Page
	p.Line("liarsbot.forget.confirm")
	p.Row(
		p.Button("liarsbot.forget.yes", chat.Danger, actionForget, ""),
		p.Button("liarsbot.forget.no", chat.Secondary, actionCancel, ""),
	)
	return nil
}

func handleForget(r *command.Request) error {
	// Games may have changed even if the erasure then failed, and those changes must still be announced.
	changes, err := r.Tables.Forget(r.Request, r.Player.ID)
	r.Changes = changes
	if err != nil {
		return err
	}

	r.Mode = command.InPlace
	r.Page.Line("liarsbot.forget.done")
	if r.Tables.IsBanned(r.Venue.Scope, r.Player.ID) {
		r.Page.Line("liarsbot.forget.ban_stays")
	}
	return nil
}

// askToConfirmErase gives the player's username as well as a mention, because Discord may show the mention of someone
// who has left the server as a bare number.
func askToConfirmErase(r *command.Request) error {
	user := r.In.Options["player"].User

	p := r.Page
	p.Line("liarsadmin.erase.confirm", text.Fields{
		"Player":   text.Mention(user.ID),
		"Username": text.Escape(user.Handle),
	})
	p.Row(
		p.Button("liarsadmin.button.erase", chat.Danger, actionErase, user.ID.String()),
		p.Button("liarsadmin.button.cancel", chat.Secondary, actionCancel, ""),
	)
	return nil
}

func handleErase(r *command.Request) error {
	var user chat.ID
	err := user.UnmarshalText([]byte(r.Arg))
	if err != nil || user == 0 {
		return command.ErrUnknown
	}

	// Games may have changed even if the erasure then failed, and those changes must still be announced.
	r.Changes, err = r.Tables.Forget(r.Request, user)
	logChange(r, "player erased", err, slog.Any("player", user))
	if err != nil {
		return err
	}

	r.Mode = command.InPlace
	r.Page.Line("liarsadmin.erase.done", text.Fields{"Player": text.Mention(user)})
	return nil
}
