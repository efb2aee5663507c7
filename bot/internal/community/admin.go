package community

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
)

// Admin is the commands of those who run a server. It may be set to any of the languages.
func Admin(languages []chat.Locale) command.Group {
	player := []chat.Option{{Name: "player", Type: chat.Member, Required: true}}
	return command.Group{Description: &game.Description{Kind: "liarsadmin"}, ForManagers: true, Routes: []command.Route{
		settingsRoute(languages),
		{Command: "ban", Run: ban, Options: player},
		{Command: "unban", Run: unban, Options: player},
		{Command: "erase", Run: confirmErase, Options: player},
		{Action: actionErase, Run: erase},
		{Command: "games", Action: actionGamesPage, Run: listServerGames},
		{Action: actionAskStop, Run: confirmStop},
		{Action: actionStopGame, Run: stop},
		{Command: "season", Run: confirmSeason},
		{Action: actionEndSeason, Run: handleEndSeason},
		{Action: actionShareChampions, Shares: true, Run: postChampions},
		{Action: actionCancel, Run: replaceMessageWith("liarsadmin.unchanged")},
	}}
}

// logChange records who changed what, even if an error cut the change short. It takes ids, never names.
func logChange(r *command.Request, what string, err error, details ...slog.Attr) {
	if err != nil && !errors.Is(err, table.ErrPartlyDone) {
		return
	}
	who := []slog.Attr{slog.Any("guild", r.Venue.Scope), slog.Any("by", r.Player.ID)}
	r.Log.LogAttrs(context.Background(), slog.LevelInfo, what, slices.Concat(who, details, []slog.Attr{slog.Bool("finished", err == nil)})...)
}
