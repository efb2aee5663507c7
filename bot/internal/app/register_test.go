package app_test

import (
	"fmt"
	"testing"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/storage"
)

func TestCommandsShowOnceWhateverTheLastStartsServerWas(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.Want(h.Log.String(), "the data folder is new", h.Config.DataDir)
	for _, guild := range []storage.ID{bottest.ID(h.Guild), 0} {
		h.Config.GuildID = guild
		h.Restart(0)
		if n := len(h.Discord.Commands(h.Guild)); n != len(h.Bot.Groups()) {
			t.Errorf("with %s, there are %d commands", guild, n)
		}
	}
}

func TestOnlyTheInstallsThatAreAllowedAreRegistered(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.Want(h.Log.String(), "scope=bot", "integration_type=1")

	h = bottest.New(t, func(_ *bottest.Harness, opts *fakediscord.Options) { opts.ServersOnly = true })
	h.Want(h.Log.String(), "scope=bot", "tick User Install", "!integration_type=1")
	// Contexts 0 and 1 are servers and the bot's own DM. Install 0 is an install in a server.
	registered := h.Discord.Commands("")[0]
	h.Want(fmt.Sprint(registered.Contexts, registered.Installs), "[0 1] [0]")
}
