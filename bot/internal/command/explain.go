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

// explain tells the asker what went wrong, and returns whether the request was refused or failed.
func explain(p *game.Page, in *chat.Interaction, err error) Result {
	if about, ok := errors.AsType[*table.GameError](err); ok {
		p.Public = about.Table
	}
	if refusal, ok := errors.AsType[*game.Refusal](err); ok {
		p.Add(refusal.Explain(p, in.User.ID))
		return Refused
	}
	if errors.Is(err, table.ErrCannotPost) {
		p.Line("command.lacks", text.Fields{"Permissions": namePermissions(p, in.BotLacks)})
		return Refused
	}

	file, isAboutFile := errors.AsType[*storage.FileError](err)
	switch {
	case !isAboutFile:
		p.Line("command.failed")
	case errors.Is(err, table.ErrPartlyDone):
		p.Line("command.partly_done", text.Fields{"File": file.Name})
	case file.Writing && table.WasUndone(err):
		p.Line("command.cannot_write", text.Fields{"File": file.Name})
	case file.Writing:
		// A write can fail after it has taken effect, as when the last sync fails.
		p.Line("command.maybe_written", text.Fields{"File": file.Name})
	default:
		p.Line("command.cannot_read", text.Fields{"File": file.Name})
	}
	return Failed
}

var permissionNames = map[chat.Permissions]text.Key{
	chat.ViewChannel:   "command.permission.view",
	chat.SendMessages:  "command.permission.send",
	chat.SendInThreads: "command.permission.threads",
}

func namePermissions(p *game.Page, permissions chat.Permissions) string {
	var names []string
	for _, permission := range slices.Sorted(maps.Keys(permissionNames)) {
		if permissions.Has(permission) {
			names = append(names, p.Say(permissionNames[permission]))
		}
	}
	return p.And(names)
}
