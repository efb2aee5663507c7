package app

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/discord"
	"liarsbot/storage"
)

// register gives Discord the slash commands, and then closes b.Ready. It keeps trying until ctx ends, because
// the usual cause of failure is that the bot has yet to be invited to the server in DISCORD_GUILD_ID.
func (b *Bot) register(ctx context.Context) {
	var application chat.ID
	select {
	case application = <-b.applicationID:
	case <-ctx.Done():
		return
	}

	var linksLogged sync.Once
	attempt := func() error {
		installs, err := b.Client.Installs(ctx)
		if err != nil {
			return err
		}
		linksLogged.Do(func() { b.logLinks(application, installs) })
		commands := command.SlashCommands(b.Catalogue, b.Groups())
		registered, err := b.Client.Register(ctx, application, b.GuildID, installs, commands)
		if err == nil {
			b.Catalogue.SetCommandIDs(commandIDs(commands, registered))
		}
		return err
	}

	wait := 10 * b.Pace.Backoff
	longestWait := 5 * b.Pace.MostBackoff
	for {
		err := attempt()
		if err == nil {
			break
		}
		if ctx.Err() == nil {
			b.Log.Warn("cannot register the commands; "+b.registrationAdvice(err), "retry", wait, "error", err)
		}

		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return
		}
		wait = min(2*wait, longestWait)
	}

	if err := b.removeOldCommands(ctx, application); err != nil {
		b.Log.Warn("cannot remove the commands that an earlier start registered, so some may show twice", "error", err)
	}
	b.Log.Info("commands registered; ready to play")
	close(b.Ready)
}

// commandIDs returns the id by which each subcommand is mentioned, which is the id of its command.
func commandIDs(commands []chat.Command, registered []discord.Registered) map[string]chat.ID {
	ids := map[string]chat.ID{}
	for _, c := range commands {
		i := slices.IndexFunc(registered, func(r discord.Registered) bool { return r.Name == c.Name })
		if i < 0 {
			continue
		}
		for _, subcommand := range c.Subcommands {
			ids[c.Name+" "+subcommand.Name] = registered[i].ID
		}
	}
	return ids
}

// registrationAdvice says what the operator can do about a failure to register the commands.
func (b *Bot) registrationAdvice(err error) string {
	cause := discord.CauseOf(err)
	isKeptOut := cause == discord.Forbidden || cause == discord.ChannelGone
	switch {
	case isKeptOut && b.GuildID != 0:
		return "check DISCORD_GUILD_ID, and invite the bot to that server"
	case cause == discord.BadToken:
		return "check DISCORD_TOKEN"
	case cause == discord.Transient:
		return "Discord cannot be reached, or is busy"
	}
	return "Discord refused them, and the error says why"
}

// logLinks tells the operator how to add the bot to a server and to an account.
func (b *Bot) logLinks(application chat.ID, installs discord.Installs) {
	if installs.Servers {
		b.Log.Info("invite the bot to a server with this link", "url", discord.InviteURL(application))
	} else {
		b.Log.Info("for servers to invite the bot, " +
			"tick Guild Install on the developer portal's Installation page, and restart")
	}

	switch {
	case b.GuildID != 0:
		b.Log.Info("to play in DMs, unset DISCORD_GUILD_ID")
	case installs.Users:
		link := discord.UserInstallURL(application)
		b.Log.Info("add it to your account with this link, to play in any DM", "url", link)
	default:
		b.Log.Info("to play in friends' DMs, " +
			"tick User Install on the developer portal's Installation page, and restart")
	}
}

// removeOldCommands removes the commands that the previous start registered, if DISCORD_GUILD_ID has been set,
// unset or changed since that start. Otherwise players would see each command twice.
func (b *Bot) removeOldCommands(ctx context.Context, application chat.ID) error {
	// Several processes may share the folder, and only one of them may write the record.
	hasFirstShard := len(b.ShardIDs) == 0 || slices.Contains(b.ShardIDs, 0)
	if !hasFirstShard {
		return nil
	}

	record := storage.ShardFile[*chat.ID](b.Store, storage.Shard{Count: 1}, "commands")
	previousGuild, err := record.Read()
	if err != nil {
		return err
	}
	if previousGuild == nil {
		// Any other commands were registered from another folder, and may be in use. Removing them would also
		// delete the permissions that servers have set for them.
		return record.Write(&b.GuildID)
	}
	if *previousGuild == b.GuildID {
		return nil
	}

	_, err = b.Client.Register(ctx, application, *previousGuild, discord.Installs{}, nil)
	if err != nil && discord.CauseOf(err) == discord.Transient {
		// The record keeps the previous server, so that the next start tries again.
		return err
	}
	return errors.Join(err, record.Write(&b.GuildID))
}
