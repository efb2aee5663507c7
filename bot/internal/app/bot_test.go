package app_test

import (
	"fmt"
	"io/fs"
	"testing"

	"liarsbot/bot/internal/app"
	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/internal/disk"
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
