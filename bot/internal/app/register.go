package app

import (
	"context"
	"errors"
	"sync"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/discord"
	"liarsbot/storage"
)

// register keeps trying, since the usual cause of failure is that the bot has
// yet to be invited to the server in DISCORD_GUILD_ID.
func (b *Bot) register(ctx context.Context) {
	var app chat.ID
	select {
	case app = <-b.app:
	case <-ctx.Done():
		return
	}
	var logged sync.Once
	for wait := 10 * b.Pace.Backoff; ; wait = min(2*wait, 5*b.Pace.MostBackoff) {
		installs, err := b.Client.Installs(ctx)
		if err == nil {
			logged.Do(func() { b.logLinks(app, installs) })
			err = b.Client.Register(ctx, app, b.GuildID, installs, command.SlashCommands(b.Catalogue, b.Groups()))
		}
		if err == nil {
			b.unregisterOthers(ctx, app)
			b.Log.Info("commands registered; ready to play")
			close(b.Ready)
			return
		}
		if ctx.Err() == nil {
			b.Log.Warn("cannot register the commands; if DISCORD_GUILD_ID is set, invite the bot to that server", "retry", wait, "error", err)
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return
		}
	}
}

func (b *Bot) logLinks(app chat.ID, installs discord.Installs) {
	if installs.Servers {
		b.Log.Info("invite the bot to a server with this link", "url", discord.InviteURL(app))
	} else {
		b.Log.Info("for servers to invite the bot, tick Guild Install on the developer portal's Installation page, and restart")
	}
	switch {
	case b.GuildID != 0:
		b.Log.Info("to play in DMs, unset DISCORD_GUILD_ID")
	case installs.Users:
		b.Log.Info("add it to your account with this link, to play in any DM", "url", discord.UserInstallURL(app))
	default:
		b.Log.Info("to play in friends' DMs, tick User Install on the developer portal's Installation page, and restart")
	}
}

// unregisterOthers removes the commands from where an earlier DISCORD_GUILD_ID, or the lack of one, put them.
func (b *Bot) unregisterOthers(ctx context.Context, app chat.ID) {
	file := storage.ShardFile[chat.ID](b.Store, storage.Shard{Count: 1}, "commands")
	last, err := file.Read()
	if err == nil && last != b.GuildID {
		if err = b.Client.Register(ctx, app, last, discord.Installs{}, nil); err == nil || discord.CauseOf(err) != discord.Transient {
			err = errors.Join(err, file.Write(b.GuildID))
		}
	}
	if err != nil {
		b.Log.Warn("cannot remove the commands that an earlier start registered, so some may show twice", "error", err)
	}
}
