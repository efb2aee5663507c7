package community

import (
	"log/slog"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
)

const maxBansShown = 20

// handleBan takes a player out of the server's open games, and keeps the player out of new games.
func handleBan(r *command.Request) error {
	user := r.In.Options["player"].User.ID
	if user == r.Player.ID {
		return game.Refuse("liarsadmin.ban.oneself")
	}

	// Games may have changed even if the ban then failed, and those changes must still be announced.
	changes, err := r.Tables.Ban(r.Request, user)
	r.Changes = changes
	logChange(r, "player banned", err, slog.Any("player", user), slog.Int("games", len(changes)))
	if err != nil {
		return err
	}

	r.Page.Line("liarsadmin.ban.done", text.Fields{"Player": text.Mention(user)})
	if len(changes) > 0 {
		r.Page.Add(r.Page.Count("liarsadmin.ban.games", len(changes)))
	}
	return nil
}

func handleUnban(r *command.Request) error {
	user := r.In.Options["player"].User.ID
	settings, err := r.Tables.Settings(r.Venue.Scope)
	if err != nil {
		return err
	}
	if !settings.Bans(user) {
		return game.Refuse("liarsadmin.ban.not_banned", text.Fields{"Player": text.Mention(user)})
	}

	err = r.Tables.Unban(r.Venue.Scope, user)
	logChange(r, "player unbanned", err, slog.Any("player", user))
	if err != nil {
		return err
	}

	r.Page.Line("liarsadmin.ban.lifted", text.Fields{"Player": text.Mention(user)})
	return nil
}

// showBans lists the most recently banned users, and counts the rest. The users are shown as mentions, because a ban
// stores an id and no name.
func showBans(p *game.Page, oldestFirst []chat.ID) {
	if len(oldestFirst) == 0 {
		return
	}
	notShown := max(0, len(oldestFirst)-maxBansShown)

	var names []string
	for _, user := range oldestFirst[notShown:] {
		names = append(names, text.Mention(user))
	}
	if notShown > 0 {
		names = append(names, p.Count("table.others", notShown))
	}
	p.Line("liarsadmin.ban.list", text.Fields{"Players": p.And(names)})
}
