package community

import (
	"context"
	"log/slog"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
)

// Admin is the commands of those who run a server. It may be set to any of the languages.
func Admin(languages []chat.Locale) command.Group {
	player := []chat.Option{{Name: "player", Type: chat.Member, Required: true}}
	return command.Group{Rules: &game.Rules{Kind: "liarsadmin"}, ForManagers: true, Routes: []command.Route{
		settingsRoute(languages),
		{Command: "ban", Run: ban, Options: player},
		{Command: "unban", Run: unban, Options: player},
		{Command: "erase", Run: confirmErase, Options: player},
		{Action: eraseOther, Run: erase},
		{Command: "games", Action: turnGames, Run: listServerGames},
		{Action: askStop, Run: confirmStop},
		{Action: stopGame, Run: stop},
		{Command: "season", Run: confirmSeason},
		{Action: endSeason, Run: turnSeason},
		{Action: shareChampions, Shares: true, Run: postChampions},
		{Action: cancel, Run: inPlace("liarsadmin.unchanged")},
	}}
}

// logChange records who changed what. It takes ids, never names.
func logChange(r *command.Request, what string, details ...slog.Attr) {
	r.Log.LogAttrs(context.Background(), slog.LevelInfo, what, append([]slog.Attr{slog.Any("guild", r.Venue.Scope), slog.Any("by", r.Player.ID)}, details...)...)
}
