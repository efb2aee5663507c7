package app_test

import (
	"context"
	"fmt"
	"io/fs"
	"testing"

	"liarsbot/bot/internal/app"
	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/internal/disk"
	"liarsbot/internal/disk/disktest"
	"liarsbot/storage"
)

// readOnly is a disk that refuses to open a file for appending.
type readOnly struct{ disk.FS }

func (readOnly) OpenAppend(string) (disk.File, error) { return nil, fs.ErrPermission }

func TestAReadOnlyFolderIsRefusedAtTheStart(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	world := h.World
	world.Store = storage.On(readOnly{h.Disk})
	err := app.New(h.Config, world).Run(t.Context())
	h.Want(fmt.Sprint(err), "DATA_DIR is "+h.Config.DataDir, "cannot write guilds")
}

func TestAsManyShardsAsDiscordAdvises(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, func(_ *bottest.Harness, opts *fakediscord.Options) { opts.Shards = 3 })
	ana := h.User("Ana")
	for _, guild := range []string{h.Discord.AddGuild(), h.Discord.AddGuild(), h.Discord.AddGuild()} {
		h.Channel = h.Discord.AddChannel(guild, "games")
		h.Run(ana, "/shuffle draw")
	}

	if n := len(h.Bot.Shards()); n != 3 {
		t.Errorf("there are %d shards", n)
	}
	for _, shard := range h.Bot.Shards() {
		if n := shard.Tables.Count(); n != 1 {
			t.Errorf("shard %v has %d games", shard.Shard, n)
		}
	}
}

func TestAFaultyGameIsRefusedAtTheStart(t *testing.T) {
	t.Parallel()
	faults := map[string]func(*command.Group){
		"has no Rebuild": func(g *command.Group) { g.Rebuild = nil },
		"has no handler": func(g *command.Group) { g.Routes = []command.Route{{Command: "idle"}} },
	}
	for want, spoil := range faults {
		h := bottest.New(t)
		group := app.Games[0]
		group.Description = new(*group.Description)
		spoil(&group)

		world := h.World
		world.Games = []command.Group{group}
		// If the game were accepted, this folder would stop the bot, which would otherwise run for ever.
		world.Store = storage.On(readOnly{h.Disk})
		h.Want(fmt.Sprint(app.New(h.Config, world).Run(t.Context())), want)
	}
}

func TestTheFolderIsMarkedBeforeAnyDataIsWritten(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	_, err := h.Disk.Crash().Stat("folder-format-2")
	h.Must(err)

	h.Stop()
	full := disktest.New()
	full.FailWhen(func(int) bool { return true })
	world := h.World
	world.Store = storage.On(full)
	ctx, cancel := context.WithTimeout(t.Context(), bottest.Patience)
	defer cancel()
	h.Want(fmt.Sprint(app.New(h.Config, world).Run(ctx)), "cannot write locks/shard-this-data-needs-a-newer-liarsbot")
}

func TestALaterReleasesFolderIsRefusedUntouched(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.Stop()
	h.Put("folder-format-3", "")
	steps := h.Disk.Steps()

	world := h.World
	world.Store = storage.On(h.Disk)
	ctx, cancel := context.WithTimeout(t.Context(), bottest.Patience)
	defer cancel()
	h.Want(fmt.Sprint(app.New(h.Config, world).Run(ctx)), "folder-format-3", "newer liarsbot")
	if h.Disk.Steps() != steps {
		t.Error("the bot wrote to the folder")
	}
}
