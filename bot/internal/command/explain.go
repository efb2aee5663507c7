package command

import (
	"errors"
	"maps"
	"slices"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
	"liarsbot/storage"
)

// explain words an error for the player.
func explain(p *game.Page, in *chat.Interaction, err error) Result {
	if at, ok := errors.AsType[*table.GameError](err); ok {
		p.Public = at.Table
	}
	if refusal, ok := errors.AsType[*game.Refusal](err); ok {
		p.Add(refusal.Explain(p, in.User.ID))
		return Refused
	}
	switch file, ok := errors.AsType[*storage.FileError](err); {
	case errors.Is(err, table.ErrCannotPost):
		var names []string
		for _, bit := range slices.Sorted(maps.Keys(permissionNames)) {
			if in.BotLacks.Has(bit) {
				names = append(names, p.Say(permissionNames[bit]))
			}
		}
		p.Line("command.lacks", text.Fields{"Permissions": p.And(names)})
		return Refused
	case ok && errors.Is(err, table.ErrPartlyDone):
		p.Line("command.partly_done", text.Fields{"File": file.Name})
	case !ok:
		p.Line("command.failed")
	case file.Writing:
		p.Line("command.cannot_write", text.Fields{"File": file.Name})
	default:
		p.Line("command.cannot_read", text.Fields{"File": file.Name})
	}
	return Failed
}

var permissionNames = map[chat.Permissions]text.Key{
	chat.ViewChannel: "command.permission.view", chat.SendMessages: "command.permission.send", chat.SendInThreads: "command.permission.threads",
}
