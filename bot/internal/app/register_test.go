package app_test

import (
	"fmt"
	"testing"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/storage"
)

func TestCommandsShowOnceWhateverTheLastStartsServerWas(t *testing.T) {
	h := bottest.New(t)
	h.Want(h.Log.String(), "the data folder is new", h.Config.DataDir)
	for _, guild := range []storage.ID{bottest.ID(h.Guild), 0} {
		h.Config.GuildID = guild
		if h.Restart(0); len(h.Discord.Commands(h.Guild)) != len(h.Bot.Groups()) {
			t.Errorf("with %s, there are %d commands", guild, len(h.Discord.Commands(h.Guild)))
		}
	}
}

func TestOnlyTheInstallsThatAreAllowedAreRegistered(t *testing.T) {
	h := bottest.New(t)
	h.Want(h.Log.String(), "scope=bot", "integration_type=1")
	h = bottest.New(t, func(_ *bottest.Harness, opts *fakediscord.Options) { opts.ServersOnly = true })
	h.Want(h.Log.String(), "scope=bot", "tick User Install", "!integration_type=1")
	h.Want(fmt.Sprint(h.Discord.Commands("")[0].Contexts, h.Discord.Commands("")[0].Installs), "[0 1] [0]")
}
