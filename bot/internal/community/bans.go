package community

import (
	"log/slog"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
)

const bansShown = 20

func ban(r *command.Request) (err error) {
	who := r.In.Options["player"].User
	if who.ID == r.Player.ID {
		return game.Refuse("liarsadmin.ban.oneself")
	}
	r.Changes, err = r.Tables.Ban(r.Request, who.ID)
	logChange(r, "player banned", err, slog.Any("player", who.ID), slog.Int("games", len(r.Changes)))
	r.Page.Line("liarsadmin.ban.done", text.Fields{"Player": text.Mention(who.ID)})
	if len(r.Changes) > 0 {
		r.Page.Add(r.Page.Count("liarsadmin.ban.games", len(r.Changes)))
	}
	return err
}

func unban(r *command.Request) error {
	who := r.In.Options["player"].User.ID
	settings, err := r.Tables.Settings(r.Venue.Scope)
	switch {
	case err != nil:
		return err
	case !settings.Bans(who):
		return game.Refuse("liarsadmin.ban.not_banned", text.Fields{"Player": text.Mention(who)})
	}
	err = r.Tables.Unban(r.Venue.Scope, who)
	logChange(r, "player unbanned", err, slog.Any("player", who))
	r.Page.Line("liarsadmin.ban.lifted", text.Fields{"Player": text.Mention(who)})
	return err
}

// showBans mentions the newest, since no name is kept of them.
func showBans(p *game.Page, banned []chat.ID) {
	var names []string
	for _, user := range banned[max(0, len(banned)-bansShown):] {
		names = append(names, text.Mention(user))
	}
	if len(banned) > bansShown {
		names = append(names, p.Count("table.others", len(banned)-bansShown))
	}
	if names != nil {
		p.Line("liarsadmin.ban.list", text.Fields{"Players": p.And(names)})
	}
}
