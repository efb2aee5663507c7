package community

import (
	"context"
	"errors"
	"log/slog"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
)

// requiredPlayerOption names the member whom a command acts on.
var requiredPlayerOption = chat.Option{Name: "player", Type: chat.Member, Required: true}

// Admin returns /liarsadmin, the command for a server's managers. The managers can set the server's language to any of
// the given languages.
func Admin(languages []chat.Locale) command.Group {
	return command.Group{
		Description: &game.Description{Kind: "liarsadmin"},
		ForManagers: true,
		// Discord is given the subcommands in this order.
		Routes: []command.Route{
			settingsRoute(languages),
			{Command: "ban", Run: handleBan, Options: []chat.Option{requiredPlayerOption}},
			{Command: "unban", Run: handleUnban, Options: []chat.Option{requiredPlayerOption}},

			{Command: "erase", Run: askToConfirmErase, Options: []chat.Option{requiredPlayerOption}},
			{Action: actionErase, Run: handleErase},

			{Command: "games", Action: actionGamesPage, Run: listServerGames},
			{Action: actionAskStop, Run: askToConfirmStop},
			{Action: actionStopGame, Run: handleStopGame},

			{Command: "season", Run: askToConfirmEndSeason},
			{Action: actionEndSeason, Run: handleEndSeason},
			{Action: actionShareChampions, Shares: true, Run: handleShareChampions},

			{Action: actionCancel, Run: replaceMessageWith("liarsadmin.unchanged")},
		},
	}
}

// logChange records which manager changed what. The error is the change's own: a change that failed is not logged, but
// a change that was partly done is logged as unfinished. The details must identify people by id, and never by name.
func logChange(r *command.Request, what string, err error, details ...slog.Attr) {
	changedNothing := err != nil && !errors.Is(err, table.ErrPartlyDone)
	if changedNothing {
		return
	}

	attrs := []slog.Attr{slog.Any("guild", r.Venue.Scope), slog.Any("by", r.Player.ID)}
	attrs = append(attrs, details...)
	attrs = append(attrs, slog.Bool("finished", err == nil))
	r.Log.LogAttrs(context.Background(), slog.LevelInfo, what, attrs...)
}
